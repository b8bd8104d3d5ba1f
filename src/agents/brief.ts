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
  /** What its manifest calls the project, or else its folder's name. */
  readonly name?: string;
  /** What the project says of itself. */
  readonly purpose?: string;
  /** The commonest first. */
  readonly languages: readonly { readonly name: string; readonly files: number }[];
  /** `line` runs the whole check in `sh`, from the project's root. Not every check has one. */
  readonly checks: readonly (Pick<NamedCheck, "name" | "predicate" | "run" | "cwd"> & { readonly line?: string })[];
  /** The modules that most others use. */
  readonly hubs: readonly RankedModule[];
  /** The modules that most recent commits touched. */
  readonly hotSpots: readonly RankedModule[];
  readonly base: string;
  /** The change and what it owes. This only advises: `gate` decides. */
  readonly gate: GateReport;
  /** The other modules that the change reaches, the most important first. Examples are left out. */
  readonly reached?: readonly string[];
  /** The ids of this branch's claims that have gone stale and are still to be proved again. */
  readonly staleClaims: readonly string[];
  readonly findings: readonly OpenFinding[];
  readonly moduleCount: number;
  /** The most important ones. Tests and examples are left out, as is tooling that does not say what it is for. */
  readonly modules: readonly ModuleSummary[];
}
