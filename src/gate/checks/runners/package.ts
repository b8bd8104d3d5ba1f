// What a detector is given, and what it gives back.

import { childOf, foldersAbove, isWithin, relativePath, resolvePath } from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import type { Check } from "../../policy/check.ts";
import type { Listing } from "../selection/listing.ts";
import { tomlOf } from "../selection/manifest.ts";

/** What a snapshot cannot tell about the machine. */
export interface Local {
  /** Whether a path from the project's root is there, even if git ignores it. */
  exists(projectPath: string): boolean;
  /** As in `Deno.build.os`. */
  readonly os: string;
}

/** A check that runs in its package's folder. Its `tests` and `covers` are relative to the folder that it speaks for. */
export interface Proposal extends Omit<Check, "cwd"> {
  /** Tells it from others with the same predicate. */
  readonly tool: string;
  /** The folder that it speaks for, from the package's, where that is only a part of the package. */
  readonly part?: string;
  /** What the project's own command has in place of `{tests}`, if anything. */
  readonly places?: readonly string[];
}

/** A family of tools that share a kind of manifest. */
export interface Ecosystem {
  readonly manifests: readonly string[];
  /** Is asked about the project's root, and about each folder that has one of the manifests. */
  detect(pkg: Package): Proposal[];
}

/** A folder that may be a package. Paths are relative to it. */
export class Package {
  constructor(
    readonly folder: string,
    readonly listing: Listing,
    readonly local: Local,
    private readonly notes: Set<string>,
  ) {}

  has(...paths: readonly string[]): boolean {
    return paths.some((path) => this.listing.has(this.pathOf(path)) || this.listing.isFolder(this.pathOf(path)));
  }

  text(path: string): string {
    return this.listing.text(this.pathOf(path));
  }

  json(path: string): unknown {
    return this.parsed(path, tryJsonc(this.text(path)));
  }

  toml(path: string): Record<string, unknown> {
    return this.parsed(path, tomlOf(this.pathOf(path), this.listing)) ?? {};
  }

  /** Every file below the folder. */
  files(): string[] {
    if (this.folder === ".") return [...this.listing.paths];
    return this.listing.paths.filter((path) => isWithin(this.folder, path)).map((path) =>
      relativePath(this.folder, path)
    );
  }

  /** Another folder, as a package. */
  at(folder: string): Package {
    return new Package(this.pathOf(folder), this.listing, this.local, this.notes);
  }

  /** The folders above, from the nearest to the root. */
  above(): Package[] {
    return [...foldersAbove(this.folder)].map((folder) => this.at(relativePath(this.folder, folder)));
  }

  /** Whether this folder or one above has something of this name on this machine. */
  hasInstalled(name: string): boolean {
    return [this, ...this.above()].some(({ folder }) => this.local.exists(childOf(folder, name)));
  }

  /** Whether a `.gitignore` here or above has a line for a folder of this name. */
  ignores(name: string): boolean {
    return [this, ...this.above()].some((outer) => {
      const path = relativePath(outer.folder, this.pathOf(name));
      const lines = outer.text(".gitignore").split("\n").map((line) => line.trim().replace(/\/?\**$/, ""));
      return [name, `**/${name}`, path, `/${path}`].some((spelling) => lines.includes(spelling));
    });
  }

  /** The lines of the project's CI definitions and task files that mention something. */
  automation(mention: RegExp): string[] {
    const isAutomation = /^(\.github\/workflows\/[^/]+\.ya?ml|\.gitlab-ci\.yml|Makefile|[Jj]ustfile)$/;
    return this.listing.paths.filter((path) => isAutomation.test(path))
      .flatMap((path) => this.listing.text(path).split("\n"))
      .filter((line) => mention.test(line) && !line.trim().startsWith("#"));
  }

  /** Tells the user something that the checks do not. */
  note(text: string): void {
    this.notes.add(this.folder === "." ? text : `${this.folder}: ${text}`);
  }

  /** Notes a folder that a tool writes to, unless git ignores it. */
  expectIgnored(name: string, tool: string): void {
    if (!this.ignores(name)) this.note(`${tool} writes to ${name}/: add it to .gitignore`);
  }

  private parsed<Value>(path: string, value: Value): Value {
    const isBroken = value === undefined && this.text(path).trim() !== "";
    if (isBroken) this.note(`${path} does not parse, so what it sets up was not detected`);
    return value;
  }

  private pathOf(path: string): string {
    return resolvePath(this.folder, path) ?? "";
  }
}
