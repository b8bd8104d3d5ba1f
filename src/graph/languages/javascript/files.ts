// From a path as it is imported to the files that it stands for.

import { childOf, extensionOf, folderOf, isWithin, nameOf, relativePath } from "../../../host/mod.ts";
import type { Group } from "../../language.ts";
import { groupOf } from "../mentions.ts";
import type { CompilerOptions } from "./compiler_options.ts";
import { isDeclarationFile, isScriptFile } from "./conventions.ts";
import type { Packages } from "./packages.ts";
import { type Project, stemOf } from "./project.ts";
import { ANY, shown } from "./reference.ts";

const ENDINGS = new Set(
  ".ts .tsx .d.ts .js .jsx .mjs .cjs .mts .cts .json .node .vue .svelte .astro .css .scss .sass .less .styl".split(" "),
);
const PLATFORMS = [".ios", ".android", ".native", ".web"];
/** TypeScript's sources go by the names of their output. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".d.ts", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts"],
  ".mjs": [".mts", ".d.mts"],
  ".cjs": [".cts", ".d.cts"],
};

/** Finds files by the rules of Node, TypeScript and bundlers together. Where those differ, every answer counts. */
export class Files {
  /** The files that a path stands for: itself, with an extension, or as a folder. */
  readonly at: (path: string) => readonly string[];
  readonly #project: Project;
  readonly #packages: Packages;
  readonly #optionsAbove: (folder: string) => readonly CompilerOptions[];

  constructor(project: Project, packages: Packages, optionsAbove: (folder: string) => readonly CompilerOptions[]) {
    this.at = project.tree.question("scripts at", (path) => this.#at(path));
    this.#project = project;
    this.#packages = packages;
    this.#optionsAbove = optionsAbove;
  }

  #at(path: string): string[] {
    const files = path === "." ? [] : this.#asFile(path);
    const settled = files.some((file) => file === path || (isScriptFile(file) && !isDeclarationFile(file)));
    return settled ? files : [...files, ...this.inFolder(path)];
  }

  /** A folder's entry points or index, with the manifest that chose them. */
  inFolder(folder: string): string[] {
    if (!this.#project.tree.isFolder(folder)) return [];
    const index = (path: string): string[] => this.#asFile(childOf(path, "index"));
    const entries = this.#packages.entries(folder).flatMap((entry) => {
      const files = this.#asFile(entry);
      return files.length > 0 ? files : index(entry);
    });
    const found = entries.some((file) => !isDeclarationFile(file)) ? entries : [...entries, ...index(folder)];
    return found.length === 0 ? [] : [...found, ...this.#project.manifestsIn(folder)];
  }

  /** The sources from which a compiler's configuration says that a path is built. */
  sourcesOf(path: string): readonly string[] {
    for (const { outDirs, rootDir, folder } of this.#optionsAbove(this.#project.nearestFolder(path))) {
      for (const outDir of outDirs.filter((it) => isWithin(it, path))) {
        const output = relativePath(outDir, path).replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
        const roots = rootDir === undefined ? [childOf(folder, "src"), folder] : [rootDir];
        const sources = roots.flatMap((root) => this.at(output === "." ? root : childOf(root, output)));
        if (sources.length > 0) return sources;
      }
    }
    return [];
  }

  /** All that a build could make a path from: its package, but for the tests. */
  buildInputs(path: string): Group {
    return this.#project.product(this.#project.packageRoot(this.#project.nearestFolder(path)));
  }

  /** The files that a path with computed parts could be. Undefined if there are none. */
  matching(pattern: string, isModule: boolean): Group | undefined {
    const prefix = pattern.slice(0, pattern.indexOf(ANY));
    const tail = pattern.slice(pattern.lastIndexOf(ANY) + 1);
    const extension = /\.\w+$/.exec(tail)?.[0];
    const endings = extension === undefined ? [""] : [extension, ...SOURCES[extension] ?? []];
    const fits = (path: string): boolean =>
      endings.some((ending) => path.endsWith(ending)) && !(isModule && !extension && path.endsWith(".md"));
    const folder = folderOf(`${prefix}_`);
    const start = prefix.slice(prefix.lastIndexOf("/") + 1);
    const below = this.#project.tree.filesUnder(folder);
    // Behind a link, the files go by other paths.
    const files = below.filter((path) =>
      fits(path) && (!isWithin(folder, path) || path.startsWith(childOf(folder, start)))
    );
    return files.length === 0
      ? undefined
      : groupOf(`the ${isModule ? "modules" : "files"} like ${shown(pattern)}`, () => files);
  }

  #asFile(path: string): string[] {
    const files = this.#existing(path);
    const replacements = this.#packages.replacements(this.#project.packageRoot(folderOf(path)));
    if (replacements.size === 0) return files;
    const replaced = [path, ...files].flatMap((file) => replacements.get(file.replace(/\.\w+$/, "")) ?? []);
    return [...files, ...replaced.flatMap((file) => this.#existing(file))];
  }

  #existing(path: string): string[] {
    const [folder, name, extension] = [folderOf(path), nameOf(path), extensionOf(path)];
    const { isFile } = this.#project.tree;
    const candidates = this.#project.namesByStem(folder).get(stemOf(name));
    // A submodule's files are not listed.
    if (!candidates) return isFile(path) ? [path] : [];
    const present = (names: string[]): string[] =>
      names.filter((it) => candidates.includes(it)).map((it) => childOf(folder, it)).filter(isFile);
    const base = name.slice(0, name.length - extension.length);
    const named = present([name, ...(SOURCES[extension] ?? [`.d${extension}.ts`]).map((source) => base + source)]);
    if (named.length > 0 && isScriptFile(name)) return named;
    if (candidates.length === 1 && named.length === 1) return named;
    const suffixes = [...PLATFORMS, ...this.#optionsAbove(folder).flatMap((options) => options.moduleSuffixes)];
    const isEnding = (ending: string): boolean =>
      ENDINGS.has(ending) || suffixes.some((it) => ending.startsWith(it) && ENDINGS.has(ending.slice(it.length)));
    return [...named, ...present(candidates.filter((it) => it.startsWith(name) && isEnding(it.slice(name.length))))];
  }
}
