import { checkFacts } from "../../mod.ts";
import { assert, fc } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { resultOf } from "./support.ts";

const APPLIES = { kind: "patch_applies", path: "change.patch" };

async function judge(repo: TempRepo, claim: object) {
  return (await checkFacts([claim], { cwd: repo.root })).results[0]!;
}

Deno.test("a patch that edits, adds, renames and removes applies once, and changes nothing", async () => {
  await using repo = await TempRepo.committed({ "a.txt": "one\ntwo\n", "old name.txt": "same\n", "gone.txt": "bye" });
  await repo.writeAll({ "a.txt": "one\ntwo\nthree\n", "new/é.txt": "hello\n" });
  await repo.git("mv", "old name.txt", "new name.txt");
  await repo.remove("gone.txt");
  await repo.commit();
  await repo.write("change.patch", (await repo.run(["git", "format-patch", "-1", "--stdout"])).stdout);
  assert.match((await judge(repo, APPLIES)).detail, /a\.txt: hunk 1 must lie at the start or end/);

  await repo.git("checkout", "-q", "HEAD~1");
  assert.equal((await judge(repo, APPLIES)).verdict, "VERIFIED");
  assert.equal(await repo.git("status", "--short"), "?? change.patch");
  await repo.write("a.txt", "one\n2\n");
  assert.equal((await judge(repo, APPLIES)).detail, 'a.txt: hunk 1 expects "two\\n" at line 2, and it is "2\\n"');
});

Deno.test("whether a patch applies is what git says", async () => {
  await using repo = await TempRepo.create();
  const lines = Array.from({ length: 24 }, (_, at) => `line ${at % 9}\n`);
  const edits = fc.array(fc.tuple(fc.nat(24), fc.nat(1), fc.constantFrom("", "new\n", "end")), {
    minLength: 1,
    maxLength: 2,
  });
  const edited = (steps: [number, number, string][]) =>
    steps.reduce((text, [at, removed, added]) => text.toSpliced(at, removed, added), lines).join("");
  const seen = new Set();
  await repo.write("f", lines.join(""));
  await repo.commit();
  for (const [change, drift] of await fc.sample(fc.tuple(edits, edits), { seed: 3, numRuns: 60 })) {
    await repo.write("f", edited(change));
    await repo.git("diff", "--output=change.patch", "f");
    if (await repo.read("change.patch") === "") continue;
    await repo.write("f", edited(drift));
    const { code } = await repo.run(["git", "apply", "--check", "change.patch"]);
    assert.equal(
      (await judge(repo, APPLIES)).verdict,
      code === 0 ? "VERIFIED" : "REFUTED",
      JSON.stringify([change, drift]),
    );
    seen.add(code);
  }
  assert.equal(seen.size, 2);
});

Deno.test("what is no patch, or reaches outside, is inconclusive", async () => {
  for (const text of ["", "hello\n", "@@ -1 +1 @@\n-a\n+b\n", "--- a/../x\n+++ b/../x\n@@ -0,0 +1 @@\n+b\n"]) {
    assert.equal((await resultOf({ "change.patch": text }, APPLIES)).verdict, "INCONCLUSIVE", text);
  }
});

Deno.test("ancestry is git's answer, and a shallow clone cannot deny it", async () => {
  await using repo = await TempRepo.create();
  const [first, second] = [await repo.commit("first"), await repo.commit("second")];
  await repo.git("branch", "old", first);
  const verified = await judge(repo, { kind: "commit_ancestor", commit: first.slice(0, 8) });
  assert.deepEqual([verified.verdict, verified.engine.name], ["VERIFIED", "git"]);
  assert.equal((await judge(repo, { kind: "commit_ancestor", commit: second, of: "old" })).verdict, "REFUTED");
  for (const commit of ["nothing", "--all", "^HEAD"]) {
    assert.equal((await judge(repo, { kind: "commit_ancestor", commit })).verdict, "INCONCLUSIVE");
  }
  const shallow = await repo.clone("--depth=1", "--no-single-branch");
  assert.match((await judge(shallow, { kind: "commit_ancestor", commit: first })).detail, /unshallow/);
});
