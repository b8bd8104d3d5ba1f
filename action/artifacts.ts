// Names artifacts, and finds the runs that hold them. Any run can give an artifact any name, so a name shows nothing:
// a baseline is trusted only for the run that made it. It is never kept in the cache, where a pull request's own entry
// would come before the base's (compare CVE-2025-36852).

import { askGit } from "../src/host/git/git.ts";
import type { Repository } from "../src/host/git/repository.ts";
import { request, variable } from "./github.ts";
import type { PullRequest } from "./pull_request.ts";

interface Run {
  readonly event: string;
  readonly created_at: string;
}

interface Origin {
  readonly id: number;
  readonly head_repository_id: number;
  readonly head_branch: string;
  readonly head_sha: string;
}

interface Artifact {
  readonly expired: boolean;
  readonly created_at: string;
  readonly workflow_run: Origin | null;
}

/** The events whose runs hold nothing but a branch's own code. */
export const BASELINE_EVENTS: readonly string[] = ["push", "schedule"];

/** How many commits old a baseline may be. */
const MAX_AGE = 500;

/** The name of a project's baseline on this platform. */
export function baselineName(repo: Repository): string {
  return nameOf("assay-baseline", repo.prefix, variable("RUNNER_OS"), variable("RUNNER_ARCH"));
}

/** What the names of all of a pull request's entries start with. */
export function entriesPrefix(repo: Repository, pull: PullRequest): string {
  return `${nameOf("assay-entries", repo.prefix, String(pull.number))}+`;
}

/** The name of this job's entries, which is the same in each run and differs from every other job's. */
export function entriesName(repo: Repository, pull: PullRequest): string {
  const parts = ["GITHUB_JOB", "ASSAY_JOB_INDEX", "RUNNER_OS", "ASSAY_SHARD"].map((name) => Deno.env.get(name) ?? "");
  return entriesPrefix(repo, pull) + nameOf(...parts);
}

/** The run of the base branch that has the baseline nearest to where the checked-out commit left it. */
export async function baselineRun(
  repo: Repository,
  { base }: PullRequest,
  branch: string,
): Promise<number | undefined> {
  const fork = (await askGit(repo, ["merge-base", "HEAD", branch]))?.trim();
  const history = fork && await askGit(repo, ["rev-list", "--first-parent", `--max-count=${MAX_AGE}`, fork]);
  // The baseline decides how tests are dealt out, so every shard must take the same one, whenever it starts.
  const ownRun = Deno.env.get("ASSAY_SHARD")
    ? await request<Run>(`actions/runs/${variable("GITHUB_RUN_ID")}`)
    : undefined;
  const onBase = await runsWith(baselineName(repo), base, ownRun?.created_at);
  // A tag can have the branch's name, so the commit must be the branch's too.
  for (const commit of history?.split("\n") ?? []) {
    for (const { id } of onBase.filter(({ head_sha }) => head_sha === commit)) {
      // pull_request_target and workflow_run have the base's branch and commit, and may act on a stranger's input.
      if (BASELINE_EVENTS.includes((await request<Run>(`actions/runs/${id}`)).event)) return id;
    }
  }
}

/** The run in which this job last left entries for the pull request. */
export async function earlierRun(repo: Repository, pull: PullRequest): Promise<number | undefined> {
  return (await runsWith(entriesName(repo, pull), pull.head))[0]?.id;
}

/** The runs of a branch that have an artifact, or had it `before` some time. The latest is first. */
async function runsWith(name: string, { ref, repo }: PullRequest["head"], before?: string): Promise<Origin[]> {
  const query = new URLSearchParams({ name, per_page: "100" });
  const { artifacts } = await request<{ artifacts: Artifact[] }>(`actions/artifacts?${query}`);
  return artifacts.sort((a, b) => b.created_at.localeCompare(a.created_at))
    .flatMap(({ expired, created_at, workflow_run }) =>
      expired || before && created_at >= before ? [] : workflow_run ?? []
    )
    .filter(({ head_branch, head_repository_id }) => head_branch === ref && head_repository_id === repo?.id);
}

/** Joins words with only such characters as are plain in an artifact's name, a pattern and a cache's key. */
function nameOf(...words: readonly string[]): string {
  return words.filter(Boolean).join("-").replace(/[^\w-]/g, (character) => `.${character.charCodeAt(0).toString(16)}`);
}
