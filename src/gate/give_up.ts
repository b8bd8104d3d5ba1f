// A give-up is an agent's record that it could not finish. It keeps the gate shut until the change is edited, or a
// person approves it.

import { isRecord } from "../host/mod.ts";
import type { RecordBody } from "../ledger/mod.ts";
import type { Situation } from "./case.ts";
import type { Conclusion } from "./report.ts";

const KIND = "give-up";

/** A give-up on this branch. */
export interface GiveUp {
  /** Who gave up, and why. */
  readonly reason: string;
  /** Whether the change is still as it was then. */
  readonly stands: boolean;
  /** The ids of the approvals that were there already, and so were given without knowing of it. */
  readonly approvals: readonly unknown[];
}

/** The record of giving up on the change as it is now. */
export function giveUpRecord({ change, ledger }: Situation, reason: string): RecordBody {
  const approvals = ledger.histories.values().map(({ claim }) => claim)
    .filter(({ predicate, id }) => predicate === "human-approved" && !ledger.isMerged(id)).map(({ id }) => id);
  return { type: "record", kind: KIND, data: { reason, change: change.diffHash(), approvals: [...approvals] } };
}

/** The give-ups that have not been merged, oldest first. */
export function giveUpsIn({ change, ledger }: Situation): GiveUp[] {
  return ledger.records(KIND).filter(({ id }) => !ledger.isMerged(id)).map(({ by, data }) => {
    const { reason, change: diff, approvals }: Record<string, unknown> = isRecord(data) ? data : {};
    return {
      reason: `${by.name} gave up: ${typeof reason === "string" ? reason : "no reason was given"}`,
      stands: diff === change.diffHash(),
      approvals: Array.isArray(approvals) ? approvals : [],
    };
  });
}

/** What a give-up makes of a module's approval: it counts only if it came afterwards. */
export function approvalAfter({ reason, approvals }: GiveUp, approval: Conclusion): Conclusion {
  if (approval.status === "ok" && !approvals.includes(approval.claim)) return approval;
  const remedy = approval.remedy ?? { kind: "approve" };
  return { status: "escalated", claim: null, cause: { kind: "gave-up", detail: reason }, remedy, needsApproval: true };
}
