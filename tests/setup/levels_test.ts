import { init, levels } from "../../mod.ts";
import { levelsText } from "../../src/render/levels.ts";
import { PLAIN } from "../../src/render/style.ts";
import { assert } from "../support/deps.ts";
import { HUB, MAIL, MONEY, shop } from "../support/shop.ts";
import { TempRepo } from "../support/temp_repo.ts";

Deno.test("each commit is rated as the gate would have, under the policy as it is being edited", async () => {
  await using repo = await shop({ files: { ".github/workflows/a.yml": "on: push\n" } });
  const gated = [];
  for (const path of ["README.md", MAIL, MONEY, HUB, ".github/workflows/a.yml"]) {
    await repo.append(path);
    gated.unshift((await repo.gate()).level);
    await repo.commit(path);
    await repo.git("branch", "-f", "main");
  }
  const report = await levels({ cwd: repo.root });
  assert.deepEqual(report.commits.map(({ level }) => level), gated);
  assert.deepEqual(report.commits.map(({ waitsFor }) => waitsFor), ["human", "human", "reviewer", "nobody", "nobody"]);
  assert.deepEqual(report.byLevel, [2, 1, 1, 1]);
  assert.match(levelsText(report, PLAIN), /^3 of the last 5 commits on main would have waited: 2 for a human, 1 for/);

  await repo.editPolicy((policy) => policy.rules = [{ paths: [HUB], maxLevel: 1 }]);
  const tuned = await levels({ cwd: repo.root, base: "main~1", last: 2 });
  assert.deepEqual(tuned.commits.map(({ subject, level }) => [subject, level]), [[HUB, 1], [MONEY, 2]]);
});

Deno.test("with no policy the checks are detected, and a merge counts as one change", async () => {
  await using repo = await TempRepo.committed({
    "deno.json": "{}",
    "a.ts": "",
    "a_test.ts": 'import "./a.ts";\nDeno.test("a", () => {});\n',
  });
  await repo.git("branch", "-m", "trunk");
  assert.match(levelsText(await levels({ cwd: repo.root }), PLAIN), /nothing to replay/);
  await repo.git("switch", "-qc", "topic");
  for (const path of ["a.ts", "a_test.ts"]) await repo.append(path).then(() => repo.commit());
  await repo.git("switch", "-q", "trunk");
  await repo.git("merge", "-q", "--no-ff", "-m", "merge", "topic");

  const { commits, notes } = await levels({ cwd: repo.root });
  assert.deepEqual(commits.map(({ changedFiles, waitsFor }) => [changedFiles, waitsFor]), [[2, "nobody"]]);
  assert.match(notes.join(), /there is no assay.json/);
  await assert.rejects(levels({ cwd: repo.root, last: 0 }), /last 0 commits/);
});

Deno.test("commits whose files a partial clone lacks are left out, and counted", async () => {
  await using repo = await TempRepo.committed({ "assay.json": "{}", "a.ts": "" });
  for (const content of ["1;", "2;".repeat(2000), "3;", "4;"]) {
    await repo.write("a.ts", content).then(() => repo.commit());
  }
  await repo.git("config", "uploadpack.allowFilter", "true");
  const clone = await repo.clone("--filter=blob:limit=1k");
  const { commits, notes } = await levels({ cwd: clone.root });
  assert.equal(commits.length, 2);
  assert.match(notes.join(), /^2 commits could not be replayed. Cannot read .*: this clone is partial/);
});

const TESTED = {
  "deno.json": "{}",
  "a.ts": "export const a = 1;\n",
  "a_test.ts": 'import "./a.ts";\nDeno.test("a", () => {});\n',
};

