// What every reader of a manifest or a lockfile returns, and the parts that readers share.

import { isRecord } from "../../host/mod.ts";

/** A package that a manifest asks for. */
export interface Dependency {
  readonly name: string;
  /** A version, a range or a revision, as written. Empty if any will do. */
  readonly version: string;
  /** Where it comes from, unless that is the usual registry. */
  readonly source?: string;
  /** All else that is said of it, such as features or a scope. */
  readonly options?: unknown;
  /** Whether a lockfile may lack it, as with a peer or an override. */
  readonly unlocked?: boolean;
  /** Whether it is listed only because another dependency needs it. */
  readonly indirect?: boolean;
}

/** A manifest, taken apart. The project's own version and what only describes it are in no part. */
export interface Manifest {
  /** The package's own name. */
  readonly name?: string;
  readonly dependencies: readonly Dependency[];
  /** The registries that it names. */
  readonly sources: readonly string[];
  /** The sections that judge the work, such as a linter's settings, by name. */
  readonly settings: Table;
  /** All that the reader cannot explain. */
  readonly rest: readonly unknown[];
}

/** A package that a lockfile pins. */
export interface Locked {
  readonly name: string;
  readonly version: string;
  /** Where it comes from, unless that is the usual registry. */
  readonly source?: string;
  readonly checksums: readonly string[];
}

/** One family of package managers. Its readers throw if a text does not parse. */
export interface Ecosystem {
  readonly manifests: readonly (readonly [paths: RegExp, read: (text: string) => Manifest])[];
  readonly lockfiles: readonly LockFormat[];
}

/** A kind of lockfile. */
export interface LockFormat {
  readonly name: string;
  /** The names of the manifests that it is made from. */
  readonly locks: readonly string[];
  /** Whether it copies or hashes their ranges, and so must change whenever one does. */
  readonly recordsRanges: boolean;
  read(text: string): Locked[];
  /** Absent if the format does not tell which project uses which package. */
  readonly workspace?: WorkspaceFormat;
}

/** How to tell apart the projects that one lockfile serves. */
export interface WorkspaceFormat {
  /** Whether a project can load what was installed for another, and uses the tools of the root. */
  readonly isHoisted: boolean;
  /** Throws on a version of the format that it does not know. Folders are given from the lockfile's own. */
  read(text: string, manifests: () => ReadonlyMap<string, Manifest>): Installation;
}

/** What a lockfile installs, and for whom. */
export interface Installation {
  readonly packages: readonly Installed[];
  /** The rest of the lockfile, which bears on every project. */
  readonly common: unknown;
}

/** One copy of a package, or one of the workspace's own projects. */
export interface Installed {
  readonly id: string;
  /** Its name, and then any others that it goes by, such as those of its programs. */
  readonly names: readonly string[];
  /** All that the lockfile says of it, checksums included. */
  readonly record: unknown;
  /** The ids of what it depends on. */
  readonly needs: readonly string[];
  /** Where it lies, if it is a project. */
  readonly folder?: string;
  /** Whether tools load it merely because it is installed. */
  readonly loadsItself?: boolean;
}

/** Throws unless a lockfile's version is one whose meaning is known. */
export function expectVersion(version: unknown, known: RegExp): void {
  if (!known.test(String(version))) throw new SyntaxError(`Cannot read version ${version} of this lockfile's format`);
}

/** Throws for a dependency that its lockfile lacks. */
export function notLocked(name: string): never {
  throw new SyntaxError(`Cannot find ${name} in the lockfile that depends on it`);
}

export type Table = Record<string, unknown>;

/** A value as a table. Anything else is an empty one. */
export function tableOf(value: unknown): Table {
  return isRecord(value) ? value : {};
}

/** A value as a list. Anything else is an empty one. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A value as text. Anything else is undefined. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A parsed document from which a reader takes what it can explain. Paths have dots, and `*` stands for any key. */
export class Sections {
  readonly #document: Table;

  constructor(document: unknown) {
    if (!isRecord(document)) throw new SyntaxError("Cannot read a manifest that is not a table");
    this.#document = document;
  }

  /** Removes the values at some paths, which are parted by blanks, and returns them by path. */
  take(paths: string): Table {
    return Object.fromEntries(paths.trim().split(/\s+/).flatMap((path) => takeFrom(this.#document, path.split("."))));
  }

  /** Like `take`, for the values alone. */
  values(paths: string): unknown[] {
    return Object.values(this.take(paths));
  }

  /** Like `take`, for the members of the tables at those paths. */
  members(paths: string): [string, unknown][] {
    return this.values(paths).flatMap((table) => Object.entries(tableOf(table)));
  }

  /** What has not been taken. */
  rest(): unknown[] {
    return Object.entries(this.#document).sort(([a], [b]) => a < b ? -1 : 1);
  }
}

function takeFrom(table: Table, [key, ...below]: readonly string[]): [string, unknown][] {
  return Object.entries(table).filter(([name]) => key === "*" || name === key).flatMap(([name, value]) => {
    const inner = tableOf(value);
    const taken = below.length === 0 ? [] : takeFrom(inner, below);
    if (below.length === 0 || (taken.length > 0 && Object.keys(inner).length === 0)) delete table[name];
    return below.length === 0
      ? [[name, value]]
      : taken.map(([path, each]): [string, unknown] => [`${name}.${path}`, each]);
  });
}

/** What a reader makes of one line. With neither member, the line needs no explaining. */
export interface Reading {
  readonly dependency?: Dependency;
  readonly source?: string;
}

/** Reads a manifest line by line. Blank lines aside, whatever `read` does not know is left unexplained. */
export function fromLines(lines: readonly string[], read: (line: string) => Reading | undefined): Manifest {
  const readings = lines.map((line) => line.trim()).filter((line) => line !== "").map((line) => (
    { line, reading: read(line) }
  ));
  return {
    dependencies: readings.flatMap(({ reading }) => reading?.dependency ?? []),
    sources: readings.flatMap(({ reading }) => reading?.source ?? []),
    settings: {},
    rest: readings.flatMap(({ line, reading }) => reading ? [] : [line]),
  };
}

/** A dependency given as a range, or as a table that may name a source, as Cargo, Poetry and Pipenv have it. */
export function fromSpecification(name: string, specification: unknown): Dependency {
  if (!isRecord(specification)) return { name, version: String(specification) };
  const { version, rev, ref, tag, branch, git, path, url, file, registry, source, index, ...more } = specification;
  const { package: renamed, ...options } = more;
  const origin = [git, path, url, file, registry, source, index].filter((each) => each !== undefined).join(" ");
  return {
    name: textOf(renamed) ?? name,
    version: String(version ?? rev ?? ref ?? tag ?? branch ?? ""),
    source: origin || undefined,
    options: Object.keys(options).length > 0 ? options : undefined,
  };
}

/** Reads a file of settings only for the registries that it names. */
export function registrySettings(text: string): Manifest {
  return fromLines(text.split("\n"), (line) => {
    if (/^[#;]/.test(line)) return {};
    const namesOne = /registry|index|find-links|mirror|replace-with|\burl\b|:\/\//i.test(line);
    return namesOne ? { source: line } : undefined;
  });
}
