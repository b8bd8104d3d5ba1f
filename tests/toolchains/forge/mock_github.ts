// A GitHub with one pull request, from `work` of a fork to `main`. It starts the workflows that main holds, job by job.

import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { review } from "../../forge/support.ts";
import { evaluate, payloadOf, runAction, Storage } from "./github_runner.ts";
import { checkOut, mergeOf, mockApi } from "./support.ts";

export const REPO = "/repos/acme/shop";
export const [UPSTREAM, FORK] = [1, 2];

/** GitHub's answer for the pull request. */
export function pull(login = "visitor", head = FORK) {
  return {
    number: 7,
    created_at: "2026-03-01T00:00:00Z",
    user: { login },
    author_association: "FIRST_TIME_CONTRIBUTOR",
    base: { ref: "main", repo: { id: UPSTREAM } },
    head: { ref: "work", repo: { id: head } },
  };
}

/** What GitHub answers to a token that lacks a permission. */
export function notAccessible() {
  return Response.json({ message: "Resource not accessible by integration" }, { status: 403 });
}

const DEFAULT_TYPES = { pull_request: ["opened", "synchronize", "reopened"] };

export class MockGitHub {
  readonly runs = [];
  readonly reviews = [];
  /** The name of each job that has run. */
  readonly started = [];
  /** Whether the runs that reviews start wait for a maintainer. */
  holdsReviews = false;

  #routes = {};
  #api = mockApi(this.#routes);
  #storage;
  #permissions;
  #requested = [];
  #seconds = 0;

