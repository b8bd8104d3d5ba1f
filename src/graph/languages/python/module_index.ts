import { childOf, folderOf, nameOf } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import { once } from "../../traces.ts";

const ENDINGS = [".py", ".pyi", ".pyw", ".pyx"];
const MODULE_FILE = /(?:(?:^|\/)__init__)?\.py[iwx]?$/;

interface Listing {
  readonly files: ReadonlyMap<string, string[]>;
  /** The stems of all modules, and the folders above them. */
  readonly stems: ReadonlySet<string>;
  /** Links to folders, and submodules. What lies beyond them is not in the list of paths. */
  readonly portals: ReadonlySet<string>;
  readonly holders: ReadonlyMap<string, string[]>;
}

/** A tree's modules and packages by stem: their path without an ending. */
export class ModuleIndex {
  /** The files of the module or package at a stem. */
  readonly filesAt: (stem: string) => readonly string[];
  /** Whether a module or a folder is at a stem. */
  readonly has: (stem: string) => boolean;
  /** The folders that hold a module of this name, or a folder with modules below it. */
  readonly holdersOf: (name: string) => readonly string[];
  readonly #listing = once(() => listingOf(this.tree));

  constructor(readonly tree: Tree) {
    this.filesAt = tree.question("Python files at", (stem) => this.#listing().files.get(stem) ?? this.#beyond(stem));
    this.has = tree.question(
      "is a Python module",
      (stem) => this.#listing().stems.has(stem) || tree.isFolder(stem) || this.#beyond(stem).length > 0,
    );
    this.holdersOf = tree.question("holders of a Python module", (name) => this.#listing().holders.get(name) ?? []);
  }

  /** The files at a stem that lies beyond a portal. */
  #beyond(stem: string): string[] {
    const { portals, stems } = this.#listing();
    if (portals.size === 0 || !(portals.has(stem) || portals.has(folderOf(stem)) || !stems.has(folderOf(stem)))) {
      return [];
    }
    return [stem, childOf(stem, "__init__")].flatMap((base) => ENDINGS.map((ending) => base + ending))
      .filter(this.tree.isFile);
  }
}

function listingOf(tree: Tree): Listing {
  const [files, holders] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const [stems, portals] = [new Set(["."]), new Set<string>()];
  const addStem = (stem: string): void => {
    for (; !stems.has(stem); stem = folderOf(stem)) {
      stems.add(stem);
      holders.getOrInsert(nameOf(stem), []).push(folderOf(stem));
    }
  };
  for (const path of tree.paths()) {
    const ending = MODULE_FILE.exec(path);
    if (ending) {
      const stem = path.slice(0, ending.index) || ".";
      files.getOrInsert(stem, []).push(path);
      addStem(stem);
    } else if (!nameOf(path).includes(".") && tree.isFolder(path)) {
      portals.add(path);
      addStem(path);
    }
  }
  return { files, stems, portals, holders };
}
