import { githubReviews } from "../src/forge/github.ts";
import { resolveCommit } from "../src/host/git/refs.ts";
import type { Repository } from "../src/host/git/repository.ts";
import { fetchFromOrigin } from "./fetch.ts";
import { annotate, everyPage, NotPermitted, variable } from "./github.ts";
import { isFromOutside, type PullRequest } from "./pull_request.ts";

interface Run {
  readonly head_repository: { readonly id: number } | null;
}

const HELD_REVIEWS = "GitHub may hold the workflow that a review of this pull request starts. If this check does not " +
  'run again after a review, whether it approves or asks for changes, press "Approve and run" or re-run this job.';

const MOVED_APPROVALS = "GitHub can move an approval to a later commit. To see through that, give this job the " +
  "permission `actions: read`.";

/** Saves what was said of a pull request, fetches the commits that were approved, and returns the file. */
export async function saveReviews(repo: Repository, pull: PullRequest): Promise<string> {
  if (isFromOutside(pull)) annotate("notice", "reviews of a fork", HELD_REVIEWS);
  const reviews = await everyPage(`pulls/${pull.number}/reviews`);
  const answers = approvedCommits(reviews).size > 0 ? [...reviews, ...await runsOf(pull)] : reviews;

  // A rebase or a squashing queue leaves the approved commit on no branch. If it cannot be had, the gate says so.
  for (const commit of approvedCommits(answers)) {
    if (await resolveCommit(repo, commit) === undefined) await fetchFromOrigin(repo, [commit]);
  }

  const file = await Deno.makeTempFile({ dir: variable("RUNNER_TEMP"), prefix: "assay-reviews-" });
  await Deno.writeTextFile(file, JSON.stringify(answers));
  return file;
}

function approvedCommits(answers: readonly unknown[]): Set<string> {
  const approvals = githubReviews(answers, "GitHub's answer").filter(({ verdict }) => verdict === "approved");
  return new Set(approvals.flatMap(({ commit, head }) => [commit, head].filter((id) => id !== undefined)));
}

/** The runs of the pull request's branch, as one page. There is none if the workflow may not read them. */
async function runsOf({ head, created_at }: PullRequest): Promise<unknown[]> {
  const query = new URLSearchParams({ branch: head.ref, created: `>=${created_at}` });
  try {
    const runs = await everyPage<Run>(`actions/runs?${query}`, "workflow_runs");
    // Other forks have branches of the same name.
    return [{ workflow_runs: runs.filter(({ head_repository }) => head_repository?.id === head.repo?.id) }];
  } catch (error) {
    if (!(error instanceof NotPermitted)) throw error;
    annotate("warning", "approvals", MOVED_APPROVALS);
    return [];
  }
}
