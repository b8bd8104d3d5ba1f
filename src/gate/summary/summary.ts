// What a reviewer is shown beside the decision. Nothing here decides.

import type { NewTest } from "../../ledger/mod.ts";
import type { Lines } from "../../graph/syntax/mod.ts";
import type { DependencyChange } from "../change/dependencies.ts";
import type { DiffLine } from "../change/file_diffs.ts";
import type { LookReason } from "../look/look.ts";

/** The change as a reviewer reads it. No line of code in it holds a secret. */
export interface Summary {
  readonly faults: readonly Fault[];
  /** The report's `look`, with what lies together put together. */
  readonly places: readonly Place[];
  /** Absent under review by levels, which judges no line. */
  readonly lines?: LineCounts;
  readonly tests: readonly ChangedTest[];
  readonly exports: readonly ChangedExport[];
  readonly dependencies: readonly DependencyChange[];
  readonly permalinks?: Permalinks;
}

/** Lines of the diff, quoted. */
export interface Excerpt {
  readonly lines: readonly DiffLine[];
  /** How many more belong to it. */
  readonly more: number;
}

/** A test that failed, a finding of a check, or a run that failed and named neither. */
export interface Fault {
  readonly check: string;
  /** Whether it must be mended. One that the base has too need not be, nor one that a person can approve. */
  readonly blocks: boolean;
  readonly title: string;
  readonly path?: string;
  readonly line?: number;
  /** The assertion, or else the end of the run's output. */
  readonly message?: string;
}

/** One stop on a reviewer's way. */
export interface Place {
  readonly reason: LookReason;
  readonly path: string;
  /** One, unless the reason is about the whole file. */
  readonly spans: readonly Lines[];
  readonly details: readonly string[];
  readonly excerpt?: Excerpt;
}

/** The changed lines, each counted once. A line that replaces another is one line. */
export interface LineCounts {
  /** In a place to look at, for any reason but `size`. */
  readonly look: number;
  readonly held: number;
  /** Tests must hold them, and that has not been tried. */
  readonly unjudged: number;
  readonly exempt: number;
}

/** A test that the change adds, edits or removes. */
export interface ChangedTest {
  readonly change: "added" | "edited" | "removed";
  readonly path: string;
  readonly line: number;
  /** Absent for a file whose single tests cannot be told apart. */
  readonly title?: string;
  readonly withoutChange?: NewTest["withoutChange"];
}

/** A name that a module starts or ceases to offer. */
export interface ChangedExport {
  readonly change: "added" | "removed";
  readonly name: string;
  readonly path: string;
}

/** Where the forge shows the project's files at the commit that was judged. */
export interface Permalinks {
  readonly forge: "github" | "gitlab";
  /** A file's path completes this address. */
  readonly root: string;
  /** The files that the forge cannot show as they were judged: removed, or edited since the commit. */
  readonly except: readonly string[];
}
