import { levels } from "../../mod.ts";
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
