// The action's own steps, against event payloads and a mock of GitHub's API.

import { join } from "../../../src/host/libraries/os_path.ts";
import { pullRequest, review, script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { HUB, MAIL } from "../../support/shop.ts";
import { checkOut, mergeOf, mockApi, runAction, TOKEN } from "./support.ts";

const REPO = "/repos/acme/shop";
const SHOWS_ENVIRONMENT = { checks: { build: script("console.log(JSON.stringify(Deno.env.toObject()))") } };

function github(reviews, author = "visitor") {
  return mockApi({
    [`GET ${REPO}/pulls/7`]: { number: 7, user: { login: author }, base: { ref: "main" } },
    [`GET ${REPO}/pulls/7/reviews`]: reviews,
  });
}

async function onPullRequest(repo, api, options = {}) {
  const commits = { HEAD_SHA: await repo.git("rev-parse", "work"), BASE_SHA: await repo.git("rev-parse", "main") };
  const job = await checkOut(repo, await mergeOf(repo, "main", "work"), "--depth=1");
  return { job, ...await runAction(job, { api, event: "pull_request", commits, ...options }) };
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
      commits,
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
    assert.match(log, /^::stop-commands::(\w{32})\n[^]*PROVED[^]*\n::\1::\n$/);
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
  await using api = github(() => Response.json({ message: "Resource not accessible" }, { status: 403 }));
  for (
    const [options, message] of [
      [{}, /403.*pull-requests: read/],
      [{ event: "pull_request_target", payload: "pull_request" }, /fork's code would run with/],
      [{ event: "push", payload: "pull_request" }, /not about a pull request/],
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
    const options = { api, event: "workflow_run", commits: { HEAD_SHA: repo.head }, inputs: { command: "rerun" } };
    const { code, log } = await runAction(repo, options);
    assert.equal(code, 0, log);
    assert.deepEqual(api.calls.filter((call) => call.startsWith("POST")), expected);
  }
});
