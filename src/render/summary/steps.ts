// What to do next. An author who can spare a person the look is told how, before anybody is asked to approve.

import { type GateReport, isWaiting, type Look, type LookReason } from "../../gate/mod.ts";
import { listed } from "../../host/mod.ts";
import { nextStep } from "../gate.ts";
import { safe, type Style } from "../style.ts";

/** One step, and how it stands to the one before. */
export interface Step {
  readonly label: "next" | "or" | "then";
  readonly text: string;
}

const AUTHORS_WAYS: Partial<Record<LookReason, (addresses: string) => string>> = {
  unheld: (addresses) => `write the missing test for ${addresses}`,
  flagged: (addresses) => `remove what is flagged at ${addresses}`,
  size: () => "split the change",
};

/** The steps toward a pass. None if the gate passes. */
export function stepsOf(report: GateReport): Step[] {
  const next = nextStep(report);
  if (next === undefined) return [];
  const open = report.rows.filter(({ status }) => status !== "ok");
  const approval = open.find(({ predicate }) => predicate === "human-approved");
  const ways = [...Map.groupBy(report.look ?? [], ({ reason }) => reason)]
    .map(([reason, places]) => AUTHORS_WAYS[reason]?.(addressesOf(places)));
  const own = ways.filter((way) => way !== undefined);
  if (!approval?.fix || own.length === 0 || report.problems.length > 0 || !open.every(isWaiting)) {
    return [{ label: "next", text: next }];
  }
  const again = approval.remedy?.kind === "approve-pull-request" ? "and push" : "then assay prove";
  return [
    { label: "next", text: `${own.join(", ")}, ${again}` },
    { label: own.length === ways.length ? "or" : "then", text: approval.fix },
  ];
}

/** The closing lines in a terminal. */
export function stepLines(report: GateReport, style: Style): string[] {
  return stepsOf(report).map(({ label, text }) => `${style.bold(`${label}:`.padStart(5))} ${safe(text)}`);
}

function addressesOf(places: readonly Look[]): string {
  return listed(new Set(places.map(({ path, from }) => `${path}:${from}`)));
}
