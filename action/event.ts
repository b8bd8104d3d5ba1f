// The payloads that start a workflow.

import { complainAbout, conform } from "../src/host/parsing/document.ts";
import { AssayError } from "../src/host/error.ts";
import * as v from "../src/host/libraries/valibot.ts";
import { commitId } from "../src/forge/answer.ts";

/** The pull request that a run is about. */
export interface Occasion {
  readonly number: number;
  /** In a merge queue, the commit that this entry was put on: the base branch with the entries that are ahead. */
  readonly queuedOn?: string;
}

const QUEUE_REF = /^refs\/heads\/gh-readonly-queue\/.+\/pr-(\d+)-([0-9a-f]{40,64})$/;

const pullRequest = v.object({ pull_request: v.object({ number: v.pipe(v.number(), v.integer()) }) });
const mergeGroup = v.object({
  merge_group: v.object({
    head_ref: v.pipe(v.string(), v.regex(QUEUE_REF, "this names no pull request\nrun it from GitHub's merge queue")),
    base_sha: v.optional(commitId),
  }),
});
const workflowRun = v.object({ workflow_run: v.object({ head_sha: commitId }) });

/** Finds the pull request of an event, and refuses the events in which its code must not run. */
export function occasionOf(event: string, payload: unknown): Occasion {
  const complain = complainAbout(`the ${event} event`);
  if (event === "pull_request" || event === "pull_request_review") {
    return { number: conform(pullRequest, payload, complain).pull_request.number };
  }
  if (event === "merge_group") {
    // The name of the queue's branch is all that tells which pull request it holds.
    const { head_ref, base_sha } = conform(mergeGroup, payload, complain).merge_group;
    const [, number, parent] = QUEUE_REF.exec(head_ref)!;
    return { number: Number(number), queuedOn: base_sha ?? parent };
  }
  throw new AssayError(
    event === "pull_request_target"
      ? "On pull_request_target, a fork's code would run with this repository's secrets"
      : `The ${event} event is not about a pull request`,
    "run this on pull_request and merge_group",
  );
}

/** The commit that a review was of, from the end of the workflow that the review started. */
export function reviewedCommit(event: string, payload: unknown): string {
  if (event !== "workflow_run") {
    throw new AssayError(`Nothing can be run again from the ${event} event`, "run this on workflow_run");
  }
  return conform(workflowRun, payload, complainAbout(`the ${event} event`)).workflow_run.head_sha;
}
