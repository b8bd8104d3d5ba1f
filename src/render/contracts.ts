// A contract beside the gate's decision, whatever the medium.

import type { ConditionState, ContractState } from "../gate/mod.ts";
import { counted } from "../host/mod.ts";
import { type Cell, paragraphs, safe, type Style, table } from "./style.ts";

/** "2 of 3 conditions met, 1 broken" */
export function tallyOfConditions(conditions: readonly ConditionState[]): string {
  const count = (wanted: ConditionState["state"]): number => conditions.filter(({ state }) => state === wanted).length;
  const broken = count("broken") > 0 ? `, ${count("broken")} broken` : "";
  return `${count("met")} of ${counted(conditions.length, "condition")} met${broken}`;
}

/** Each contract in a terminal: its goal, and then a line for each condition. */
export function contractLines(contracts: readonly ContractState[], style: Style): string {
  return paragraphs(...contracts.map(({ name, worker, goal, conditions }) => [
    `${style.bold(safe(`Contract ${name}, for ${worker}:`))} ${safe(goal)}`,
    ...conditionLines(conditions, style),
  ]));
}

/** A line for each condition, with its state and, unless it is met, what was seen. */
export function conditionLines(conditions: readonly ConditionState[], style: Style): string[] {
  const paints = { met: style.good, open: style.warn, broken: style.bad };
  return table(
    conditions.map((
      { text, state, detail },
    ): Cell[] => [[state, paints[state]], detail && state !== "met" ? `${text} (${detail})` : text]),
  );
}
