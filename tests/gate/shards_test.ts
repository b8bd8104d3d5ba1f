import * as assay from "../../mod.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { HUB, MAIL, shop, UNIT } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";

const LEVEL_ONE = { rules: [{ paths: ["**"], maxLevel: 1 }] };

async function copyEntries(from: string, to: string) {
  for (const folder of ["ledger", "evidence"]) {
    await Deno.mkdir(join(to, folder), { recursive: true });
    for await (const { name } of Deno.readDir(join(from, folder))) {
      await Deno.copyFile(join(from, folder, name), join(to, folder, name));
    }
  }
}

Deno.test("three shards in separate clones pass one gate together, and a lost one is a missing row", async () => {
  await using repo = await shop({ policy: LEVEL_ONE });
  await repo.append(HUB);
  await repo.commit();
  const shards = await Promise.all([1, 2, 3].map(async (index) => {
    const clone = await repo.clone();
    const out = join(clone.scratch, "out");
    const { runs, runner } = await assay.prove({
      cwd: clone.root,
      base: "origin/main",
      shard: { index, count: 3 },
      out,
    });
    assert.equal(await clone.git("status", "--porcelain", "--ignored"), "");
    return { out, runner, tests: runs[0].tests };
  }));
  assert.deepEqual(shards.map(({ tests }) => tests), [1, 2, 1]);

  const judge = await repo.clone();
  const gate = (trust) => assay.gate({ cwd: judge.root, base: "origin/main", trust });
  const trust = shards.map(({ runner }) => runner);
  for (const { out } of shards.slice(0, 2)) await copyEntries(out, judge.path(".assay"));
  const row = (await gate(trust)).rows.find(({ module }) => module === "shop/money");
  assert.deepEqual([row.status, row.reason], [
    "missing",
    "no shard ran tests/money/cents_test.ts: there is evidence from 1/3, 2/3 only",
  ]);

  await copyEntries(shards[2].out, judge.path(".assay"));
  assert.match((await gate(trust.slice(1))).problems[0].message, /not on the base's roster/);
  const flags = shards.flatMap(({ out }) => ["--trust", join(out, "runners")]);
  const { code, stdout } = await judge.cli(["gate", "--base", "origin/main", ...flags], { grants: GATE_ONLY });
  assert.match(stdout, /^PASS/);
  assert.equal(code, 0);
});

Deno.test("shards are balanced by the durations that merged claims recorded", async () => {
  const slow =
    'import "../../shop/name.ts";\nDeno.test("waits", () => new Promise((done) => setTimeout(done, 1500)));\n';
  await using repo = await shop({ files: { "tests/mail/slow_test.ts": slow }, policy: LEVEL_ONE });
  await repo.prove({ all: true });
  await repo.merge();
  await repo.append(HUB);
  const started = [];
  await repo.prove({ shard: { index: 2, count: 2 }, onStart: ({ commands }) => started.push(...commands[0]) });
  assert.deepEqual(started.filter((word) => word.endsWith("_test.ts")).map((path) => path.split("/").at(-1)), [
    "total_test.ts",
    "mail_test.ts",
    "cents_test.ts",
  ]);
});

Deno.test("a check tied to another system is left to it, and stays owed", async () => {
  const platform = Deno.build.os === "windows" ? "linux" : "windows";
  await using repo = await shop({ policy: { checks: { unit: UNIT, there: { ...UNIT, platform } } } });
  await repo.append(MAIL);
  assert.deepEqual((await repo.proveAndAccept()).elsewhere, [{ check: "there", platform }]);
  await repo.fails("tests-pass", "shop/mail", "missing", new RegExp(`"there" has not run on ${platform}`));
});

Deno.test("`all` names a failure that selection would have missed", async () => {
  const spy = `import "../../shop/money/cents.ts";
Deno.test("reads source", () => {
  const path = atob(${JSON.stringify(btoa(MAIL))});
  if (Deno.readTextFileSync(path).includes("DEBUG")) throw new Error("debug");
});
`;
  await using repo = await shop({ files: { "tests/money/spy_test.ts": spy } });
  await repo.append(MAIL, "// DEBUG\n");
  const { passed, missedBySelection } = await repo.prove({ all: true });
  assert.equal(passed, false);
  assert.match(missedBySelection.join(), /reads source/);
});
