// Finds the files that a module's name may stand for. `sys.path` is not known, so every plausible folder is tried.

import { childOf, folderOf, foldersAbove, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import { memoize, once } from "../../traces.ts";
import { ModuleIndex } from "./module_index.ts";
import { MANIFESTS, type Project, PROJECT_FILES, projectAt } from "./project.ts";
import type { PythonScan } from "./scan.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";

const USUAL_ROOTS = ["src", "lib", "python"];

/** How far a name leads from one starting point. */
export interface Place {
  /** The path, without an ending, of the last module or package that is there. */
  readonly stem: string;
  /** Its files. A namespace package has none. */
  readonly files: readonly string[];
  /** The parts of the name that are left over. */
  readonly missing: readonly string[];
  /** Whether nothing shows that the starting point is on `sys.path`. */
  readonly stray?: boolean;
}

/** Looks up modules in one tree. */
export class Finder {
  readonly modules: ModuleIndex;

  constructor(readonly tree: Tree<PythonScan>) {
    this.modules = new ModuleIndex(tree);
  }

  /** Each folder that has settings, with them. */
  readonly projects: () => Map<string, Project> = once(() => {
    const folders = new Set([...PROJECT_FILES, ...MANIFESTS].flatMap(this.tree.filesNamed).map(folderOf));
    return new Map([...folders].map((folder) => [folder, projectAt(this.tree, folder)]));
  });

  /** Where a name, absolute or relative, may lead from a file. None if it is not the project's. */
  find(name: string, from: string): readonly Place[] {
    if (name.startsWith(".")) return this.#findRelative(name, folderOf(from));
    const places = this.#findAbsolute(name, folderOf(from));
    if (!this.tree.scans.get(from)?.searched.length) return places;
    const above = STANDARD_LIBRARY.has(topOf(name)) ? [] : foldersAbove(from);
    const added = this.#under([...above, ...this.searchedBy(from)], name);
    return added.some(isComplete) ? [...added, ...places.filter((place) => isComplete(place) && !place.stray)] : places;
  }

  /** The folders that a file puts on `sys.path`: wherever above it the literal part of each fits. */
  readonly searchedBy: (path: string) => string[] = memoize((path: string) =>
    (this.tree.scans.get(path)?.searched ?? []).flatMap(({ name }) =>
      /[^./]/.test(name) ? [...foldersAbove(path)].flatMap((folder) => resolvePath(folder, name) ?? []) : []
    ).filter(this.tree.isFolder)
  );

  /** How far the parts of a name lead from a package. */
  descend(stem: string, parts: readonly string[]): Place {
    let depth = 0;
    for (const part of parts) {
      const next = childOf(stem, part);
      if (!this.modules.has(next)) break;
      stem = next;
      depth++;
    }
    return { stem, files: this.modules.filesAt(stem), missing: parts.slice(depth) };
  }

  #findRelative(name: string, folder: string): Place[] {
    const rest = name.replace(/^\.+/, "");
    const start = resolvePath(folder, "../".repeat(name.length - rest.length - 1));
    return start === undefined ? [] : [this.descend(start, rest === "" ? [] : rest.split("."))];
  }

  #findAbsolute(name: string, folder: string): readonly Place[] {
    const top = topOf(name);
    const near = this.#underRenamed(name);
    if (near.length === 0 && this.modules.holdersOf(top).length === 0) return near;
    for (const stem of this.#topsAt(folder)(top)) near.push(this.descend(stem, name.split(".").slice(1)));
    if (STANDARD_LIBRARY.has(top)) return near.filter(isComplete);
    if (near.some(isComplete)) return best(near);
    const anywhere = [...near, ...this.#inProjects(name)];
    if (anywhere.some(({ files }) => files.length > 0)) return best(anywhere);
    // Run as a script, even a file in a package sees its siblings by their bare names.
    return best([...anywhere, ...this.#strayUnder([folder], name), ...this.#astray(name)]);
  }

  /** The stems that a top-level name has under the roots that a folder sees. */
  readonly #topsAt = memoize((folder: string) => memoize((top: string) => this.#stemsOf(top, this.#rootsAt(folder))));

  readonly #inProjects = memoize((name: string) =>
    this.#under(this.#holdersOf(name).filter((at) => this.#projectRoots().has(at)), name)
  );

  readonly #astray = memoize((name: string) =>
    this.#strayUnder(this.#holdersOf(name).filter((folder) => !this.#isPackage(folder)), name)
  );

  #strayUnder(folders: readonly string[], name: string): Place[] {
    return this.#under(folders, name).filter(isComplete).map((place) => ({ ...place, stray: true }));
  }

  #holdersOf(name: string): readonly string[] {
    return this.modules.holdersOf(topOf(name));
  }

  readonly #renamed = once(() => [...this.projects().values()].flatMap(({ renamed }) => renamed));

  #underRenamed(name: string): Place[] {
    return this.#renamed().filter(([prefix]) => `${name}.`.startsWith(`${prefix}.`))
      .map(([prefix, folder]) => this.descend(folder, name.split(".").slice(prefix.split(".").length)));
  }

  #under(roots: readonly string[], name: string): Place[] {
    return this.#stemsOf(topOf(name), roots).map((stem) => this.descend(stem, name.split(".").slice(1)));
  }

  #stemsOf(top: string, roots: readonly string[]): string[] {
    return [...new Set(roots)].map((root) => childOf(root, top)).filter((stem) => this.modules.has(stem));
  }

  #isPackage(folder: string): boolean {
    return this.tree.isFile(childOf(folder, "__init__.py"));
  }

  /** A script's own folder, pytest's insertions and the working directory are all among the folders above. */
  readonly #rootsAt = memoize((folder: string): string[] =>
    [folder, ...foldersAbove(folder)].flatMap((above) => [
      ...this.#isPackage(above) ? [] : [above],
      ...above === "." || this.projects().has(above) ? this.#rootsOfProject(above) : [],
      ...this.searchedBy(childOf(above, "conftest.py")),
      ...this.searchedBy(childOf(above, "__init__.py")),
    ])
  );

  #rootsOfProject(folder: string): string[] {
    return [folder, ...USUAL_ROOTS.map((name) => childOf(folder, name)), ...this.projects().get(folder)?.roots ?? []];
  }

  readonly #projectRoots = once(() => new Set([...this.projects().keys()].flatMap((at) => this.#rootsOfProject(at))));
}

function topOf(name: string): string {
  return name.split(".", 1)[0]!;
}

function isComplete({ missing, files }: Place): boolean {
  return missing.length === 0 && files.length > 0;
}

/** The places that the name fits best. Every portion of a namespace package is kept. */
function best(places: Place[]): Place[] {
  if (places.length < 2) return places;
  const fewest = places.reduce((least, { missing }) => Math.min(least, missing.length), Infinity);
  return [...new Map(places.filter(({ missing }) => missing.length === fewest).map((at) => [at.stem, at])).values()];
}
