// GET /repos/{owner}/{repo}/pulls/{number}/reviews

import * as v from "../host/libraries/valibot.ts";
import { oneOf } from "../host/parsing/mod.ts";
import { commitId, instant, readItem } from "./answer.ts";
import type { ForgeReview } from "./review.ts";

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

/** The verdicts among GitHub's reviews, oldest first. */
export function githubReviews(items: readonly unknown[], source: string): ForgeReview[] {
  const reviews = items.map((item, index) => readItem(reviewSchema, item, `${source}, review ${index + 1}`))
    .filter(({ state }) => state in VERDICTS);
  // The list is in order already, but its pages may not be. Ids tell when a review was begun, not when it was given.
  if (reviews.every(({ submitted_at }) => submitted_at)) {
    reviews.sort((a, b) => a.submitted_at! - b.submitted_at! || STATES.indexOf(a.state) - STATES.indexOf(b.state));
  }
  return reviews.flatMap(({ user, state, commit_id }) => {
    if (!user || user.login === DELETED) return [];
    const bot = user.type === "Bot" || user.login.endsWith("[bot]");
    return [{ login: user.login, verdict: VERDICTS[state]!, commit: commit_id ?? undefined, bot }];
  });
}
