// A contract as one list of things to look at.

import { type ChangeStatement, changeStatementOf, type FactClaim } from "../../facts/mod.ts";
import { listed } from "../../host/mod.ts";
import { type Condition, type Contract, describeStatement, type Expectation, type Statement } from "../contract.ts";
import { isSame } from "../lineage.ts";
import type { ConditionResult, ConditionStatus } from "../outcome.ts";
import { checkStatement } from "./whole_check.ts";

/** One postcondition, forbidden outcome or part of the context. */
export interface Term {
  /** Its place among the contract's terms. */
  readonly index: number;
  readonly part: "postconditions" | "forbidden" | "context";
  readonly condition: Condition;
  /** What a verification calls it. */
  readonly name: string;
  /** All that its worker needs to know of it. */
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
      name: `${part === "forbidden" ? "forbidden: " : ""}${describeStatement(condition)}`,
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
export function reported({ part, name, addedByWorker }: Term, { status, detail }: TermResult): ConditionResult {
  return { condition: name, forbidden: part === "forbidden", status, detail, ...addedByWorker && { addedByWorker } };
}

function statementOfRuns(condition: Condition): ChangeStatement | undefined {
  if (condition.kind === "check") return checkStatement(condition.name);
  return condition.kind === "fact" ? changeStatementOf(condition.claim) : undefined;
}

function textOf(condition: Condition, part: Term["part"]): string {
  const when = condition.when ? `, when ${listed(condition.when)} changes` : "";
  if (part !== "forbidden") return statementText(condition) + when;
  if (condition.kind === "changed") return statementText({ ...condition, kind: "untouched" }) + when;
  return `forbidden: ${statementText(condition)}${when}`;
}

function statementText(statement: Statement): string {
  switch (statement.kind) {
    case "fact":
      return statement.claim.note ?? changeStatementOf(statement.claim)?.text ?? claimText(statement.claim);
    case "check":
      return checkStatement(statement.name).text;
    case "gate":
      return "the gate passes";
    case "coverage":
      return `the worker has read ${readingText(statement.of)}`;
    case "untouched":
      return `nothing changes in ${statement.paths.join(", ")}`;
    case "changed":
      return `something changes in ${statement.paths.join(", ")}`;
    case "figures":
      return `each figure in ${statement.path} comes from ${statement.sources.join(", ")}`;
    default:
      return describeStatement(statement);
  }
}

function claimText({ kind, path, id: _id, depends_on: _premises, ...parameters }: FactClaim): string {
  const given = Object.entries(parameters).map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(", ");
  return [kind, path].filter(Boolean).join(" ") + (given && `: ${given}`);
}

function readingText(of: Expectation): string {
  if (of.kind === "files") return of.paths.join(", ");
  if (of.kind !== "series") return of.kind === "cone" ? `the cone of ${of.module}` : "the changed files";
  const range = of.request ?? [of.from && `from ${of.from}`, of.to && `to ${of.to}`].filter(Boolean).join(" ");
  return `the series in ${of.folder}${range && ` (${range})`}`;
}
