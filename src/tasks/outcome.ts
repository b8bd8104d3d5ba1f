// One outcome from all that was seen of a task.

import { counted, listed } from "../host/mod.ts";
import type { Coverage } from "./reads/coverage.ts";

/** The outcomes, in the order in which they are tried. */
export const TASK_OUTCOMES = [
  "blocked_by_policy",
  "stopped_on_budget",
  "failed",
  "verification_failed",
  "awaiting_context",
  "awaiting_approval",
  "partial",
  "verified_complete",
  "complete_unverified",
] as const;
/** How a task stands. */
export type TaskOutcome = typeof TASK_OUTCOMES[number];

/** The ways in which a harness can say that a run ended. */
export const ENDINGS = ["finished", "partial", "failed", "budget", "blocked"] as const;
/** How the harness says that the run ended. */
export type Ending = typeof ENDINGS[number];

/** What a verifier found. `unsupported` means that nothing could look. */
export type ConditionStatus = "pass" | "fail" | "unsupported" | "not_applicable";

/** The result of one postcondition or forbidden outcome. A forbidden outcome passes when it is not so. */
export interface ConditionResult {
  readonly condition: string;
  readonly forbidden: boolean;
  readonly status: ConditionStatus;
  readonly detail: string;
  /** Whether the worker added it to the contract. It can then fail the task, but its passing verifies nothing. */
  readonly addedByWorker?: boolean;
}

/** All that the outcome rests on. */
export interface TaskEvidence {
  readonly ended: Ending;
  /** Why each of the run's calls that the effect rules stopped was stopped. */
  readonly refusals: readonly string[];
  readonly results: readonly ConditionResult[];
  readonly context: readonly Coverage[];
  readonly missingApprovals: readonly string[];
  readonly allowPartial: boolean;
}

/** The first outcome that applies, and why it does. */
export function decideOutcome(evidence: TaskEvidence): { outcome: TaskOutcome; reason: string } {
  const { ended, refusals, results, missingApprovals, allowPartial } = evidence;
  const named = (status: ConditionStatus): string[] =>
    results.filter((result) => result.status === status).map(({ condition }) => condition);
  const gap = evidence.context.find(({ complete }) => !complete)?.summary;
  // Avoiding every forbidden outcome does not show that any work was done.
  const passes = results.filter((one) => one.status === "pass" && !one.forbidden && !one.addedByWorker).length;
  const [failed, unsupported] = [named("fail"), named("unsupported")];

  const candidates: [TaskOutcome, reason: string | false | undefined][] = [
    ["blocked_by_policy", refusals[0] ?? (ended === "blocked" && "a policy stopped the run")],
    ["stopped_on_budget", ended === "budget" && "the run used up its budget"],
    ["failed", ended === "failed" && "the run failed"],
    ["failed", ended === "partial" && !allowPartial && "the run did only a part, which the contract does not allow"],
    ["verification_failed", failed.length > 0 && `failed: ${listed(failed)}`],
    ["awaiting_context", !allowPartial && gap],
    ["awaiting_approval", missingApprovals.length > 0 && `${listed(missingApprovals)} must approve`],
    ["partial", gap ?? (ended === "partial" && "the run did only a part")],
    ["verified_complete", passes > 0 && unsupported.length === 0 && `${counted(passes, "postcondition")} passed`],
    ["complete_unverified", unsupported.length > 0 && `not verified: ${listed(unsupported)}`],
  ];
  const [outcome, reason] = candidates.find(([, reason]) => reason) ?? ["complete_unverified"];
  return { outcome, reason: reason || "no postcondition was verified" };
}
