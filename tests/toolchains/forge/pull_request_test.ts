// A whole pull request, through the workflows that `init` writes.

import { init, observe } from "../../../mod.ts";
import { assert } from "../../support/deps.ts";
import { MAIL, MAIL_TESTS, shop } from "../../support/shop.ts";
import { MockGitHub } from "./mock_github.ts";
import { MockGitLab } from "./mock_gitlab.ts";
import { CHANGE, redShop, TRIES } from "./red_shop.ts";

const GATE_ALONE = { jobs: ["noticed", "rerun", "assay"], base: 0, change: 0 };
const NOTHING = { jobs: [], base: 0, change: 0 };

Deno.test("on GitHub, tests run once for each push, and a review runs only the gate", async (t) => {
  await using repo = await redShop("github", "acme/assay@v1");
  await using github = new MockGitHub(repo);
  const ran = async () => ({ jobs: github.started.splice(0), ...await repo.testRuns() });
  const checkIs = (code, reason) => {
    assert.equal(github.check.code, code, github.check.log);
    assert.match(github.check.log, reason);
  };

  await t.step("a push to main makes the baseline, though main is red", async () => {
    await github.pushToMain();
    assert.deepEqual(await ran(), { jobs: ["baseline"], base: TRIES, change: 0 });
    assert.equal(github.runs[0].conclusion, "success");
  });

  await t.step("a push meets an outage, and the baseline tells that failure from main's", async () => {
    await repo.append(MAIL, CHANGE);
    await repo.commit();
    await repo.setOutage(true);
    await github.push();
    assert.deepEqual(await ran(), { jobs: ["prove", "assay"], base: 0, change: TRIES });
    checkIs(1, /^FAIL[^]*connects/m);
  });

  await t.step("the second attempt passes, knows of the first, and waits for a person", async () => {
    await repo.setOutage(false);
    await github.runAllAgain();
    assert.deepEqual(await ran(), { jobs: ["prove", "assay"], base: 0, change: 1 });
    checkIs(1, /^WAITING[^]*connects/m);
  });

  await t.step("an empty commit is no way round that", async () => {
    await repo.git("commit", "--allow-empty", "-qm", "again");
    await github.push();
    assert.deepEqual(await ran(), { jobs: ["prove", "assay"], base: 0, change: 1 });
    checkIs(1, /^WAITING[^]*connects/m);
  });

  await t.step("an edited title and a comment run nothing", async () => {
    await github.editTitle();
    await github.review("COMMENTED");
    assert.deepEqual(await ran(), NOTHING);
  });

  await t.step("Approve opens the gate", async () => {
    await github.review("APPROVED");
    assert.deepEqual(await ran(), GATE_ALONE);
    checkIs(0, /^PASS/m);
  });

  await t.step("the approval outlives a rebase, and so does a baseline that is a commit old", async () => {
    await repo.git("switch", "-q", "main");
    await repo.append("tools/t1/main.ts");
    await repo.commit();
    await repo.git("rebase", "-q", "main", "work");
    await github.push();
    assert.deepEqual(await ran(), { jobs: ["prove", "assay"], base: 0, change: 1 });
    checkIs(0, /^PASS/m);
  });

  await t.step("a request for changes shuts it, even while GitHub holds the review's own run", async () => {
    github.holdsReviews = true;
    await github.review("CHANGES_REQUESTED", "second");
    assert.deepEqual(await ran(), { ...GATE_ALONE, jobs: ["rerun", "assay"] });
    checkIs(1, /^::notice .*GitHub may hold the workflow[^]*second asked for changes/m);
  });

  await t.step("approvals that GitHub moves to new code do not count", async () => {
    await github.review("APPROVED", "second");
    checkIs(0, /^PASS/m);
    await repo.append(MAIL, "export const unheld = 1;\n");
    await repo.git("commit", "-qa", "--amend", "-m", "rewritten");
    await github.push();
    checkIs(1, /second's approval does not count: .* shop\/mail\/mail.ts changed since/);
  });
});

Deno.test("a schedule checks the observed inputs, once the project has committed some", async () => {
  await using repo = await shop();
  await init({ ...repo.as(), workflow: "github", from: "acme/assay@v1" });
  await repo.merge();
  await using github = new MockGitHub(repo);
  await github.schedule();
  assert.deepEqual(github.runs.at(-1).jobs.baseline, { code: 0 });

  await observe(repo.as());
  // The file's name is encoded, so that only a run can tell that the test reads it.
  await repo.append(
    MAIL_TESTS,
    'Deno.test("reads", () => void Deno.readFileSync(atob("dG9vbHMvdDMvbWFpbi50cw==")));\n',
  );
  await repo.merge();
  await github.schedule();
  await using gitlab = new MockGitLab(repo);
  const [onGitlab] = await gitlab.startPipeline("schedule", await repo.git("rev-parse", "main"));
  for (const { code, log } of [github.runs.at(-1).jobs.baseline, onGitlab]) {
    assert.equal(code, 1, log);
    assert.match(log, /tools\/t3\/main.ts/);
  }
});
