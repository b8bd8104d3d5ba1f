// GET /repos/{owner}/{repo}/pulls/{number}/reviews, and /actions/runs for the pull request's branch. After a rebase or
// "Update branch", GitHub can move an approval's `commit_id` to the new head. A run's `head_sha` never moves.

import * as v from "../host/libraries/valibot.ts";
import { isRecord } from "../host/mod.ts";
import { oneOf } from "../host/parsing/mod.ts";
import { commitId, instant, readItem } from "./answer.ts";
import { type ForgeReview, loginKey } from "./review.ts";

/** From the mildest to the strictest. A dismissed review keeps its place in the list, under a new state. */
const STATES = ["PENDING", "COMMENTED", "APPROVED", "DISMISSED", "CHANGES_REQUESTED"] as const;

const VERDICTS: Partial<Record<typeof STATES[number], ForgeReview["verdict"]>> = {
  APPROVED: "approved",
  DISMISSED: "dismissed",
  CHANGES_REQUESTED: "objected",
};

/** Stands in for every deleted account, where the user is not simply null. */
const DELETED = "ghost";

const reviewSchema = v.object({
  user: v.nullable(v.object({ login: v.string(), type: v.optional(v.string()) })),
  // Webhooks write the states in lower case.
  state: v.pipe(v.string(), v.toUpperCase(), oneOf(STATES)),
  commit_id: v.nullish(commitId),
  submitted_at: v.nullish(instant),
});

const runsSchema = v.object({
  workflow_runs: v.array(v.object({
    event: v.string(),
    head_sha: commitId,
    created_at: instant,
    actor: v.nullish(v.object({ login: v.string() })),
  })),
});

type Run = v.InferOutput<typeof runsSchema>["workflow_runs"][number];

/** How many milliseconds after a review GitHub may take to start its run. */
const LONGEST_DELAY = 5 * 60_000;

/** The verdicts among GitHub's reviews, oldest first. */
export function githubReviews(items: readonly unknown[], source: string): ForgeReview[] {
  const pagesOfRuns = items.filter(listsRuns);
  const runs = pagesOfRuns.flatMap((page) => readItem(runsSchema, page, `${source}, runs`).workflow_runs)
    .sort((a, b) => a.created_at - b.created_at);
  const reviews = items.filter((item) => !listsRuns(item))
    .map((item, index) => readItem(reviewSchema, item, `${source}, review ${index + 1}`))
    .filter(({ state }) => state in VERDICTS);
  // The list is in order already, but its pages may not be. Ids tell when a review was begun, not when it was given.
  if (reviews.every(({ submitted_at }) => submitted_at)) {
    reviews.sort((a, b) => a.submitted_at! - b.submitted_at! || STATES.indexOf(a.state) - STATES.indexOf(b.state));
  }
  return reviews.flatMap(({ user, state, commit_id, submitted_at }) => {
    if (!user || user.login === DELETED) return [];
    const bot = user.type === "Bot" || user.login.endsWith("[bot]");
    const said = { login: user.login, verdict: VERDICTS[state]!, commit: commit_id ?? undefined, bot };
    if (pagesOfRuns.length === 0) return [said];
    const head = submitted_at ? headAt(submitted_at, user.login, runs) : undefined;
    return [{ ...said, commit: head && said.commit, head }];
  });
}

function listsRuns(item: unknown): boolean {
  return isRecord(item) && "workflow_runs" in item;
}

/** The head when somebody gave a review: that of the run which it started, or else of a last push that came before it. */
function headAt(time: number, login: string, runs: readonly Run[]): string | undefined {
  const started = runs.find(({ event, actor, created_at }) =>
    event === "pull_request_review" && actor && loginKey(actor.login) === loginKey(login) &&
    created_at >= time && created_at <= time + LONGEST_DELAY
  );
  if (started) return started.head_sha;
  const lastPush = runs.findLast(({ event }) => event === "pull_request");
  return lastPush && lastPush.created_at < time ? lastPush.head_sha : undefined;
}