  constructor(private readonly repo) {
    this.#storage = new Storage(repo);
    const matching = (query) =>
      this.runs.toReversed().filter((run) =>
        Object.entries({ event: run.event, head_sha: run.head_sha, branch: run.head_branch })
          .every(([name, value]) => (query.get(name) ?? value) === value)
      );
    this.#routes[`GET ${REPO}/pulls/7`] = pull();
    this.#routes[`GET ${REPO}/pulls/7/reviews`] = this.reviews;
    this.#serve("GET", "runs", (query) => ({ workflow_runs: matching(query) }));
    this.#serve("GET", "workflows/assay.yml/runs", (query) => (
      { workflow_runs: matching(query).filter(({ file }) => file === "assay.yml") }
    ));
    this.#serve("GET", "artifacts", (query) => (
      { artifacts: this.#storage.artifacts.filter(({ name }) => name === query.get("name")) }
    ));
  }

  /** The required check, as the pull request's page shows it. */
  get check() {
    return this.#gateRun.jobs.assay;
  }

  async pushToMain() {
    await this.#send("push", {}, "main");
  }

  async schedule() {
    await this.#send("schedule", {}, "main");
  }

  /** Tells of a push to the pull request, and moves its approvals to the new head, as GitHub can. */
  async push() {
    const head = await this.repo.git("rev-parse", "work");
    for (const each of this.reviews) if (each.state === "APPROVED") each.commit_id = head;
    await this.#send("pull_request", await payloadOf("pull_request", { HEAD_SHA: head }));
  }

  async editTitle() {
    await this.#send("pull_request", { action: "edited", changes: { title: { from: "wip" } } });
  }

  async review(state: string, login = "lead-login") {
    this.reviews.push(review(await this.repo.git("rev-parse", "work"), state, login, { submitted_at: this.#now() }));
    await this.#send(
      "pull_request_review",
      { action: "submitted", review: { state: state.toLowerCase() } },
      "work",
      login,
    );
  }

  /** "Re-run all jobs", which loses the run's artifacts (actions/upload-artifact#585). */
  async runAllAgain(run = this.#gateRun) {
    this.#storage.artifacts = this.#storage.artifacts.filter(({ workflow_run }) => workflow_run !== run);
    await this.#attempt(run);
  }

  [Symbol.asyncDispose]() {
    return this.#api[Symbol.asyncDispose]();
  }

  get #gateRun() {
    return this.runs.findLast(({ file }) => file === "assay.yml");
  }

  #now() {
    return new Date(Date.UTC(2026, 2, 1, 1, 0, this.#seconds += 10)).toISOString();
  }

  #serve(method, path, answer) {
    const allowed = method === "GET" ? ["read", "write"] : ["write"];
    this.#routes[`${method} ${REPO}/actions/${path}`] = (query) =>
      allowed.includes(this.#permissions.actions) ? answer(query) ?? {} : notAccessible();
  }

  async #send(event, payload, head_branch = "work", login = "visitor") {
    const head_sha = await this.repo.git("rev-parse", head_branch);
    const commit = head_branch === "main" ? head_sha : await mergeOf(this.repo, "main", "work");
    const origin = head_branch === "main" ? UPSTREAM : FORK;
    for (const file of (await this.repo.git("ls-tree", "--name-only", "main:.github/workflows")).split("\n")) {
      const workflow = parseYaml(await this.repo.git("show", `main:.github/workflows/${file}`));
      const { types = DEFAULT_TYPES[event], workflows } = workflow.on[event] ?? {};
      if (!(event in workflow.on) || types?.includes(payload.action) === false) continue;
      if (workflows?.includes(payload.workflow_run.name) === false) continue;
      const run = {
        ...{ id: this.runs.length + 1, name: workflow.name, event, actor: { login }, created_at: this.#now() },
        ...{ head_sha, head_branch, head_repository: { id: origin }, head_repository_id: origin, run_attempt: 0 },
        ...{ file, workflow, payload, commit, jobs: {} },
      };
      this.#add(run);
      await this.#attempt(run);
    }
  }

  #add(run) {
    this.runs.push(run);
    const jobs = Object.keys(run.workflow.jobs).map((name, n) => ({ id: run.id * 100 + n, name, status: "completed" }));
    this.#serve("GET", `runs/${run.id}`, () => run);
    this.#serve("GET", `runs/${run.id}/jobs`, () => ({ jobs }));
    this.#serve("POST", `runs/${run.id}/rerun`, () => void this.#requested.push(() => this.runAllAgain(run)));
    for (const { id, name } of jobs) {
      this.#serve("POST", `jobs/${id}/rerun`, () => void this.#requested.push(() => this.#attempt(run, [name])));
    }
  }

  async #attempt(run, names = Object.keys(run.workflow.jobs)) {
    const isHeld = this.holdsReviews && run.event === "pull_request_review";
    run.run_attempt++;
    for (const name of isHeld ? [] : names) {
      const { if: condition, needs, steps } = run.workflow.jobs[name];
      if (run.jobs[needs]?.code && !condition?.includes("always()")) continue;
      if (!evaluate(condition ?? "always()", { github: { event: run.payload, event_name: run.event } })) continue;
      this.started.push(name);
      run.jobs[name] = await this.#runJob(run, name, steps);
    }
    const codes = Object.values(run.jobs).map(({ code }) => code);
    const ending = codes.length === 0 ? "skipped" : codes.some(Boolean) ? "failure" : "success";
    Object.assign(run, { status: "completed", conclusion: isHeld ? "action_required" : ending });
    await this.#send("workflow_run", { action: "completed", workflow_run: { ...run, payload: undefined } }, "main");
    while (this.#requested.length > 0) await this.#requested.shift()();
  }

  async #runJob(run, name, steps) {
    this.#permissions = run.workflow.permissions;
    const job = await checkOut(this.repo, run.commit);
    const shared = { api: this.#api, storage: this.#storage, temp: join(this.repo.scratch, "temp") };
    let result = { code: 0 };
    const { event, payload } = run;
    const files = (await job.git("ls-files")).split("\n");
    for (const { if: condition = "always()", uses, with: inputs } of steps) {
      const known = condition.replace(/hashFiles\('(.+?)'\)/, (_, path) => files.includes(path) ? "'hash'" : "''");
      if (!uses?.startsWith("acme/assay@") || !evaluate(known, { github: { event_name: event } })) continue;
      result = await runAction(job, { ...shared, run, event, payload, inputs, env: { GITHUB_JOB: name } });
      if (result.code !== 0) break;
    }
    return result;
  }
}
