import { childOf, folderOf, foldersAbove, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";

/** Where an import path leads. */
export interface Placement {
  readonly folders: readonly string[];
  /** The root of the project's module that should have held it, if none does. */
  readonly missingFrom?: string;
}

/** Finds packages by import path, through `go.mod`, `go.work` and `vendor`. */
export class Modules {
  /** The folders that stand for each module path, by their own word or by a `replace`. */
  readonly #roots = new Map<string, Set<string>>();
  readonly #required = new Set<string>();

  constructor(readonly tree: Tree) {
    for (const file of [...tree.filesNamed("go.mod"), ...tree.filesNamed("go.work")]) this.#read(file);
  }

  /** The root of the module that holds a folder. */
  readonly rootOf: (folder: string) => string | undefined = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].find((above) => this.tree.isFile(childOf(above, "go.mod")))
  );

  /** The `vendor` folders that a folder's imports may come from. */
  readonly vendorsOf: (folder: string) => string[] = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].map((above) => childOf(above, "vendor")).filter((at) => this.tree.isFolder(at))
  );

  readonly #holdsGo = memoize((folder: string) => this.tree.filesIn(folder).some((file) => file.endsWith(".go")));

  /** Where an import in a folder leads. No folders, if it is another project's. */
  place(from: string, name: string): Placement {
    if (name.startsWith(".")) return this.#within([from], name);
    const vendored = this.#within(this.vendorsOf(from), name).folders;
    const own = this.#inModules(from, name);
    return vendored.length > 0 ? { folders: [...own.folders, ...vendored] } : own;
  }

  /** Whether an import is neither of the standard library nor of the module that holds a folder. */
  isOfOtherModule(from: string, name: string): boolean {
    const { folders } = this.place(from, name);
    if (folders.some((folder) => this.rootOf(folder) !== this.rootOf(from))) return true;
    // Required modules are known by name, and a vendored one is placed within its user.
    const isOwn = (prefix: string): boolean => this.#roots.get(prefix)?.has(this.rootOf(from) ?? "") ?? false;
    const module = [name, ...foldersAbove(name)].find((prefix) => isOwn(prefix) || this.#required.has(prefix));
    return module === undefined ? /^[^/.]+\./.test(name) : !isOwn(module) || folders.length === 0;
  }

  #inModules(from: string, name: string): Placement {
    const home = this.rootOf(from);
    let missingFrom: string | undefined;
    let published = false;
    for (const prefix of [name, ...foldersAbove(name)]) {
      const roots = this.#roots.get(prefix);
      published ||= !roots && this.#required.has(prefix);
      if (!roots) continue;
      const found = this.#within(home && roots.has(home) ? [home] : [...roots], name.slice(prefix.length));
      if (found.folders.length > 0) return found;
      if (!published) missingFrom ??= found.missingFrom;
    }
    return home === undefined ? this.#onGopath(from, name) : { folders: [], missingFrom };
  }

  /** With no module, the project's own import path is unknown: any ending of the name may be a folder. */
  #onGopath(from: string, name: string): Placement {
    const bases = [from, ...foldersAbove(from)];
    const endings = name.split("/").slice(0, 32).map((_, index, parts) => parts.slice(index).join("/"));
    const folders = endings.flatMap((ending) => this.#within(bases, ending).folders);
    const mayBeRoot = /^[^/]*\./.test(name) && this.#holdsGo(".");
    return { folders: folders.length === 0 && mayBeRoot ? ["."] : folders };
  }

  #within(roots: readonly string[], rest: string): Placement {
    const folders = roots.flatMap((root) => resolvePath(root, rest) ?? []).filter(this.#holdsGo);
    return { folders, missingFrom: folders.length === 0 ? roots[0] : undefined };
  }

  #read(file: string): void {
    for (const [verb, name = "", ...rest] of directives(this.tree.text(file) ?? "")) {
      const target = rest[rest.indexOf("=>") + 1]?.replaceAll("\\", "/") ?? "";
      if (verb === "require") this.#required.add(name);
      if (verb === "module") this.#addRoot(name, folderOf(file));
      if (verb === "replace" && target.startsWith(".")) this.#addRoot(name, resolvePath(folderOf(file), target));
    }
  }

  #addRoot(name: string, folder: string | undefined): void {
    if (folder !== undefined) this.#roots.getOrInsertComputed(name, () => new Set()).add(folder);
  }
}

/** Each directive as its words, with those of a block given the block's verb. */
function* directives(text: string): Generator<string[]> {
  let block: string[] = [];
  for (const line of text.split(/[\r\n]/)) {
    const written = line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
    const words = written.map((word) => word.replace(/^["`]|["`]$/g, ""));
    if (words.at(-1) === "(") block = words.slice(0, 1);
    else if (words[0] === ")") block = [];
    else if (words.length > 0) yield [...block, ...words];
  }
}
