import { childOf, folderOf, nameOf } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";

const ENDINGS = [".py", ".pyi", ".pyw", ".pyx"];
const MODULE_FILE = /(?:(?:^|\/)__init__)?\.py[iwx]?$/;

/** A tree's modules and packages by stem: their path without an ending. */
export class ModuleIndex {
  readonly #files = new Map<string, string[]>();
  /** The stems of all modules, and the folders above them. */
  readonly #stems = new Set<string>(["."]);
  /** Links to folders, and submodules. What lies beyond them is not in the list of paths. */
  readonly #portals = new Set<string>();
  readonly #holders = new Map<string, string[]>();

  constructor(readonly tree: Tree) {
    for (const path of tree.paths) {
      const ending = MODULE_FILE.exec(path);
      if (ending) {
        const stem = path.slice(0, ending.index) || ".";
        this.#files.getOrInsert(stem, []).push(path);
        this.#addStem(stem);
      } else if (!nameOf(path).includes(".") && tree.isFolder(path)) {
        this.#portals.add(path);
        this.#addStem(path);
      }
    }
  }

  /** The files of the module or package at a stem. */
  filesAt(stem: string): readonly string[] {
    const known = this.#files.get(stem);
    if (known || !this.#mayBeBeyond(stem)) return known ?? [];
    return [stem, childOf(stem, "__init__")].flatMap((base) => ENDINGS.map((ending) => base + ending))
      .filter(this.tree.isFile);
  }

  /** Whether a module or a folder is at a stem. */
  has(stem: string): boolean {
    return this.#stems.has(stem) || this.tree.isFolder(stem) || this.filesAt(stem).length > 0;
  }

  /** The folders that hold a module of this name, or a folder with modules below it. */
  holdersOf(name: string): readonly string[] {
    return this.#holders.get(name) ?? [];
  }

  #mayBeBeyond(stem: string): boolean {
    if (this.#portals.size === 0) return false;
    return this.#portals.has(stem) || this.#portals.has(folderOf(stem)) || !this.#stems.has(folderOf(stem));
  }

  #addStem(stem: string): void {
    for (; !this.#stems.has(stem); stem = folderOf(stem)) {
      this.#stems.add(stem);
      this.#holders.getOrInsert(nameOf(stem), []).push(folderOf(stem));
    }
  }
}
