// An agent does what it is told. So it is told no command that takes another's key, least of all a person's.

import type { Identity } from "../ledger/mod.ts";
import { fixText, type Party, partyFor, type Remedy } from "./remedy.ts";
import type { Addressee, GateReport, NextStep } from "./report.ts";

/** The agent of that name or, with no name, any of the roster's doers. A person's name is never among its own. */
export function addresseeIn(roster: Iterable<readonly [string, Identity]>, name?: string): Addressee {
  const own = [...roster].filter(([each, { roles }]) =>
    !roles.includes("human") && (name === undefined ? roles.includes("doer") : each === name)
  );
  const reviews = name !== undefined && own.some(([, { roles }]) => roles.includes("reviewer"));
  return { names: own.map(([each]) => each), reviews };
}

/** Whether an agent can take a step with its own key. */
export function canTake({ names, reviews }: Addressee, { action, by }: Pick<NextStep, "action" | "by">): boolean {
  if (action.kind === "respond") return names.includes(action.author);
  return by === "author" || (by === "reviewer" && reviews);
}

/** A remedy as it is told to an agent. */
export function fixFor(agent: Addressee, remedy: Remedy): string {
  const by = partyFor(remedy);
  return canTake(agent, { action: remedy, by }) ? fixText(remedy) : LEFT_TO[by];
}

/** The report as an agent gets it. Only its `fix`es change, so programs still find each `remedy`. */
export function addressedTo<Report extends GateReport>(addressee: Addressee, report: Report): Report {
  const rows = report.rows.map((row) => row.remedy ? { ...row, fix: fixFor(addressee, row.remedy) } : row);
  return { ...report, rows, addressee };
}

const LEFT_TO: Readonly<Record<Party, string>> = {
  author: "leave it to the claim's author",
  runner: "leave it to CI",
  reviewer: "leave it to CI or a reviewer",
  person: "stop, and tell a person",
};