/** A history in which each kind of commit occurs, and two are later fixed: a large one and a small one. */
async function history(files: Record<string, string> = {}): Promise<TempRepo> {
  const repo = await TempRepo.committed({ ...TESTED, ...files });
  const many = Array.from({ length: 30 }, (_, index) => `export const b${index} = ${index};\n`).join("");
  const commits: [subject: string, path: string, text: string][] = [
    ["Explain", "a.ts", "// One.\nexport const a = 1;\n"],
    ["Add a test", "a_test.ts", `${TESTED["a_test.ts"]}Deno.test("b", () => {});\n`],
    ["Raise a", "a.ts", "export const a = 2;\n"],
    ["Add many", "b.ts", many],
    ["Add CI", ".github/workflows/a.yml", "on: push\n"],
    ["Fix a", "a.ts", "// @ts-ignore\nexport const a = 3;\n"],
    ["Fix b0", "b.ts", many.replace("0;", "-1;")],
  ];
  for (const [subject, path, text] of commits) await repo.write(path, text).then(() => repo.commit(subject));
  return repo;
}

Deno.test("with no policy, it tells who waits and why under the very policy that init then writes", async () => {
  await using repo = await history();
  const steps: number[] = [];
  const report = await levels({ cwd: repo.root, onProgress: ({ done }) => steps.push(done) });
  assert.deepEqual(report.commits.map(({ subject, reason }) => `${subject}: ${reason}`).reverse(), [
    "Explain: needs only its checks",
    "Add a test: needs only its checks",
    "Raise a: passes if held",
    "Add many: size b.ts:1",
    "Add CI: policy .github/workflows/a.yml:1",
    "Fix a: flagged a.ts:1",
    "Fix b0: passes if held",
  ]);
  assert.deepEqual(report.waitsFor, { nobody: 4, reviewer: 0, human: 3 });
  assert.deepEqual(report.evidence, { byReason: { policy: 1, flagged: 1, size: 1 }, ifHeld: 2 });
  assert.deepEqual(steps, [0, 1, 2, 3, 4, 5, 6]);
  const text = levelsText(report, PLAIN);
  assert.match(text, /^3 of the last 7 commits on main would have waited for a person, whatever their tests show$/m);
  assert.match(text, /hold them +2 .*\n +pass on their checks alone +2 [^]*size +1 +adds more than 20 lines/);
  assert.match(text, /\nnext: assay init$/);

  await using keys = await TempRepo.committed({ "README.md": "" });
  await init({ cwd: repo.root, home: `${keys.root}/keys` });
  const written = await levels({ cwd: repo.root });
  assert.deepEqual(written.commits, report.commits);
  assert.deepEqual(written.policy, { ...report.policy, isWritten: true });
});

Deno.test("code that no test check could hold waits whatever the tests show", async () => {
  await using repo = await history({ "assay.json": '{ "review": "evidence" }' });
  const { evidence } = await levels({ cwd: repo.root });
  assert.deepEqual(evidence, { byReason: { policy: 1, flagged: 1, unheld: 4 }, ifHeld: 0 });
});

Deno.test("each policy and each maxLines is tried on the commits that were later fixed", async () => {
  await using repo = await history();
  const report = await levels({ cwd: repo.root, fixes: true });
  const fixed = report.commits.filter(({ fixedBy }) => fixedBy!.length > 0);
  assert.deepEqual(fixed.map(({ subject }) => subject), ["Add many", "Raise a"]);
  assert.deepEqual(
    report.fixes!.trials.slice(1, 4).map((each) => [each.maxLines, each.waiting, each.fixedWaiting, each.fixedIfHeld]),
    [[10, 3, 1, 1], [20, 3, 1, 1], [40, 2, 0, 2]],
  );
  assert.match(levelsText(report, PLAIN), /maxLines 20 +3 \(43%\) +1 \(50%\) +1 +← this policy[^]*label is noisy/);

  // The same checks under review by levels: the comparison is the same, and its first row is that policy's own count.
  await using keys = await TempRepo.committed({ "README.md": "" });
  await init({ cwd: repo.root, home: `${keys.root}/keys` });
  await repo.write("assay.json", (await Deno.readTextFile(`${repo.root}/assay.json`)).replace("evidence", "levels"));
  const older = await levels({ cwd: repo.root, fixes: true });
  assert.deepEqual(older.fixes!.trials, report.fixes!.trials.map((each, row) => ({ ...each, isCurrent: row === 0 })));
  assert.equal(older.fixes!.trials[0]!.waiting, older.waitsFor.human + older.waitsFor.reviewer);
  assert.match(levelsText(older, PLAIN), /^\d of the last 7 commits on main would have waited: [^]*level 3/);
});
