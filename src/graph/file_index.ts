import { childOf, decodeText, folderOf, foldersAbove, memoize, nameOf, once } from "../host/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";

/** As on Linux: a path that takes more links than this is a loop. */
const MAX_LINKS = 40;

/** Where a path leads, and the links on the way. `path` is undefined if they loop or leave the project. */
export interface Destination {
  readonly path: string | undefined;
  readonly links: readonly string[];
}

interface Folder {
  readonly files: string[];
  readonly folders: string[];
}

/** A snapshot as a file system: folders, and paths that lead through links or into submodules. */
export class FileIndex {
  readonly paths: readonly string[];
  readonly links: string[] = [];
  readonly #folders = new Map<string, Folder>([[".", { files: [], folders: [] }]]);
  /** Links and submodules: the entries that a path can go on from. */
  readonly #portals = new Set<string>();
  readonly #byName = once(() => Map.groupBy(this.paths, nameOf));
  readonly #followFolder = memoize((folder: string) => this.#walk(folder));

  constructor(readonly snapshot: Snapshot) {
    this.paths = [...snapshot.files.keys()];
    for (const [path, { kind }] of snapshot.files) {
      this.#folder(folderOf(path)).files.push(path);
      if (kind === "link" || kind === "submodule") this.#portals.add(path);
      if (kind === "link") this.links.push(path);
    }
  }

  /** Follows every link in a path. A path into a submodule ends at the submodule. */
  follow(path: string): Destination {
    return this.#isPlain(path) ? { path, links: [] } : this.#walk(path);
  }

  /** What a submodule holds is unknown, so any path into one may be a file. */
  isFile(path: string): boolean {
    if (this.snapshot.files.has(path) && !this.#portals.has(path)) return true;
    const real = this.real(path);
    return real !== undefined && this.snapshot.files.has(real);
  }

  isFolder(path: string): boolean {
    if (this.#folders.has(path)) return true;
    const real = this.real(path);
    return real !== undefined && (this.#folders.has(real) || this.snapshot.files.get(real)?.kind === "submodule");
  }

  filesIn(folder: string): readonly string[] {
    return this.#listing(folder)?.files ?? [];
  }

  foldersIn(folder: string): readonly string[] {
    return this.#listing(folder)?.folders ?? [];
  }

  filesUnder(folder: string): readonly string[] {
    const real = this.real(folder);
    if (real === undefined) return [];
    if (real === ".") return this.paths;
    // "0" is the character after "/".
    return this.paths.slice(positionIn(this.paths, `${real}/`), positionIn(this.paths, `${real}0`));
  }

  filesNamed(name: string): readonly string[] {
    return this.#byName().get(name) ?? [];
  }

  text(path: string): string | undefined {
    const real = this.real(path);
    const bytes = real === undefined || this.#portals.has(real) ? undefined : this.snapshot.read(real);
    return bytes && decodeText(bytes);
  }

  /** The files that are behind a path: the one that it leads to, and the links on the way. */
  destinations(path: string): string[] {
    const { path: end, links } = this.follow(path);
    return end !== undefined && this.snapshot.files.has(end) ? [end, ...links] : [...links];
  }

  /** Where a path leads. Undefined if its links loop or leave the project. */
  real(path: string): string | undefined {
    return this.#isPlain(path) ? path : this.#walk(path).path;
  }

  #isPlain(path: string): boolean {
    if (this.#portals.size === 0) return true;
    if (this.#portals.has(path)) return false;
    const folder = folderOf(path);
    return this.#folders.has(folder) || this.#followFolder(folder).links.length === 0 && !this.#inSubmodule(folder);
  }

  #inSubmodule(folder: string): boolean {
    return this.#portals.has(this.#followFolder(folder).path ?? "");
  }

  #walk(path: string): Destination {
    const links: string[] = [];
    const ahead = path.split("/").reverse();
    let here = ".";
    for (let part = ahead.pop(); part !== undefined; part = ahead.pop()) {
      if (part === "" || part === ".") continue;
      if (part === ".." && here === ".") return { path: undefined, links };
      here = part === ".." ? folderOf(here) : childOf(here, part);
      if (!this.#portals.has(here)) continue;
      if (this.snapshot.files.get(here)?.kind === "submodule") break;
      const target = decodeText(this.snapshot.read(here) ?? new Uint8Array());
      if (links.push(here) > MAX_LINKS || /^($|\/|[A-Za-z]:)/.test(target)) return { path: undefined, links };
      ahead.push(...target.split("/").reverse());
      here = folderOf(here);
    }
    return { path: here, links };
  }

  #listing(folder: string): Folder | undefined {
    return this.#folders.get(folder) ?? this.#folders.get(this.real(folder) ?? "");
  }

  #folder(path: string): Folder {
    const known = this.#folders.get(path);
    if (known) return known;
    const folder: Folder = { files: [], folders: [] };
    this.#folders.set(path, folder);
    for (const above of foldersAbove(path)) {
      const parent = this.#folders.get(above);
      if (parent) {
        parent.folders.push(path);
        break;
      }
      this.#folders.set(above, { files: [], folders: [path] });
      path = above;
    }
    return folder;
  }
}

/** The index of the first of some sorted paths that does not sort before a text. */
export function positionIn(paths: readonly string[], text: string): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (paths[middle]! < text) low = middle + 1;
    else high = middle;
  }
  return low;
}
