// A GitLab with one merge request to `main`. It runs the scripts of the jobs that `init` writes.

import { gitlabJob } from "../../../src/forge/gitlab_job.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT } from "../../support/temp_repo.ts";
import { checkOut, mockApi, TOKEN, tool } from "./support.ts";

export const CLI = join(PROJECT, "cli.ts");

const API = "GET /projects/3";
const REQUEST = `${API}/merge_requests/7`;
const DEFINITIONS = parseYaml(gitlabJob({ source: CLI, branch: "main", folder: "." })[".gitlab/assay.yml"]);

/** Whether a list of rules lets a job or a pipeline run. */
export function firstMatch(rules, variables) {
  const holds = (condition = "true") =>
    new Function(`return ${condition.replace(/\$(\w+)/g, (_, name) => JSON.stringify(variables[name] ?? ""))}`)();
  const rule = rules.find((each) => holds(each.if));
  return rule !== undefined && rule.when !== "never";
}

function definitionOf(name: string) {
  const own = DEFINITIONS[name];
  return { ...own.extends && definitionOf(own.extends), ...own };
}

export class MockGitLab {
  readonly said = { approvals: [], versions: [], reviewers: [], notes: [] };

  #pipelines = [];
  #jobs = 0;
  #routes = {
    [REQUEST]: { iid: 7, author: { username: "visitor" } },
    [`${REQUEST}/approvals`]: () => ({ approved: true, approved_by: this.said.approvals }),
    [`${REQUEST}/versions`]: () => this.said.versions,
    [`${REQUEST}/reviewers`]: () => this.said.reviewers,
    [`${REQUEST}/notes`]: () => this.said.notes,
    [`${REQUEST}/pipelines`]: () => this.#pipelines.filter(({ source }) => source === "merge_request_event"),
    [`${API}/pipelines`]: (query) =>
      this.#pipelines.filter(({ ref, source }) => ref === query.get("ref") && source === query.get("source")),
  };
  #api = mockApi(this.#routes);

  constructor(private readonly repo) {}

  /** Runs the jobs whose rules match, and returns them. A push or a schedule is of `main`. */
  async startPipeline(source: "push" | "schedule" | "merge_request_event", sha: string, env = {}) {
    const variables = {
      CI_PIPELINE_SOURCE: source,
      CI_COMMIT_SHA: sha,
      ...source !== "merge_request_event" ? { CI_COMMIT_BRANCH: "main" } : {
        CI_MERGE_REQUEST_EVENT_TYPE: "detached",
        CI_MERGE_REQUEST_IID: "7",
        CI_MERGE_REQUEST_PROJECT_ID: "3",
        CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      },
      ...env,
    };
    const ref = variables.CI_COMMIT_BRANCH ?? "refs/merge-requests/7/head";
    const pipeline = { id: this.#pipelines.length + 1, project_id: 3, source, ref, sha, variables, jobs: [] };
    this.#pipelines.unshift(pipeline);
    this.#routes[`${API}/pipelines/${pipeline.id}/jobs`] = (query) =>
      pipeline.jobs.filter(({ retried }) => !retried || query.get("include_retried") === "true");
    for (const name of Object.keys(DEFINITIONS).filter((name) => name.startsWith("assay"))) {
      if (firstMatch(definitionOf(name).rules, variables)) await this.retry(name);
    }
    return pipeline.jobs;
  }

  /** Runs a job of the latest pipeline. */
  async retry(name: string) {
    const [{ jobs, sha, variables }] = this.#pipelines;
    const definition = definitionOf(name);
    for (const earlier of jobs) earlier.retried ||= earlier.name === name;
    const job = { id: ++this.#jobs, name };
    jobs.push(job);

    const checkout = await checkOut(this.repo, sha);
    for (const { retried, name, zip } of jobs) {
      if (zip && !retried && definition.needs.includes(name)) await checkout.run([tool("unzip"), "-q", zip]);
    }
    const { code, stdout, stderr } = await checkout.run(["sh", "-ec", definition.script.join("\n")], {
      env: {
        ...definition.variables,
        PATH: `${tool("")}:${Deno.env.get("PATH")}`,
        TMPDIR: checkout.scratch,
        ASSAY_GITLAB_TOKEN: TOKEN,
        CI: "true",
        CI_API_V4_URL: this.#api.url,
        CI_JOB_TOKEN: TOKEN,
        CI_PROJECT_DIR: checkout.root,
        ...variables,
      },
    });
    assert.equal(await checkout.git("status", "--porcelain", "--", ":!.assay*"), "");

    const zip = join(checkout.scratch, "artifacts.zip");
    const paths = definition.artifacts?.paths.map((path) => path.replace("$CI_COMMIT_SHA", sha));
    const isKept = paths && (code === 0 || definition.artifacts.when === "always");
    if (isKept && (await checkout.run([tool("zip"), "-qr", zip, ...paths])).code === 0) {
      Object.assign(job, { zip, artifacts_file: { filename: "artifacts.zip" } });
      this.#routes[`${API}/jobs/${job.id}/artifacts`] = () => new Response(Deno.readFileSync(zip));
    }
    return Object.assign(job, { code, log: stdout + stderr });
  }

  [Symbol.asyncDispose]() {
    return this.#api[Symbol.asyncDispose]();
  }
}
