// How a snapshot differs from one that was wired, in the terms of the facts that resolvers read.

import { folderOf, foldersAbove, nameOf, once } from "../host/mod.ts";
import { differingPaths } from "../snapshot/mod.ts";
import { positionIn } from "./file_index.ts";
import type { Scan } from "./language.ts";
import { allScansOf, type Scanner } from "./scans.ts";
import type { Fact } from "./traces.ts";
import { searchFor } from "./tree.ts";
import type { Wiring } from "./wiring.ts";

/** The differences of the snapshot that a scanner reads from the one that was wired. */
export class Differences {
  /** The paths that were edited, added or removed, and the links to those. */
  readonly paths: ReadonlySet<string>;
  /** Whether a path may lead elsewhere than it did, so that no fact can be trusted. */
  readonly movesLinks: boolean;
  /** The paths that were added or removed, or whose kind changed. */
  readonly #listed: readonly string[];

  constructor(readonly earlier: Wiring, readonly scanner: Scanner) {
    const [was, now] = [earlier.files, scanner.snapshot.files];
    const paths = new Set(differingPaths({ files: was }, { files: now }));
    this.movesLinks = paths.values().some((path) => isPortal(was.get(path)?.kind) || isPortal(now.get(path)?.kind));
    const listed = new Set(paths.values().filter((path) => was.get(path)?.kind !== now.get(path)?.kind));
    for (const [link, destination] of earlier.links) {
      for (const set of [paths, listed]) if (set.has(destination)) set.add(link);
    }
    [this.paths, this.#listed] = [paths, [...listed]];
  }

  /** Whether every edge is sure to be the same, but for its line. */
  get movesNoEdge(): boolean {
    if (this.movesLinks || this.#listed.length > 0) return false;
    const { text, search } = this.earlier.read;
    return !text.some((path) => this.paths.has(path)) && this.#scans().changed.size === 0 &&
      !search.some((key) => this.hasChanged("search", key));
  }

  readonly hasChanged = (fact: Fact, key: string): boolean => {
    if (fact === "text") return this.paths.has(key);
    if (fact === "scan") return this.#scans().changed.has(key);
    if (fact === "scanned") return this.#scans().cameOrWent.has(key);
    if (fact !== "search") return this.#listings()[fact].has(key);
    const path = key.slice(0, key.indexOf("\0"));
    if (!this.paths.has(path)) return false;
    const [, words = "", wasFound] = key.split("\0");
    return String(searchFor(words).test(this.scanner.text(path) ?? "")) !== wasFound;
  };

  readonly #listings = once(() => {
    const above = new Set(this.#listed.flatMap((path) => [...foldersAbove(path)]));
    const [was, now] = [[...this.earlier.files.keys()], this.scanner.index().paths];
    return {
      file: new Set(this.#listed),
      folder: new Set(above.values().filter((folder) => holdsAny(was, folder) !== holdsAny(now, folder))),
      in: new Set(this.#listed.map(folderOf)),
      under: above,
      named: new Set(this.#listed.map(nameOf)),
    };
  });

  readonly #scans = once(() => {
    const [changed, cameOrWent] = [new Set<string>(), new Set<string>()];
    for (const path of this.paths) {
      const language = this.scanner.languageOf(path);
      if (!language) continue;
      const hash = this.earlier.files.get(this.earlier.links.get(path) ?? path)?.hash;
      const [was, now] = [hash ? this.scanner.remembered(path, hash) : null, this.scanner.scan(path) ?? null];
      if (was === undefined || (was === null) !== (now === null)) cameOrWent.add(path).add(allScansOf(language));
      if (was === undefined || essenceOf(was) !== essenceOf(now)) changed.add(path).add(allScansOf(language));
    }
    return { changed, cameOrWent };
  });
}

function isPortal(kind: string | undefined): boolean {
  return kind === "link" || kind === "submodule";
}

function holdsAny(paths: readonly string[], folder: string): boolean {
  return folder === "." || (paths[positionIn(paths, `${folder}/`)]?.startsWith(`${folder}/`) ?? false);
}

/** What a resolver may go by. */
function essenceOf(scan: Scan | null): string {
  const withoutLines = (key: string, value: unknown): unknown =>
    key === "line" && typeof value === "number" ? 0 : value;
  return JSON.stringify(scan && { ...scan, exports: [] }, withoutLines);
}
