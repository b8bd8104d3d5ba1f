// A word counts for what it was said of, and no further.

import * as assay from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, MAIL_TESTS, MONEY, provenLeaf, shop } from "../support/shop.ts";

Deno.test("a merged approval is not spent again when the same diff comes back", async () => {
  await using repo = await shop();
  const without = await repo.read("assay.json");
  await assay.addKey("guest", { ...repo.as(), roles: ["human"] });
  const withGuest = await repo.read("assay.json");
  for (const policy of [withGuest, without, withGuest]) {
    await repo.write("assay.json", policy);
    await repo.proveAndAccept();
    await repo.fails("human-approved", ".", "missing");
    await repo.approve();
    await repo.passes();
    await repo.merge();
  }
});

Deno.test("at level 0, evidence outlives an unrelated rebase, and not one over a new test", async () => {
  await using repo = await provenLeaf({ policy: { rules: [{ paths: ["shop/mail"], maxLevel: 0 }] } });
  await repo.accept();
  await repo.rebaseOver(() => repo.append(MONEY));
  await repo.passes(0);
  await repo.rebaseOver(() => repo.append(MAIL_TESTS, 'Deno.test("is new", () => {});\n'));
  await repo.fails("tests-pass", "tests/mail", "stale");
  await repo.proveAndAccept();
  await repo.passes(0);
  await repo.rebaseOver(() => repo.write("tests/more/more_test.ts", `import "../../${MAIL}";\n`));
  assert.equal((await repo.gate()).verdict, "fail");
});

const FLAKY = {
  files: {
    ".gitignore": "outage\n",
    "smoke.ts": 'Deno.exit([...Deno.readDirSync(".")].some((e) => e.name === "outage") ? 1 : 0);',
  },
  policy: {
    checks: { smoke: { predicate: "build-ok", run: ["deno", "run", "-A", "--no-lock", "smoke.ts"] } },
    rules: [{ paths: ["shop/mail"], require: ["spec-satisfied"] }],
  },
};

async function shopWithTask() {
  const repo = await shop(FLAKY);
  const terms = { name: "job", goal: "Do it", worker: "agent", postconditions: [{ kind: "check", name: "smoke" }] };
  await assay.declareTask(terms, repo.as("critic"));
  await repo.append(MAIL);
  return Object.assign(repo, { verify: () => assay.verifyTask("job", repo.as("critic")) });
}

Deno.test("a check that fails in `task verify` counts against the task and the gate, until it is overridden", async () => {
  await using repo = await shopWithTask();
  await repo.prove();
  await repo.write("outage", "");
  assert.equal((await repo.verify()).results[0].detail, "exit code 1");
  await repo.fails("build-ok", "shop/mail", "failed");
  await repo.fails("spec-satisfied", "shop/mail", "missing");

  await repo.remove("outage");
  const { claim, results: [{ detail }] } = await repo.verify();
  assert.equal(claim, null);
  const [, pass] = detail.match(/also failed on the same code.*assay review (\w+) accept --override/);
  await repo.review(pass, "accept", { as: "owner", override: true, reason: "the network was down" });
  await repo.accept();
  assert.equal((await repo.verify()).outcome, "verified_complete");
  await repo.passes();
});

Deno.test("a check that fails after its task was verified counts against the task and the gate", async () => {
  await using repo = await shopWithTask();
  const { runs } = await repo.proveAndAccept();
  assert.equal((await repo.verify()).outcome, "verified_complete");
  await repo.write("outage", "");
  // The pass is fresh, so verifying again does not run the check, and does not meet the outage.
  assert.equal((await repo.verify()).outcome, "verified_complete");
  await repo.passes();

  await assay.replay(runs.find(({ check }) => check === "smoke").claim, repo.as("robot"));
  await repo.fails("build-ok", "shop/mail", "failed");
  await repo.fails("spec-satisfied", "shop/mail", "failed");
  assert.equal((await repo.verify()).claim, null);
});
