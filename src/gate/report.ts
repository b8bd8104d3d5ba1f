import type { Predicate, Problem } from "../ledger/mod.ts";
import type { Level } from "./obligation/level.ts";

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
  /** Whether a person's approval would clear it. */
  readonly needsApproval?: boolean;
  /** Whether no test reaches the module. */
  readonly untested?: boolean;
  /** The changed lines that no test ran, by file. */
  readonly linesNotRun?: Readonly<Record<string, readonly number[]>>;
}

/** One predicate of one module. */
export interface Row extends Finding {
  readonly predicate: Predicate;
  readonly module: string;
}

/** The gate's decision, and all that led to it. */
export interface GateReport {
  readonly verdict: "pass" | "fail";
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
  readonly problems: readonly Problem[];
  /** What was assumed or not checked. A note never decides. */
  readonly notes: readonly string[];
}

/** The commands that rows point to. */
export const FIX = {
  prove: "assay prove",
  accept: 'assay review pending accept --reason "what you checked" --as REVIEWER',
  approve: 'assay approve --reason "why it is right" --as HUMAN',
} as const;

/** The worst of some findings. The first stands among equals. */
export function worstOf<T extends Finding>(findings: readonly T[]): T {
  return findings.reduce((a, b) => ROW_STATUSES.indexOf(b.status) > ROW_STATUSES.indexOf(a.status) ? b : a);
}
