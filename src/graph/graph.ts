import type { ConeHash, Hash, Snapshot } from "../snapshot/mod.ts";
import type { EdgeKind } from "./language.ts";

/** The part of the policy that shapes the graph. Globs are relative to the project's root. */
export interface GraphSettings {
  /** Files that match a key depend on the files that match its globs. */
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  /** Files that are in no cone unless code reads them, beyond the built-in ones. */
  readonly inert: readonly string[];
  /** Each check's test globs. Code that matches one list is a test, as is code that is named like one. */
  readonly tests: readonly (readonly string[])[];
  readonly modules: { readonly depth?: number; readonly cones: "file" | "module" };
  /** What each test check runs. The files that it calls are test support, and its tests depend on them. */
  readonly checks?: readonly CheckCommands[];
  /** What the other checks run, such as linters. The settings of a tool that no check runs are inert. */
  readonly otherChecks?: readonly CheckCommands[];
  /** What `assay observe` saw. */
  readonly observed?: readonly ObservedUses[];
}

/** Tests that were each seen to open each of some files. These are paths, not globs. */
export interface ObservedUses {
  readonly tests: readonly string[];
  readonly files: readonly string[];
}

/** The commands of a check, and where they run. */
export interface CheckCommands {
  readonly cwd: string;
  readonly commands: readonly (readonly string[])[];
  /** The entries of the check's PYTHONPATH. */
  readonly pythonPath: readonly string[];
}

/** A folder that holds code, with the data below it. */
export interface Module {
  readonly name: string;
  /** Sorted, and without inert files. */
  readonly files: readonly string[];
  /** Covers the module's own files. */
  readonly hash: Hash<"module">;
  /** Covers its files' cones. */
  readonly cone: ConeHash;
  /** The other modules whose code this one's code uses directly. Manifests and assumed use do not count. */
  readonly deps: readonly string[];
  /** How many modules have this one among their `deps`. */
  readonly fanIn: number;
}

/**
 * A file's part in testing. A `test` is a file that a runner takes. An `inline` file is source that also holds tests,
 * as in Rust. `support` is a runner's configuration, a setup file that it names, a script that a test check calls,
 * or any other file in a test folder.
 */
export type TestRole = "test" | "inline" | "support";

/** One file's reason to depend on another. */
export interface Step {
  readonly from: string;
  readonly to: string;
  readonly kind: EdgeKind;
  readonly line?: number;
  /** The set through which it is reached, such as "Go package calc". */
  readonly through?: string;
}

/** An import that looks first-party and names no file. It widens its file's cone. */
export interface Unplaced {
  readonly file: string;
  readonly line?: number;
  readonly name: string;
}

/** What depends on what in one snapshot, and the hashes that follow from it. */
export interface Graph {
  readonly snapshot: Snapshot;
  /** Covers every file of the snapshot, inert ones too. */
  readonly root: Hash<"root">;
  /** By name, sorted. */
  readonly modules: ReadonlyMap<string, Module>;
  readonly unplaced: readonly Unplaced[];
  /** Code that was not scanned (another language, binary, too large), and so depends on all of its package. */
  readonly unscanned: readonly string[];
  /** The module that holds a path, or would hold it. */
  moduleOf(path: string): string;
  /** Defined for every file of the snapshot. An inert file's cone is itself. */
  coneOf(path: string): ConeHash | undefined;
  /** Whether a file is prose, a setting or the like that no code reads. */
  isInert(path: string): boolean;
  /** The name of a code file's language. Undefined for data. */
  languageOf(path: string): string | undefined;
  /** The names that a code file offers to others. */
  exportsOf(path: string): readonly string[];
  testRole(path: string): TestRole | undefined;
  /** Whether any check runs a file, such as a script or a Makefile, or would load it in place of its program. */
  isCalled(path: string): boolean;
  /** The scripts of a manifest that test checks call, as written. */
  calledScripts(manifest: string): string[];
  /** The parts of lockfiles that these files depend on directly: the hash of each, by its name. */
  pinsOf(paths: Iterable<string>): Map<string, string>;
  /** The files that a file depends on directly. */
  stepsFrom(path: string): Step[];
  /** The union of these files' cones, or what is left of it without one kind of edge. Linear in the size of the graph. */
  reachedFrom(paths: Iterable<string>, without?: EdgeKind): Set<string>;
  /** The files whose cones hold any of these, themselves included. Linear in the size of the graph. */
  reaching(paths: Iterable<string>): Set<string>;
  /** A shortest chain from any of the files to any of the targets: empty if one is a target, undefined if none. */
  chain(from: Iterable<string>, targets: ReadonlySet<string>): Step[] | undefined;
  /** The graph as it would be with an empty file at each of these paths. */
  withEmptyFiles(paths: readonly string[]): Graph;
}
