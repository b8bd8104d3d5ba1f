import { type Listing, listingOf } from "../../gate/checks/mod.ts";
import { mayBeTest } from "../../graph/mod.ts";
import { extensionOf, isWithin, memoize, nameOf, resolvePath } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** Where a run took place. */
export interface ReportContext {
  /** The absolute folder that the project was in for this run. */
  readonly root: string;
  /** The folder that the runner started in, from the project's root. */
  readonly cwd: string;
  readonly snapshot: Snapshot;
}

/** As Ruby, Python and Java print an object that has no better name. */
const ADDRESS = /(?<=(:| at )0x)[\da-f]{8,16}\b|(?<=[\w;]@)[\da-f]{6,8}(?![\w.-])/g;

/** Finds the project's files from what a report says of them. Where two files fit, it gives neither. */
export class FileFinder {
  readonly listing: Listing;
  readonly cwd: string;
  /** A file's text, read once. */
  readonly text: (path: string) => string;
  readonly #root: string;
  readonly #rootInTitles: RegExp;

  constructor({ root, cwd, snapshot }: ReportContext) {
    this.listing = listingOf(snapshot);
    this.cwd = resolvePath(".", cwd) ?? ".";
    this.text = memoize(this.listing.text);
    this.#root = withSlashes(root).replace(/\/$/, "");
    const spellings = [root, root.replaceAll("\\", "/"), encodeURI(root.toWellFormed()), root.replaceAll("\\", "\\\\")];
    const anySpelling = spellings.map((spelling) => RegExp.escape(spelling)).join("|");
    this.#rootInTitles = new RegExp(`(?<![\\w.-])(?:${anySpelling})(?![\\w-])(?=([\\\\/]+[\\w.-]+)?)`, "g");
  }

  /** Where a path or file URL leads in the project, whether or not a file is there. */
  place(reported: string): string | undefined {
    const path = withSlashes(reported);
    if (!isAbsolute(path)) return resolvePath(this.cwd, path);
    // macOS reaches its temporary folders through links into /private.
    const root = [this.#root, `/private${this.#root}`].find((folder) => isWithin(folder, path));
    return root === undefined ? undefined : resolvePath(".", path.slice(root.length));
  }

  /** The file that a report names: absolutely, from `cwd`, or from some other folder of the project. */
  file(reported: string | null | undefined): string | undefined {
    if (!reported) return undefined;
    const placed = this.place(reported);
    if (placed !== undefined && this.listing.has(placed)) return placed;
    const ending = isAbsolute(withSlashes(reported)) ? undefined : resolvePath(".", withSlashes(reported));
    return ending === undefined ? undefined : this.only(this.#endingIn(ending));
  }

  /** The test file that a title or class is the path of. A test may also just be called "package.json" or "index.js". */
  fileTitled(title: string | undefined): string | undefined {
    const file = extensionOf(title ?? "") === "" ? undefined : this.file(title);
    return file !== undefined && mayBeTest(file) ? file : undefined;
  }

  /** The files whose paths end in these parts. */
  #endingIn(ending: string): string[] {
    return this.listing.named(nameOf(ending)).filter((path) => path === ending || path.endsWith(`/${ending}`));
  }

  /** The one candidate, or else the one below `cwd`. */
  only(candidates: readonly string[]): string | undefined {
    const near = candidates.length > 1 ? candidates.filter((path) => isWithin(this.cwd, path)) : candidates;
    return near.length === 1 ? near[0] : undefined;
  }

  /** A path without the project's folder, which differs from machine to machine. */
  rootless(reported: string): string {
    const placed = isAbsolute(withSlashes(reported)) ? this.place(reported) : undefined;
    return placed === undefined ? reported : `<root>/${placed}`;
  }

  /** A title without what differs from run to run: the project's folder, and the addresses of objects. */
  steady(title: string): string {
    const rootless = title.replace(this.#rootInTitles, (root, next = "") => {
      // A root as short as /app may as well be a route, so there a name of the project must follow it.
      const name = next.replace(/^[\\/]+/, "");
      const isPath = this.#root.lastIndexOf("/") > 0 || this.listing.has(name) || this.listing.isFolder(name);
      return isPath ? "<root>" : root;
    });
    return rootless.replace(ADDRESS, "…");
  }
}

function isAbsolute(path: string): boolean {
  return /^(\/|[a-z]:\/)/.test(path);
}

function withSlashes(path: string): string {
  const plain = path.startsWith("file://") ? unescaped(path.slice("file://".length)) : path;
  return plain.replaceAll("\\", "/").replace(/^\/?([a-z]:)(?=\/)/i, (_, drive: string) => drive.toLowerCase());
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
