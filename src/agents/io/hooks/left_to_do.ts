// The part of a shut gate that whoever made the change can open alone. Reviews and approvals are never among it.

import type { SignerOptions } from "../../../gate/io/mod.ts";
import type { GateReport, Row } from "../../../gate/mod.ts";
import { defaultHome, findKey } from "../../../ledger/io/keyring.ts";
import type { Identity } from "../../../ledger/mod.ts";
import type { HookOutcome, LeftToDo } from "../../hooks/outcome.ts";

/** Where a change stands. */
export interface Standing extends LeftToDo, Pick<GateReport, "verdict"> {
  /** Who gave up on the change as it is now, and why. */
  readonly giveUp?: string;
  readonly roster: readonly (readonly [name: string, Identity])[];
}

/** Holds back whoever owes evidence and can give it here. An agent is never sent to use a person's key. */
export async function holdIfLeftToDo(
  { verdict, giveUp, rows, problems, roster }: Standing,
  options: SignerOptions,
  who: "agent" | "anybody",
): Promise<HookOutcome> {
  if (verdict === "pass") return { kind: "nothing" };
  if (giveUp) return { kind: "notice", message: `the gate stays shut, since ${giveUp}` };

  const names = await attestorsHere(roster, options, who === "anybody");
  if (names.length === 0) return { kind: "notice", message: "the gate is shut, and no key here makes evidence" };
  const left = { rows: rows.filter((row) => isOwnToClear(row, names)), problems };
  if (left.rows.length + left.problems.length > 0) return { kind: "hold", debts: left };
  return { kind: "notice", message: "the gate now waits for others: see `assay gate`" };
}

/** The identities that could prove here. One that only reviews owes nothing for somebody else's change. */
async function attestorsHere(
  roster: Standing["roster"],
  { as, home }: SignerOptions,
  humans: boolean,
): Promise<string[]> {
  const named = as ?? (Deno.env.get("ASSAY_AS") || undefined);
  const names: string[] = [];
  for (const [name, { key, roles }] of roster) {
    const isMeant = named === undefined ? humans || !roles.includes("human") : name === named;
    if (isMeant && roles.some((role) => role !== "reviewer") && key && await findKey(home ?? defaultHome(), key)) {
      names.push(name);
    }
  }
  return names;
}

function isOwnToClear({ remedy, clearedBy }: Row, names: readonly string[]): boolean {
  return clearedBy === "author" && (remedy?.kind !== "respond" || names.includes(remedy.author));
}
