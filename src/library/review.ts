import { type ReviewOptions, type ReviewReport, reviewWith } from "../prove/commands/review.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/**
 * Judges one claim, or all that wait. A refused move on one claim throws; among the pending ones it is reported.
 *
 * @example
 * ```ts
 * import { prove, review } from "@assay/cli";
 *
 * await prove({ as: "agent" });
 * const { gate } = await review({ id: "pending", verdict: "accept", reason: "read the diff", as: "ada" });
 * console.log(gate.verdict); // pass
 * ```
 */
export async function review(options: ReviewOptions): Promise<ReviewReport> {
  return await reviewWith(options, SUPPLEMENTS);
}
