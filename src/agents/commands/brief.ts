import type { ProjectOptions } from "../../gate/io/mod.ts";
import type { GateReport, NamedCheck } from "../../gate/mod.ts";
import { advise } from "../io/advisory.ts";
import type { RankedModule } from "../orientation/importance.ts";
import type { ModuleSummary } from "./modules.ts";

/** How much to gather. */
export interface BriefOptions extends ProjectOptions {
  /** How many modules to describe. By default 60. */
  readonly modules?: number;
}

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

/** Gathers what orients an agent: the project, the change and what it owes, and the main modules. */
export function brief({ modules = 60, ...options }: BriefOptions = {}): Promise<Brief> {
  return advise(
    options,
    ["brief", modules],
    async (view) => (await import("../io/gather_brief.ts")).briefOf(view, modules),
  );
}
