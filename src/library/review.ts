import { type ReviewOptions, type ReviewReport, reviewWith } from "../prove/commands/review.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/** Judges one claim, or all that wait. A refused move on one claim throws; among the pending ones it is reported. */
export async function review(options: ReviewOptions): Promise<ReviewReport> {
  return await reviewWith(options, SUPPLEMENTS);
}
