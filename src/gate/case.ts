import type { Ledger, Role } from "../ledger/mod.ts";
import type { Change } from "./change/change.ts";
import type { VoidRun } from "./evidence/void_runs.ts";
import type { Obligation } from "./obligation/obligation.ts";

/** What people of the roster said of this very change on the forge. */
export interface ForgeVerdicts {
  readonly approvals: readonly { readonly name: string; readonly roles: readonly Role[] }[];
  /** The names of those who asked for changes. */
  readonly objections: readonly string[];
  /** For each name of the roster that has a login there: whether it opened the pull request. */
  readonly authorship?: ReadonlyMap<string, boolean>;
}

/** A change and the ledger: enough to tell what is fresh, and what is held against it. */
export interface Situation {
  readonly change: Change;
  readonly ledger: Ledger;
  /** For each earlier merge base that a claim names: the paths that differ from the present one. */
  readonly movedSince?: ReadonlyMap<string, readonly string[]>;
  /** Whether a claim counts only when a runner made or replayed it. */
  readonly witness?: boolean;
}

/** Everything that the gate's decision rests on. */
export interface Case extends Situation {
  readonly obligation: Obligation;
  readonly witness: boolean;
  readonly forge?: ForgeVerdicts;
  readonly voidRuns?: readonly VoidRun[];
}
