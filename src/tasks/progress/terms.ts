// A contract as one list of things to look at.

import { type ChangeStatement, changeStatementOf } from "../../facts/mod.ts";
import { listed } from "../../host/mod.ts";
import { type Condition, type Contract, describeStatement } from "../contract.ts";
import { isSame } from "../lineage.ts";
import type { ConditionResult, ConditionStatus } from "../outcome.ts";
import { checkStatement } from "./whole_check.ts";

/** One postcondition, forbidden outcome or part of the context. */
export interface Term {
  /** Its place among the contract's terms. */
  readonly index: number;
  readonly part: "postconditions" | "forbidden" | "context";
  readonly condition: Condition;
  readonly text: string;
  readonly addedByWorker: boolean;
  /** Set if the ledger's runs decide it. */
  readonly ofRuns?: ChangeStatement;
}

/** What a look at one term found. A forbidden outcome passes when it is not so. */
export type TermResult = Pick<ConditionResult, "status" | "detail">;

const OPPOSITE: Readonly<Record<ConditionStatus, ConditionStatus>> = {
  pass: "fail",
  fail: "pass",
  unsupported: "unsupported",
  not_applicable: "not_applicable",
};

/** The terms of a contract. `agreed` is the contract without what its worker has added. */
export function termsOf(contract: Contract, agreed: Contract): Term[] {
  const conditionsIn = (of: Contract, part: Term["part"]): readonly Condition[] =>
    part === "context" ? of.context.map((each) => ({ kind: "coverage", of: each })) : of[part];
  return (["postconditions", "forbidden", "context"] as const)
    .flatMap((part) => conditionsIn(contract, part).map((condition) => ({ part, condition })))
    .map(({ part, condition }, index) => ({
      index,
      part,
      condition,
      text: textOf(condition, part),
      addedByWorker: !conditionsIn(agreed, part).some((other) => isSame(other, condition)),
      ofRuns: statementOfRuns(condition),
    }));
}

/** Whether somebody must look into files for a term, and sign what they saw. The gate judges the others itself. */
export function needsInspection({ condition, ofRuns }: Term): boolean {
  return !ofRuns && !["gate", "changed", "untouched", "manual"].includes(condition.kind);
}

/** A term's result, given whether its statement holds. */
export function resultOf({ part }: Term, holds: boolean | undefined, detail: string): TermResult {
  const status = holds === undefined ? "unsupported" : holds ? "pass" : "fail";
  return { status: part === "forbidden" ? OPPOSITE[status] : status, detail };
}

/** A result as a verification reports it. */
export function reported({ part, text, addedByWorker }: Term, { status, detail }: TermResult): ConditionResult {
  return { condition: text, forbidden: part === "forbidden", status, detail, ...addedByWorker && { addedByWorker } };
}

function statementOfRuns(condition: Condition): ChangeStatement | undefined {
  if (condition.kind === "check") return checkStatement(condition.name);
  return condition.kind === "fact" ? changeStatementOf(condition.claim) : undefined;
}

function textOf(condition: Condition, part: Term["part"]): string {
  const ofChange = condition.kind === "fact" && !condition.claim.note ? changeStatementOf(condition.claim) : undefined;
  const when = condition.when ? `, when ${listed(condition.when)} changes` : "";
  return `${part === "forbidden" ? "forbidden: " : ""}${ofChange?.text ?? describeStatement(condition)}${when}`;
}
