import type { Problem } from "../ledger/mod.ts";
import type { Remedy } from "./remedy.ts";
import type { GateState, Row } from "./report.ts";

/** The remedies that take nothing but somebody's word. */
const WORDS: readonly Remedy["kind"][] = ["approve", "review", "settle-escalation"];

/** Where the gate stands. An approval can stand in for a run that was never made, but that run is still missing. */
export function stateOf(rows: readonly Row[], problems: readonly Problem[]): GateState {
  const open = rows.filter(({ status }) => status !== "ok");
  const waits = ({ remedy, needsApproval, status }: Row): boolean =>
    (remedy !== undefined && WORDS.includes(remedy.kind)) || (needsApproval === true && status !== "missing");
  if (problems.length > 0 || !open.every(waits)) return "fail";
  return open.length > 0 ? "waiting" : "pass";
}
