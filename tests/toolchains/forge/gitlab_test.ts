// The jobs' own scripts, against a mock of GitLab.

import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { gitlabJob } from "../../../src/forge/gitlab_job.ts";
import { pullRequest, script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { HUB, MAIL } from "../../support/shop.ts";
import { CLI, firstMatch, MockGitLab } from "./mock_gitlab.ts";
import { CHANGE, redShop, TRIES } from "./red_shop.ts";
import { mergeOf, TOKEN } from "./support.ts";

const policy = { checks: { build: script("console.log(JSON.stringify(Deno.env.toObject()))") } };
const user = { username: "lead.lab", state: "active" };
const day = (n) => `2026-03-0${n}T10:00:00.000Z`;
const version = (id, commit) => ({ id, head_commit_sha: commit, created_at: day(id), state: "collected" });

/** Runs one pipeline of the merge request, and gives the gate's exit code and all the jobs' output. */
async function runPipeline(repo, commit, said, env = {}) {
  await using gitlab = new MockGitLab(repo);
  Object.assign(gitlab.said, said);
  const jobs = await gitlab.startPipeline("merge_request_event", commit, env);
  return { code: jobs.at(-1).code, log: jobs.map(({ log }) => log).join("") };
}

Deno.test("an approval counts after a rebase, and not after another push", async () => {
  await using repo = await pullRequest(HUB, { policy });
  await repo.rebaseOver(() => repo.append(MAIL));
  const rebased = await repo.git("rev-parse", "HEAD");
  const said = { approvals: [{ user, approved_at: day(2) }], versions: [version(3, rebased), version(1, repo.head)] };
  const { code, log } = await runPipeline(repo, rebased, said);
  assert.equal(code, 0, log);
  assert.match(log, /"CI_PROJECT_DIR"/);
  assert.ok(!log.includes(TOKEN));

  await repo.append(HUB, "// more\n");
  said.versions.unshift(version(4, await repo.commit()));
  const pushed = await runPipeline(repo, said.versions[0].head_commit_sha, said);
  assert.equal(pushed.code, 1);
  assert.match(pushed.log, /lead's approval does not count: .* shop\/name.ts changed since/);
});

Deno.test("in a merge train of an older GitLab, the approval's note is found on the second page", async () => {
  await using repo = await pullRequest(HUB, { policy });
  await repo.git("switch", "-qc", "ahead", "main");
  await repo.append(MAIL);
  const ahead = await repo.commit();
  const note = (system, body) => ({ system, body, author: user, created_at: day(2) });
  const notes = [...Array(100).fill(note(false, "a remark")), note(true, "approved this merge request")];
  const { code, log } = await runPipeline(
    repo,
    await mergeOf(repo, ahead, repo.head),
    { approvals: [{ user }], versions: [version(1, repo.head)], notes },
    { CI_MERGE_REQUEST_EVENT_TYPE: "merge_train", CI_MERGE_REQUEST_TARGET_BRANCH_SHA: ahead },
  );
  assert.equal(code, 0, log);
});

Deno.test("a request for changes holds the gate shut, and so does a token that is missing or wrong", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  const said = { approvals: [], versions: [version(1, repo.head)], reviewers: [{ user, state: "requested_changes" }] };
  for (
    const [token, message] of [[TOKEN, /lead asked for changes/], ["", /ASSAY_GITLAB_TOKEN: is not set/], ["x", /401/]]
  ) {
    const { code, log } = await runPipeline(repo, repo.head, said, { ASSAY_GITLAB_TOKEN: token });
    assert.notEqual(code, 0);
    assert.match(log, message);
  }
});

Deno.test("with no source for Assay, the job says so and fetches none", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  const { code, log } = await runPipeline(repo, repo.head, {}, { ASSAY_PACKAGE: "" });
  assert.notEqual(code, 0);
  assert.match(log, /ASSAY_PACKAGE: is empty: set it/);
});

Deno.test("a merge request has one pipeline, which holds the project's other jobs too", () => {
  const { workflow } = parseYaml(gitlabJob({ source: CLI, branch: "main", folder: "." })[".gitlab/assay.yml"]);
  // Once a pipeline has workflow rules, a job with no rules of its own is in every pipeline that they allow.
  const push = { CI_PIPELINE_SOURCE: "push", CI_OPEN_MERGE_REQUESTS: "acme/shop!7" };
  for (
    const [variables, expected] of [
      [{ CI_PIPELINE_SOURCE: "merge_request_event" }, true],
      [{ ...push, CI_COMMIT_BRANCH: "work" }, false],
      [{ ...push, CI_COMMIT_BRANCH: "main" }, true],
      [{ ...push, CI_COMMIT_BRANCH: "work", CI_PIPELINE_SOURCE: "schedule" }, true],
      [{ CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: "work" }, true],
      [{ CI_PIPELINE_SOURCE: "push", CI_COMMIT_TAG: "v1" }, true],
    ]
  ) assert.equal(firstMatch(workflow.rules, variables), expected, JSON.stringify(variables));
});

Deno.test("on GitLab, a retry knows of the first attempt, and an approval takes only the gate", async () => {
  await using repo = await redShop("gitlab", CLI);
  await using gitlab = new MockGitLab(repo);
  const ends = async ({ code, log }, expected, reason, runs) => {
    assert.equal(code, expected, log);
    assert.match(log, reason);
    assert.deepEqual(await repo.testRuns(), runs);
  };
  const [baseline] = await gitlab.startPipeline("push", await repo.git("rev-parse", "main"));
  await ends(baseline, 0, /baseline/i, { base: TRIES, change: 0 });

  await repo.append(MAIL, CHANGE);
  const head = await repo.commit();
  // A tag that is called main starts a pipeline of that name, whose commit is not in main's history.
  await gitlab.startPipeline("push", head);
  await repo.testRuns();

  await repo.setOutage(true);
  const [, gate] = await gitlab.startPipeline("merge_request_event", head);
  await ends(gate, 1, /^FAIL[^]*connects/m, { base: 0, change: TRIES });

  await repo.setOutage(false);
  await gitlab.retry("assay-prove");
  await ends(await gitlab.retry("assay"), 1, /^WAITING[^]*connects/m, { base: 0, change: 1 });

  Object.assign(gitlab.said, { approvals: [{ user, approved_at: day(2) }], versions: [version(1, head)] });
  await ends(await gitlab.retry("assay"), 0, /^PASS/m, { base: 0, change: 0 });
});
