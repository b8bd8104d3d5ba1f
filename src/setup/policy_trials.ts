// Compares policies by how many of the later-fixed commits each would have put before a person.

import type { Policy } from "../gate/mod.ts";
import type { Forecast } from "./past_commit.ts";

/** What one policy would have done with the replayed commits. */
export interface PolicyTrial {
  readonly review: Policy["review"];
  /** Null under review by levels, and for no limit. */
  readonly maxLines: number | null;
  /** Whether this is the policy that the rest of the report is by. */
  readonly isCurrent: boolean;
  /** How many commits would have waited for somebody whatever their tests show. */
  readonly waiting: number;
  /** How many of the later-fixed commits are among them. */
  readonly fixedWaiting: number;
  /** How many more of the later-fixed commits would have passed only if held. */
  readonly fixedIfHeld: number;
}

/** A commit, as both kinds of review see it. */
export interface Tried {
  readonly waitsByLevels: boolean;
  readonly evidence: Forecast;
  readonly isFixed: boolean;
}

const LIMITS = [10, 20, 40, 80, 160, Infinity];

/** Review by levels, and then review by evidence with a range of limits and with the policy's own. */
export function policyTrials(policy: Policy, commits: readonly Tried[]): PolicyTrial[] {
  const trial = (review: Policy["review"], limit: number, waits: (commit: Tried) => boolean): PolicyTrial => {
    const fixed = commits.filter(({ isFixed }) => isFixed);
    const ifHeld = (commit: Tried): boolean => review === "evidence" && !waits(commit) && commit.evidence.needsHolding;
    return {
      review,
      maxLines: limit === Infinity ? null : limit,
      isCurrent: review === policy.review && (review === "levels" || limit === policy.maxLines),
      waiting: commits.filter(waits).length,
      fixedWaiting: fixed.filter(waits).length,
      fixedIfHeld: fixed.filter(ifHeld).length,
    };
  };
  return [
    trial("levels", Infinity, ({ waitsByLevels }) => waitsByLevels),
    ...[...new Set([...LIMITS, policy.maxLines])].sort((a, b) => a - b).map((limit) =>
      trial("evidence", limit, ({ evidence }) => waitsAt(limit, evidence))
    ),
  ];
}

function waitsAt(limit: number, { look, addedLines }: Forecast): boolean {
  return addedLines > limit || look.some(({ reason }) => reason !== "size");
}
