import type { Snapshot } from "../snapshot/mod.ts";
import type { TracedEdges } from "./draft.ts";
import type { TestRole, Unplaced } from "./graph.ts";
import type { Pins } from "./lockfiles/pins.ts";
import type { Edges } from "./network.ts";
import type { Trace, Traces } from "./traces.ts";

/** A graph's shape, without its hashes. Lists that go by file are in the order of `files`. */
export interface Wiring {
  /** What it was made from: the settings as JSON, the files, and where each link leads. */
  readonly settings: string;
  readonly files: Snapshot["files"];
  readonly links: ReadonlyMap<string, string>;

  readonly edges: Edges;
  readonly pins: Pins;
  /** For each file, the name of its language if it is code. */
  readonly languages: readonly (string | null)[];
  readonly roles: readonly (TestRole | "inert" | null)[];
  readonly codeFolders: readonly string[];
  readonly unplaced: readonly Unplaced[];
  readonly unscanned: readonly string[];
  /** The files that any check runs, or that would stand in for its program. */
  readonly called: readonly string[];
  /** For each manifest, the scripts of it that test checks call. */
  readonly scripts: ReadonlyMap<string, readonly string[]>;

  /** The facts about content that the edges rest on, beside the scans. */
  readonly read: Pick<Traces["facts"], "text" | "search">;
  /** Undefined if it was not kept. */
  resolution(): Resolution | undefined;
}

/** What the resolvers found and what they asked, as plain data, for a later wiring to take over. */
export interface Resolution {
  readonly edges: TracedEdges;
  readonly traces: Traces;
  readonly languages: Readonly<Record<string, LanguageResolution>>;
  readonly unplaced: readonly Unplaced[];
}

/** The part of that which belongs to no one file. */
export interface LanguageResolution {
  /** The trace of making the resolver. All of its work rests on that. */
  readonly start: Trace;
  readonly setupFiles: readonly string[];
  readonly setup: Trace;
}
