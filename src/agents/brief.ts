import type { GateReport, NamedCheck } from "../gate/mod.ts";
import type { ModuleSummary } from "./commands/modules.ts";
import type { RankedModule } from "./orientation/importance.ts";

/** A reviewer's finding that nobody has settled. */
export interface OpenFinding {
  readonly claim: string;
  /** Who said what. */
  readonly reason: string;
  readonly fix: string;
}

/** All that somebody who starts work here should know. */
export interface Brief {
  /** What the project says of itself. */
  readonly purpose?: string;
  /** The commonest first. */
  readonly languages: readonly { readonly name: string; readonly files: number }[];
  readonly checks: readonly Pick<NamedCheck, "name" | "predicate" | "run" | "cwd">[];
  /** The modules that most others use. */
  readonly hubs: readonly RankedModule[];
  /** The modules that most recent commits touched. */
  readonly hotSpots: readonly RankedModule[];
  readonly base: string;
  /** The change and what it owes. This only advises: `gate` decides. */
  readonly gate: GateReport;
  /** The ids of this branch's claims that have gone stale, newest first. */
  readonly staleClaims: readonly string[];
  readonly findings: readonly OpenFinding[];
  readonly moduleCount: number;
  /** The most important ones. Tests are left out, as are examples and tooling that do not say what they are for. */
  readonly modules: readonly ModuleSummary[];
}
