// Whether the gate's steps hold somebody back. Only their own do: reviews and approvals are never among them.

import { inheritedName } from "../../../gate/io/harness.ts";
import type { SignerOptions } from "../../../gate/io/mod.ts";
import { canTake } from "../../../gate/addressee.ts";
import type { GateReport, NextStep } from "../../../gate/mod.ts";
import { defaultHome, findKey } from "../../../ledger/io/keyring.ts";
import type { Identity } from "../../../ledger/mod.ts";
import type { HookOutcome } from "../../hooks/outcome.ts";

/** Where a change stands. */
export interface Standing extends Pick<GateReport, "verdict" | "rows"> {
  readonly steps: readonly NextStep[];
  /** Who gave up on the change as it is now, and why. */
  readonly giveUp?: string;
  readonly roster: readonly (readonly [name: string, Identity])[];
}

/** Holds back whoever owes evidence and can give it here. An agent is never sent to use a person's key. */
export async function holdIfLeftToDo(
  { verdict, giveUp, rows, steps, roster }: Standing,
  options: SignerOptions,
  who: "agent" | "anybody",
): Promise<HookOutcome> {
  if (verdict === "pass") return { kind: "nothing" };
  if (giveUp) return { kind: "notice", message: `the gate stays shut, since ${giveUp}` };

  const names = await attestorsHere(roster, options, who === "anybody");
  if (names.length === 0) return { kind: "notice", message: "the gate is shut, and no key here makes evidence" };
  const addressee = { names, reviews: false };
  // A push is how a person is asked to look at places.
  const left = who === "agent" ? steps : steps.filter((step) => canTake(addressee, step) && step.places.length === 0);
  const own = left.filter((step) => canTake(addressee, step));
  if (own.length === 0) return { kind: "notice", message: "the gate now waits for others: see `assay gate`" };
  const owed = rows.filter(({ remedy, clearedBy }) => remedy && canTake(addressee, { action: remedy, by: clearedBy! }));
  return {
    kind: "hold",
    debts: { rows: owed, problems: own.flatMap(({ problems }) => problems), steps: left, addressee },
  };
}

/** The identities that could prove here. One that only reviews owes nothing for somebody else's change. */
async function attestorsHere(
  roster: Standing["roster"],
  { as, home }: SignerOptions,
  humans: boolean,
): Promise<string[]> {
  const named = as ?? (humans ? Deno.env.get("ASSAY_AS") || undefined : inheritedName(new Map(roster)));
  const names: string[] = [];
  for (const [name, { key, roles }] of roster) {
    const isMeant = named === undefined ? humans || !roles.includes("human") : name === named;
    if (isMeant && roles.some((role) => role !== "reviewer") && key && await findKey(home ?? defaultHome(), key)) {
      names.push(name);
    }
  }
  return names;
}
