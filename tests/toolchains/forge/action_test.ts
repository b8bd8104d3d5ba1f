// The action's own steps, against event payloads and a mock of GitHub's API.

import { join } from "../../../src/host/libraries/os_path.ts";
import { pullRequest, review, script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { HUB, MAIL } from "../../support/shop.ts";
import { payloadOf, runAction, Storage } from "./github_runner.ts";
import { FORK, notAccessible, pull, REPO, UPSTREAM } from "./mock_github.ts";
import { checkOut, mergeOf, mockApi, TOKEN } from "./support.ts";

const SHOWS_ENVIRONMENT = { checks: { build: script("console.log(JSON.stringify(Deno.env.toObject()))") } };

/** By default, as a workflow without `actions: read` sees it. */
function github(reviews, author = "visitor", routes = {}) {
  return mockApi({
    [`GET ${REPO}/pulls/7`]: pull(author),
    [`GET ${REPO}/pulls/7/reviews`]: reviews,
    [`GET ${REPO}/actions/runs`]: notAccessible,
    [`GET ${REPO}/actions/artifacts`]: notAccessible,
    ...routes,
  });
}

async function onPullRequest(repo, api, { event = "pull_request", payload = "pull_request", ...options } = {}) {
  const commits = { HEAD_SHA: await repo.git("rev-parse", "work"), BASE_SHA: await repo.git("rev-parse", "main") };
  const job = await checkOut(repo, await mergeOf(repo, "main", "work"), "--depth=1");
  return { job, ...await runAction(job, { api, event, payload: await payloadOf(payload, commits), ...options }) };
}

async function onReview(repo, api, inputs = {}) {
  const payload = await payloadOf("workflow_run", { HEAD_SHA: repo.head });
  return runAction(repo, { api, event: "workflow_run", payload, inputs: { command: "rerun", ...inputs } });
}

Deno.test("a fork's pull request fails, is approved on the second page of reviews, and then passes", async () => {
  await using repo = await pullRequest(HUB, { policy: SHOWS_ENVIRONMENT });
  const reviews = Array.from({ length: 100 }, () => review(repo.head, "COMMENTED"));
  await using api = github(reviews);
  const before = await onPullRequest(repo, api);
  assert.equal(before.code, 1, before.log);
  assert.match(before.log, /^::warning title=Assay%2C human-approved%3A missing,file=shop\/name.ts,line=2::level 3/m);
  assert.match(before.summary, /What a person must look at/);

  reviews.push(review(repo.head));
  const { code, log, summary, job } = await onPullRequest(repo, api, { env: { GH_TOKEN: TOKEN } });
  assert.equal(code, 0, log);
  assert.match(summary, /approved by lead/);
  assert.match(log, /^::warning .*can move an approval.*actions: read/m);
  assert.doesNotMatch(log, /shallow/);
  assert.match(log, /"RUNNER_TEMP"/);
  for (const secret of [TOKEN, btoa(`x-access-token:${TOKEN}`)]) {
    assert.ok(!(log + await job.read(".git/config")).includes(secret));
  }
  assert.equal(await job.git("status", "--porcelain"), "");
});

Deno.test("an approved commit that a rebase left behind is fetched, and one that is gone is named", async () => {
  await using repo = await pullRequest(HUB, { policy: SHOWS_ENVIRONMENT });
  await repo.rebaseOver(() => repo.append(MAIL));
  await using api = github([review(repo.head), review("e".repeat(40), "APPROVED", "second")]);
  const { code, log } = await onPullRequest(repo, api);
  assert.equal(code, 0, log);
  assert.match(log, /second's approval does not count: this clone lacks commit eeeeeeeeee/);
});

Deno.test("Dependabot's bump needs nobody where a rule caps it, and the change cannot remap what Assay loads", async () => {
  const files = {
    "package-lock.json": "{}\n",
    "deno.json": '{ "imports": { "npm:valibot@1.6.0": "./missing.ts" } }',
  };
  const rules = [{ paths: ["package-lock.json"], maxLevel: 1 }];
  await using repo = await pullRequest("package-lock.json", { files, policy: { ...SHOWS_ENVIRONMENT, rules } });
  await using api = github([], "dependabot[bot]");
  const { code, log } = await onPullRequest(repo, api, { payload: "dependabot" });
  assert.equal(code, 0, log);
  assert.match(log, /PASS {2}level 1/);
});

Deno.test("in a merge queue, the approval holds behind another entry, unless it is the author's", async () => {
  await using repo = await pullRequest(HUB, { policy: SHOWS_ENVIRONMENT });
  await repo.git("switch", "-qc", "ahead", "main");
  await repo.append(MAIL);
  const ahead = await repo.commit();
  await repo.git("cherry-pick", repo.head);
  const commits = { BASE_SHA: ahead, HEAD_SHA: await repo.git("rev-parse", "HEAD") };
  for (const [author, expected] of [["visitor", 0], ["Lead-Login", 1]]) {
    await using api = github([review(repo.head)], author);
    const { code, log } = await runAction(await checkOut(repo, commits.HEAD_SHA), {
      api,
      event: "merge_group",
      payload: await payloadOf("merge_group", commits),
    });
    assert.equal(code, expected, log);
  }
});

Deno.test("shards prove apart, and one gate judges them with the approvals", async () => {
  await using repo = await pullRequest(HUB);
  await using api = github([review(repo.head)]);
  const entries = join(repo.scratch, "entries");
  const gate = (more = {}) => onPullRequest(repo, api, { inputs: { command: "gate", entries, ...more } });
  assert.match((await gate()).log, /missing +tests-pass/);
  for (const shard of ["1/2", "2/2"]) {
    const { code, log } = await onPullRequest(repo, api, { inputs: { command: "prove", shard, entries } });
    assert.equal(code, 0, log);
    assert.match(log, /^::warning .*no baseline.*\n::stop-commands::(\w{32})\n[^]*PROVED[^]*\n::\1::\n$/);
    if (shard === "2/2") break;
    const lost = await gate({ advisory: "true" });
    assert.equal(lost.code, 0);
    assert.match(lost.summary, /would fail[^]*no shard ran/);
  }
  const { code, log, summary } = await gate();
  assert.equal(code, 0, log);
  assert.match(summary, /passes/);
});

Deno.test("without all the reviews, or on an event that is unsafe, nothing runs", async () => {
  await using repo = await pullRequest(MAIL, { policy: SHOWS_ENVIRONMENT });
  await using api = github(notAccessible, "visitor", { [`GET ${REPO}/pulls/7`]: pull("visitor", UPSTREAM) });
  for (
    const [options, message] of [
      [{}, /403.*pull-requests: read/],
      [{ event: "pull_request_target" }, /fork's code would run with/],
      [{ event: "push" }, /not about a pull request/],
      [{ inputs: { command: "baseline" } }, /No pull request would trust a baseline from the pull_request event/],
      [{ inputs: { command: "gaet" } }, /did you mean "gate"/],
    ]
  ) {
    const { code, log } = await onPullRequest(repo, api, options);
    assert.equal(code, 3);
    assert.match(log, /^::error [^\n]*\n$/);
    assert.match(log, message);
  }
});

Deno.test("a passing fault of the API is tried again", async () => {
  await using repo = await pullRequest(MAIL, { policy: SHOWS_ENVIRONMENT });
  const answers = [new Response("bad gateway", { status: 502 }), []];
  await using api = github(() => answers.shift());
  assert.equal((await onPullRequest(repo, api)).code, 0);
});

Deno.test("a review starts the push's run again, stops it first if need be, and starts none that waits for a maintainer", async () => {
  await using repo = await pullRequest(MAIL);
  const [cancel, rerun] = ["cancel", "rerun"].map((verb) => `POST ${REPO}/actions/runs/5/${verb}`);
  for (
    const [runs, expected] of [
      [[{ id: 5, status: "completed", conclusion: "failure" }], [rerun]],
      [[{ id: 5, status: "completed", conclusion: "success" }], [rerun]],
      [[{ id: 5, status: "in_progress", conclusion: null }], [cancel, rerun]],
      [[{ id: 5, status: "completed", conclusion: "action_required" }], []],
      [[], []],
    ]
  ) {
    const statuses = ["in_progress", "completed"];
    const isStopped = () => runs[0].status === "completed" || statuses.length === 0;
    await using api = mockApi({
      [`GET ${REPO}/actions/workflows/assay.yml/runs`]: (query) => (
        { workflow_runs: query.get("head_sha") === repo.head && query.get("event") === "pull_request" ? runs : [] }
      ),
      [`GET ${REPO}/actions/runs/5`]: () => ({ id: 5, status: statuses.shift() }),
      [cancel]: {},
      [rerun]: () => new Response(null, { status: isStopped() ? 201 : 403 }),
    });
    const { code, log } = await onReview(repo, api);
    assert.equal(code, 0, log);
    assert.deepEqual(api.calls.filter((call) => call.startsWith("POST")), expected);
  }
});

Deno.test("a review stops no test: it starts the gate's job again, or leaves it to start by itself", async () => {
  await using repo = await pullRequest(MAIL);
  const rerun = `POST ${REPO}/actions/jobs/52/rerun`;
  const job = (id, name, status) => ({ id, name, status });
  for (
    const [status, jobs, message, expected] of [
      ["in_progress", [job(51, "prove", "in_progress")], /will read this review/, []],
      ["in_progress", [job(51, "prove", "completed"), job(52, "assay", "queued")], /will read this review/, []],
      ["in_progress", [job(51, "prove", "completed"), job(52, "assay", "in_progress")], /started again/, [rerun]],
      ["completed", [job(51, "renamed", "completed")], /^::error .*has no job "assay"/, []],
    ]
  ) {
    const statuses = ["in_progress", "completed"];
    await using api = mockApi({
      [`GET ${REPO}/actions/workflows/assay.yml/runs`]: { workflow_runs: [{ id: 5, status, conclusion: null }] },
      [`GET ${REPO}/actions/runs/5`]: () => ({ id: 5, status: statuses.shift() }),
      [`GET ${REPO}/actions/runs/5/jobs`]: { jobs },
      [rerun]: () => new Response(null, { status: statuses.length === 0 ? 201 : 403 }),
    });
    assert.match((await onReview(repo, api, { job: "assay" })).log, message);
    assert.deepEqual(api.calls.filter((call) => call.startsWith("POST")), expected);
  }
});

Deno.test("a rate limit is not taken for a missing permission, so no approval goes unchecked", async () => {
  await using repo = await pullRequest(HUB);
  const limited = () => Response.json({ message: "API rate limit exceeded for installation" }, { status: 403 });
  await using api = github([review(repo.head)], "visitor", { [`GET ${REPO}/actions/runs`]: limited });
  const { code, log } = await onPullRequest(repo, api);
  assert.equal(code, 3);
  assert.match(log, /^::error .*rate limit/m);
});

Deno.test("a baseline counts only from a push of one of the base's own commits, and a lost one costs only time", async () => {
  await using repo = await pullRequest(MAIL, { policy: SHOWS_ENVIRONMENT });
  const old = await repo.git("rev-parse", "main");
  await repo.rebaseOver(() => repo.append(HUB));
  const own = { event: "push", head_branch: "main", head_repository_id: UPSTREAM };
  const tip = { ...own, head_sha: await repo.git("rev-parse", "main") };
  const runs = [
    { ...own, head_sha: old },
    { ...tip, event: "pull_request", head_repository_id: FORK },
    { ...tip, event: "pull_request_target" },
    { ...tip, event: "workflow_run" },
    { ...tip, head_branch: "other" },
    { ...own, head_sha: await repo.git("rev-parse", "work") }, // A tag that is called main.
    { ...tip, expired: true },
  ].map((run, index) => ({ ...run, id: 10 + index }));
  const artifacts = runs.map((run) => ({ expired: !!run.expired, created_at: `2026-03-${run.id}`, workflow_run: run }));
  await using api = github([], "visitor", {
    [`GET ${REPO}/actions/artifacts`]: (query) => (
      { artifacts: query.get("name") === "assay-baseline-Linux-X64" ? artifacts : [] }
    ),
    [`GET ${REPO}/actions/runs/1`]: { id: 1, created_at: "2026-03-15" },
    ...Object.fromEntries(runs.map((run) => [`GET ${REPO}/actions/runs/${run.id}`, run])),
  });
  const { code, log, outputs } = await onPullRequest(repo, api);
  assert.equal(outputs["baseline-run"], "10");
  assert.equal(code, 0, log);

  // A newer one is taken too, but not by a shard whose siblings may have started without it.
  artifacts.at(-1).expired = false;
  assert.equal((await onPullRequest(repo, api)).outputs["baseline-run"], "16");
  const shard = await onPullRequest(repo, api, { inputs: { command: "prove", shard: "1/2" } });
  assert.equal(shard.outputs["baseline-run"], "10");
});

Deno.test("without a folder, the shards' entries reach the gate as artifacts, and an advisory prove does not fail", async () => {
  await using repo = await pullRequest(HUB);
  await repo.breakMail();
  await repo.commit();
  await using api = github([]);
  const storage = new Storage(repo);
  for (const shard of ["1/2", "2/2"]) {
    const { code, log } = await onPullRequest(repo, api, {
      storage,
      inputs: { command: "prove", shard, advisory: "true" },
    });
    assert.equal(code, 0, log);
  }
  const { code, log } = await onPullRequest(repo, api, { storage, inputs: { command: "gate" } });
  assert.equal(code, 1, log);
  assert.match(log, /greets/);
  assert.doesNotMatch(log, /no shard ran/);
});

Deno.test("a runner that has our version of Deno already can run the action, and checks keep the project's PATH", async () => {
  await using repo = await pullRequest(MAIL, { policy: SHOWS_ENVIRONMENT });
  await using api = github([]);
  const { code, log } = await onPullRequest(repo, api, { hasDeno: true });
  assert.equal(code, 0, log);
  assert.ok(log.includes(`"PATH":${JSON.stringify(Deno.env.get("PATH"))}`), log);
});
