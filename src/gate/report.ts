import type { NewTest, Predicate, Problem } from "../ledger/mod.ts";
import { type Cause, reasonText } from "./cause.ts";
import type { ContractState } from "./contract_state.ts";
import type { Held, Look } from "./look/look.ts";
import type { Level } from "./obligation/level.ts";
import { fixText, type Party, partyFor, type Remedy } from "./remedy.ts";
import type { Summary } from "./summary/summary.ts";

/** Where a row stands, from best to worst. */
export const ROW_STATUSES = ["ok", "unreviewed", "weak", "stale", "missing", "failed", "escalated", "refuted"] as const;
/** Where a row stands. */
export type RowStatus = typeof ROW_STATUSES[number];

/** What the gate found of one thing that is owed. */
export interface Finding {
  readonly status: RowStatus;
  /** The id of the claim that decided it. */
  readonly claim: string | null;
  readonly reason: string;
  /** The command that clears it. */
  readonly fix: string | null;
  /** The kind of cause that `reason` words. */
  readonly cause?: Cause["kind"];
  /** What `fix` words. */
  readonly remedy?: Remedy;
  /** Who can carry out the remedy. */
  readonly clearedBy?: Party;
  /** Whether a person's approval would clear it. */
  readonly needsApproval?: boolean;
  /** Whether no test reaches the module. */
  readonly untested?: boolean;
  /** The changed lines that no test ran, by file. */
  readonly linesNotRun?: Readonly<Record<string, readonly number[]>>;
}

/** A finding before it is worded. It has a remedy unless its status is "ok". */
export interface Conclusion extends Omit<Finding, "reason" | "fix" | "cause" | "clearedBy"> {
  readonly cause: Cause;
}

/** One predicate of one module. */
export interface Row extends Finding {
  readonly predicate: Predicate;
  readonly module: string;
}

/** `waiting` means that nothing is broken or missing but somebody's word. */
export type GateState = "pass" | "waiting" | "fail";

/** A failed test, or a finding of a linter or a type checker. */
export interface Failure {
  readonly check: string;
  /** It is `inherited` if the base fails in the same way, and `flaky` if it has also passed on the same code. */
  readonly standing: "new" | "inherited" | "flaky";
  /** The test's id. A finding has none. */
  readonly test?: string;
  readonly path?: string;
  readonly line?: number;
  /** What the runner or the linter said, shortened and with secrets masked. The change's code may have written it. */
  readonly message?: string;
}

/** What a step does: it clears rows, takes places off a person's hands, or follows a problem's own `fix`. */
export type Action =
  | Remedy
  | { readonly kind: "remove-flag" | "write-test" | "split" }
  | { readonly kind: "follow"; readonly fix: string };

/** Open rows that say the same of several modules. */
export interface Owed extends Pick<Row, "predicate" | "status" | "reason"> {
  readonly modules: readonly string[];
}

/** One thing that is left to do, and what it is for. */
export interface NextStep {
  readonly action: Action;
  /** Who can take it. */
  readonly by: Party;
  /** Whether the gate can open without it, on a person's approval. */
  readonly approvable: boolean;
  readonly problems: readonly Problem[];
  readonly owed: readonly Owed[];
  readonly failures: readonly Failure[];
  readonly places: readonly Look[];
}

/** The agent that a report is given to. */
export interface Addressee {
  /** The names on the roster that it may go by. */
  readonly names: readonly string[];
  /** Whether it reviews the work of others. */
  readonly reviews: boolean;
}

/** The gate's decision, and all that led to it. */
export interface GateReport {
  readonly verdict: "pass" | "fail";
  /** Assay always sets this, as it does `look`, `held` and `newTests`. Under review by levels those three are empty. */
  readonly state?: GateState;
  /** The ref that the change was compared with. */
  readonly base?: string;
  readonly level: Level;
  /** Why the change has that level. */
  readonly reason: string;
  readonly changedFiles: readonly string[];
  /** The modules that changed. */
  readonly changed: readonly string[];
  /** The modules that the change reaches. */
  readonly radius: readonly string[];
  readonly rows: readonly Row[];
  /** What failed, whether or not it blocks: for each check the new failures first, and at most 50 of each standing. */
  readonly failures?: readonly Failure[];
  /** Where a person must look, in order of concern. The places stay listed after an approval. */
  readonly look?: readonly Look[];
  /** The changed lines that tests hold. */
  readonly held?: readonly Held[];
  readonly newTests?: readonly NewTest[];
  /** The contracts that the change answers to, if there are any. */
  readonly contracts?: readonly ContractState[];
  /** What a reviewer is shown beside the decision. `gate`, `ci`, `prove` and `report` set it. */
  readonly summary?: Summary;
  readonly problems: readonly Problem[];
  /** What is left to do, in order, and who can do it. Assay always sets this. */
  readonly steps?: readonly NextStep[];
  /** Set if the report is for an agent. No `fix` is then a command that takes another's key. */
  readonly addressee?: Addressee;
  /** What was assumed or not checked. A note never decides. */
  readonly notes: readonly string[];
}

/** Puts a conclusion into words. */
export function worded({ status, claim, cause, remedy, ...more }: Conclusion): Finding {
  return { status, claim, ...reasonMembers(cause), ...fixMembers(remedy), ...more };
}

/** The members of a finding that say why. */
export function reasonMembers(cause: Cause): Pick<Finding, "reason" | "cause"> {
  return { reason: reasonText(cause), cause: cause.kind };
}

/** The members of a finding that say what to do. */
export function fixMembers(remedy: Remedy | undefined): Pick<Finding, "fix" | "remedy" | "clearedBy"> {
  return remedy ? { fix: fixText(remedy), remedy, clearedBy: partyFor(remedy) } : { fix: null };
}

/** The one with the worst status. Among equals, the first. */
export function worstOf<T extends Pick<Finding, "status">>(findings: readonly T[]): T {
  return findings.reduce((a, b) => ROW_STATUSES.indexOf(b.status) > ROW_STATUSES.indexOf(a.status) ? b : a);
}
