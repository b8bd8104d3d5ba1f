import type { Problem } from "../ledger/mod.ts";
import type { Remedy } from "./remedy.ts";
import type { GateState, Row } from "./report.ts";

/** The remedies that take nothing but somebody's word. */
const WORDS: readonly Remedy["kind"][] = [
  "approve",
  "approve-task",
  "approve-pull-request",
  "review",
  "review-pull-request",
  "settle-escalation",
];

/** Where the gate stands. */
export function stateOf(rows: readonly Row[], problems: readonly Problem[]): GateState {
  const open = rows.filter(({ status }) => status !== "ok");
  if (problems.length > 0 || !open.every(isWaiting)) return "fail";
  return open.length > 0 ? "waiting" : "pass";
}

/** Whether an open row lacks only somebody's word. An approval can stand in for a run, but that run is still missing. */
export function isWaiting({ predicate, status, remedy, needsApproval }: Row): boolean {
  if (remedy?.kind === "meet-contract") return false;
  if (remedy?.kind === "verify-task" && status === "unreviewed") return true;
  // The rows of an older Assay have no remedy.
  const asksForWord = remedy
    ? WORDS.includes(remedy.kind)
    : predicate === "human-approved" || status === "unreviewed" || status === "escalated";
  return asksForWord || (needsApproval === true && status !== "missing");
}
