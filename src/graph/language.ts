// All that a language must provide to be part of the graph: scan a file, and resolve the names in it.

import type { Answer } from "./traces.ts";

/** Why one file depends on another. `import`, `include` and `package` are use of code, and count towards fan-in. */
export type EdgeKind =
  | "import"
  | "include"
  | "package" // sees it without an import, as in one Go package or Rust crate
  | "data" // reads or embeds it
  | "config" // a manifest, lockfile or tool configuration
  | "setup" // loaded by the runtime or test runner beforehand
  | "link"
  | "declared" // by `inputs` in the policy
  | "observed" // a test was seen to open it
  | "assumed"; // use cannot be seen

/** A set that many files depend on. As one node, it keeps the graph linear where files all see each other. */
export interface Group {
  /** Tells groups apart, and is shown to people: "Go package calc". */
  readonly name: string;
  /** Whether it is all of a package, so that depending on it shows no use of any one file. */
  readonly isWholePackage?: boolean;
  /** Called once for each name. */
  members(): Iterable<string | Group>;
}

/** An edge out of a file. */
export interface Dependency {
  readonly on: string | Group;
  readonly kind: EdgeKind;
  readonly line?: number;
  /** The name as written, if it looked first-party and could not be placed, so that `on` is a wide guess. */
  readonly unplaced?: string;
}

/**
 * Edges that many files have in common, such as those to a folder's settings. Each list is one node, however many
 * files inherit it, so it should be remembered and not made anew. Hashes and steps are as if each file had the edges.
 */
export type Inherited = readonly Dependency[];

/** A place where code uses something that it does not name. */
export interface BlindSpot {
  readonly kind:
    | "read" // opens a computed path
    | "prose" // computes a name that ends like prose
    | "process" // starts one
    | "browser" // drives one
    | "native"; // loads a compiled library
  readonly line: number;
}

/**
 * What a scanner finds in one file. It is plain JSON and rests on that file alone, so that it can be kept.
 * The number in a member named `line`, at any depth, is only for show: it must decide no edge.
 */
export interface Scan {
  /** The names that the file offers to others. They too must decide no edge. */
  readonly exports: readonly string[];
  /** Whether the file declares tests although it is not named like a test. */
  readonly holdsTests?: boolean;
  /** The first of each kind. */
  readonly blindSpots?: readonly BlindSpot[];
}

/** The scans of one language's files, by path. */
export interface Scans<Scanned extends Scan = Scan> extends Iterable<[path: string, scan: Scanned]> {
  has(path: string): boolean;
  get(path: string): Scanned | undefined;
  keys(): IteratorObject<string>;
}

/** A project's files, as a resolver sees them. The less of it that a file's resolution asks, the less often it is redone. */
export interface Tree<Scanned extends Scan = Scan> {
  /** Every path, sorted. */
  paths(): readonly string[];
  readonly scans: Scans<Scanned>;
  /** Whether a file is there. Links in the project are followed, and depending on the path depends on them too. */
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  /** The paths of the files directly in a folder. */
  filesIn(folder: string): readonly string[];
  /** The paths of the files at any depth below a folder. */
  filesUnder(folder: string): readonly string[];
  /** The paths of all files with this name, such as "go.mod". */
  filesNamed(name: string): readonly string[];
  /** Undefined if the file is absent, binary or too large. */
  text(path: string): string | undefined;
  /** Whether a file has any of some words, which are parted by spaces. Unlike its text, most edits leave this as it is. */
  hasAnyWord(path: string, words: string): boolean;
  /** Whether a file is a test, by the policy's globs or by its language's convention. */
  isTest(path: string): boolean;
  /** Everything below a folder that is not inert. */
  everythingUnder(folder: string): Group;
  /** Everything under the nearest manifest above a path: the widest guess at what a file may use. */
  packageAround(path: string): Group;
  /** The files of a folder's package whose paths end in a text. Undefined if no file has that name. */
  endingIn(folder: string, text: string): Group | undefined;
  /** All code that can be compiled to a native library. */
  readonly nativeCode: Group;
  /**
   * Remembers a look-up that reads much and whose answer seldom changes. Those who asked are redone only if it does.
   * Call this while the resolver is made, with a name that no other question has.
   */
  question<Found extends Answer>(name: string, compute: (key: string) => Found): (key: string) => Found;
}

/** Resolves names within one tree. Once it is made, it remembers look-ups only by way of `traces.ts`. */
export interface Resolver<Scanned extends Scan> {
  /** What a file depends on, beyond the manifests and configuration above it and the data beside it. */
  dependencies(path: string, scan: Scanned): Iterable<Dependency | Inherited>;
  /** The setup files that test runners' configuration names. They count as test support. */
  setupFiles?(): Iterable<string>;
}

/** An installed package, as code names it. A final `*` stands for a computed rest. */
export interface PackageName {
  readonly name: string;
  /** Whether a package of another name may provide it, as PyYAML does `yaml`. */
  readonly isLoose?: boolean;
}

/** A family of languages whose files can use each other. */
export interface Language<Scanned extends Scan = Scan> {
  /** The name to show for each extension: `{".ts": "TypeScript"}`. */
  readonly extensions: Readonly<Record<string, string>>;
  /** Whether a file of this name marks the root of a package. */
  isManifest(name: string): boolean;
  /** Whether a file of this name, beyond manifests, configures the code below it: a lockfile, a tool's settings. */
  isConfiguration(name: string): boolean;
  /** Whether the language's runners would take this path for a test. */
  isTest(path: string): boolean;
  /** Takes linear time, and never throws. Undefined if the text makes no sense: it may then use all of its package. */
  scan(text: string, path: string): Scanned | undefined;
  resolver(tree: Tree<Scanned>): Resolver<Scanned>;
  /** The packages that a file may load, in a language where code can load one that it does not declare. */
  packagesIn?(scan: Scanned): readonly PackageName[];
}
