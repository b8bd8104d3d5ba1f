// What a task must do to be done, as declared before the work.

import type { FactClaim } from "../facts/mod.ts";
import type { DecimalMark } from "./documents/amount.ts";
import type { AdmissionPolicy } from "./reads/admission.ts";
import type { Question } from "./reads/request.ts";

/** A series of dated or numbered files in a folder. */
export interface SeriesExpectation extends Question {
  readonly kind: "series";
  readonly folder: string;
  /** Globs, from the folder, of the files to consider. */
  readonly match?: readonly string[];
}

/** A set of files that must be read. */
export type Expectation =
  | SeriesExpectation
  | { readonly kind: "files"; readonly paths: readonly string[] }
  | { readonly kind: "cone"; readonly module: string }
  | { readonly kind: "change" };

/** A statement about the world that a verifier can look at. `manual` is one for which there is no verifier. */
export type Statement =
  | { readonly kind: "fact"; readonly claim: FactClaim }
  | { readonly kind: "check"; readonly name: string }
  | { readonly kind: "gate" }
  | { readonly kind: "coverage"; readonly of: Expectation }
  | { readonly kind: "file"; readonly path: string; readonly format?: string }
  | FiguresStatement
  | { readonly kind: "current"; readonly path: string; readonly tolerance?: number }
  | { readonly kind: "untouched" | "changed" | "exists"; readonly paths: readonly string[] }
  | { readonly kind: "manual"; readonly statement: string };

/** Each number in a document comes from one of these tables. */
export interface FiguresStatement {
  readonly kind: "figures";
  readonly path: string;
  readonly sources: readonly string[];
  readonly decimal?: DecimalMark;
  readonly tolerance?: number;
}

/** A statement that applies always, or only `when` one of these paths has changed since the declaration. */
export type Condition = Statement & { readonly when?: readonly string[] };

/** What the work needs beyond the files that its contract names. */
export interface Needs {
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  /** Hosts. */
  readonly net?: readonly string[];
  /** Programs. */
  readonly run?: readonly string[];
  /** Names of environment variables. */
  readonly env?: readonly string[];
}

/** A task. Its paths start at the project's root. */
export interface Contract {
  readonly name: string;
  readonly goal: string;
  /** The identity that does the work, and so cannot verify or approve it. */
  readonly worker: string;
  /** The modules that its `spec-satisfied` claim speaks for. By default, those that have changed. */
  readonly subjects?: readonly string[];
  /** What the worker must have read. */
  readonly context: readonly Expectation[];
  readonly postconditions: readonly Condition[];
  /** What must not be so. */
  readonly forbidden: readonly Condition[];
  readonly allowPartial: boolean;
  /** Each of these identities must approve the result. */
  readonly approvals: readonly string[];
  readonly admission?: AdmissionPolicy;
  readonly needs?: Needs;
}

/** All that a contract expects to be read, as context or as a postcondition. */
export function expectationsOf({ context, postconditions }: Contract): Expectation[] {
  return [...context, ...postconditions.flatMap((condition) => condition.kind === "coverage" ? [condition.of] : [])];
}

/** Whether a contract has no terms. Declaring such a one withdraws a task. */
export function asksNothing({ context, postconditions, forbidden, approvals }: Contract): boolean {
  return [context, postconditions, forbidden, approvals].every(({ length }) => length === 0);
}

/** The lists of globs whose files must be noted at the declaration, to tell later what has changed or gone. */
export function watchedBy(contract: Contract): (readonly string[])[] {
  const conditions = [...contract.postconditions, ...contract.forbidden];
  return [
    ...conditions.flatMap(({ when }) => when ? [when] : []),
    ...conditions.flatMap((one) => one.kind === "untouched" || one.kind === "changed" ? [one.paths] : []),
    ...expectationsOf(contract).map(globsOf).filter((globs) => globs.length > 0),
  ];
}

/** The globs that an expectation names. One that comes from the graph names none. */
export function globsOf(expectation: Expectation): readonly string[] {
  if (expectation.kind === "series") return [expectation.folder];
  return expectation.kind === "files" ? expectation.paths : [];
}

/** A statement in a few words. */
export function describeStatement(statement: Statement): string {
  switch (statement.kind) {
    case "fact":
      return statement.claim.note ??
        `${statement.claim.kind} ${statement.claim.path ?? statement.claim.test ?? ""}`.trim();
    case "check":
      return `check ${statement.name}`;
    case "gate":
      return "the gate";
    case "coverage":
      return `coverage of ${globsOf(statement.of).join(", ") || `the ${statement.of.kind}`}`;
    case "manual":
      return statement.statement;
    default:
      return `${statement.kind} ${"paths" in statement ? statement.paths.join(", ") : statement.path}`;
  }
}
