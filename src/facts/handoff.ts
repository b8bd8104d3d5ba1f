import type { Note, RecordedFact } from "./recorded.ts";

/** What the next agent may rely on, and what it may not. Each list has the newest first. */
export interface HandoffContent {
  /** Verified or observed, and fresh. */
  readonly facts: readonly RecordedFact[];
  /** Refuted, invalidated or inconclusive, and fresh: not to be assumed. */
  readonly constraints: readonly RecordedFact[];
  /** Judged on inputs that have changed since. */
  readonly stale: readonly RecordedFact[];
  readonly notes: readonly Note[];
}

/** Sorts recorded facts by what can be done with them. Notes come oldest first, as the ledger gives them. */
export function handoffContent(recorded: readonly RecordedFact[], notes: readonly Note[]): HandoffContent {
  // A claim about data that it supplied itself says nothing of the project, and nor does one that read nothing.
  const ofProject = recorded.filter(({ claim, unanswered }) => claim.data === undefined && !unanswered);
  const fresh = ofProject.filter((fact) => fact.fresh);
  const holds = ({ verdict }: RecordedFact): boolean => verdict === "VERIFIED" || verdict === "OBSERVED";
  return {
    facts: fresh.filter(holds),
    constraints: fresh.filter((fact) => !holds(fact)),
    stale: ofProject.filter((fact) => !fact.fresh),
    notes: notes.toReversed(),
  };
}
