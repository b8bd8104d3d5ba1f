import {
  childOf,
  folderOf,
  foldersAbove,
  isRecord,
  isWithin,
  nameOf,
  relativePath,
  resolvePath,
} from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import type { Group, Tree } from "../../language.ts";
import { TEST_FOLDERS } from "../../test_names.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import { isConfiguration, MANIFESTS } from "./conventions.ts";
import type { ScriptScan } from "./reference.ts";

const EXAMPLE_FOLDERS = ["example", "examples", "benchmark", "benchmarks"];
const STAND_INS = /(?:^|\/)(?:__mocks__|node_modules)(?:\/|$)/;

/** A JSON object. */
export type Fields = Readonly<Record<string, unknown>>;

/** A value's fields, or none if it is no object. */
export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** Follows a relative path, and spells it from the project's root: `/src/a`. Names without the slash are packages. */
export function rooted(folder: string, relative: string): string | undefined {
  const path = resolvePath(folder, relative);
  return path && `/${path}`;
}

/** A name up to its first extension. */
export function stemOf(name: string): string {
  const dot = name.indexOf(".", 1);
  return dot < 0 ? name : name.slice(0, dot);
}

/** Remembers, for each folder, what is found in it and then in each folder above it. */
export function inherited<Item>(foundIn: (folder: string) => readonly Item[]): (folder: string) => readonly Item[] {
  const find = memoize((folder: string): readonly Item[] => {
    const [own, above] = [foundIn(folder), folder === "." ? [] : find(folderOf(folder))];
    return own.length === 0 ? above : [...own, ...above];
  });
  return find;
}

/** The look-ups in a tree that all parts of the resolver share. */
export class Project {
  /** Whether any file or folder has this stem. Most strings that look like paths start with none that is there. */
  readonly isStem: (stem: string) => boolean;
  /** Whether a file is listed in its folder. A path into a submodule is not. */
  readonly has: (path: string) => boolean;
  /** The files in a folder that configure the code below it, beyond its manifests. */
  readonly configurationIn: (folder: string) => readonly string[];
  /** The manifests in a folder. */
  readonly manifestsIn: (folder: string) => readonly string[];
  /** The nearest folder, at or above one, that holds anything which could change the meaning of a name. */
  readonly settingsFolder: (folder: string) => string;

  constructor(readonly tree: Tree<ScriptScan>) {
    this.isStem = tree.question("is a stem", (stem) => this.#stems().has(stem));
    this.has = tree.question("is listed", (path) => this.#isListed(folderOf(path), nameOf(path)));
    this.configurationIn = tree.question(
      "scripts' configuration in",
      (folder) => tree.filesIn(folder).filter((path) => this.#isConfiguration(nameOf(path))),
    );
    this.manifestsIn = tree.question(
      "scripts' manifests in",
      (folder) => MANIFESTS.filter((name) => this.#isListed(folder, name)).map((name) => childOf(folder, name)),
    );
    this.settingsFolder = tree.question(
      "scripts' settings folder",
      (folder) => folder === "." || this.#withSettings().has(folder) ? folder : this.settingsFolder(folderOf(folder)),
    );
  }

  /** The names of a folder's files, by their stems. One look here saves trying each extension in turn. */
  readonly namesByStem: (folder: string) => ReadonlyMap<string, readonly string[]> = memoize((folder) =>
    Map.groupBy(this.tree.filesIn(folder).map(nameOf), stemOf)
  );

  #isListed(folder: string, name: string): boolean {
    return this.namesByStem(folder).get(stemOf(name))?.includes(name) ?? false;
  }

  readonly #isConfiguration = memoize(isConfiguration);

  readonly #stems = once(() => {
    const paths = this.tree.paths();
    const names = new Set(paths.map(nameOf));
    for (const folder of new Set(paths.map(folderOf))) for (const name of folder.split("/")) names.add(name);
    return new Set([...names].map(stemOf));
  });

  /** A file's text, or "". */
  text(path: string): string {
    return (this.has(path) && this.tree.text(path)) || "";
  }

  /** A JSON file's fields. One that is absent or does not parse has none. */
  readonly json: (path: string) => Fields = memoize((path) =>
    this.has(path) ? fieldsOf(tryJsonc(this.text(path))) : {}
  );

  /** The folders of some names that are in a folder. */
  subfolders(folder: string, names: readonly string[]): string[] {
    const known = names.filter((name) => this.isStem(stemOf(nameOf(name))));
    return known.map((name) => childOf(folder, name)).filter(this.tree.isFolder);
  }

  /** The fields of a folder's `package.json`. */
  readonly packageJson: (folder: string) => Fields = memoize((folder) => this.json(childOf(folder, "package.json")));

  /** The manifests in and above a folder, the nearest first. */
  readonly manifestsAbove: (folder: string) => readonly string[] = inherited((folder) => this.manifestsIn(folder));

  readonly #withSettings = once(() => {
    const isSettings = (name: string): boolean =>
      MANIFESTS.includes(name) || this.#isConfiguration(name) || name === "project.json";
    const folders = new Set(this.tree.paths().filter((path) => isSettings(nameOf(path))).map(folderOf));
    for (const path of this.tree.paths().filter((path) => STAND_INS.test(path))) {
      for (const above of foldersAbove(path)) folders.add(above);
    }
    return folders;
  });

  /** The root of the package that a folder is in. */
  packageRoot(folder: string): string {
    return folderOf(this.manifestsAbove(folder)[0] ?? ".");
  }

  /** A folder, the roots of the packages around it, and the project's root: where a program may be started. */
  readonly workingFolders: (folder: string) => readonly string[] = memoize((folder) => [
    ...new Set([folder, ...this.manifestsAbove(folder).map(folderOf), "."]),
  ]);

  /** The nearest folder that exists, at or above a path. */
  nearestFolder(path: string): string {
    return [path, ...foldersAbove(path)].find((folder) => this.tree.isFolder(folder)) ?? ".";
  }

  /** What a build, or the product itself, could take in from a folder: all but its tests. */
  readonly product: (root: string) => Group = memoize((root) => this.#allUnderBut(root, "the tests", []));

  /** What the code in a folder could load by any name. A package does not load the examples that it does not ship. */
  loadableFrom(folder: string): Group {
    const root = this.packageRoot(folder);
    const unshipped = this.#unshipped(root);
    return unshipped.length === 0 || unshipped.some((it) => isWithin(it, folder))
      ? this.product(root)
      : this.#allUnderBut(root, "the tests and examples", unshipped);
  }

  readonly #unshipped = memoize((root: string): string[] => {
    const { files } = this.packageJson(root);
    if (!Array.isArray(files) || files.some((entry) => /^[./]*[*{]/.test(String(entry)))) return [];
    return this.subfolders(root, EXAMPLE_FOLDERS.filter((name) => !files.join().includes(name)));
  });

  #allUnderBut(root: string, what: string, folders: readonly string[]): Group {
    const isLeftOut = memoize((folder: string) =>
      isInTestFolder(relativePath(root, folder)) || folders.some((it) => isWithin(it, folder))
    );
    const isKept = (path: string): boolean => !this.tree.isTest(path) && !isLeftOut(folderOf(path));
    const pruned = (group: Group): Group =>
      groupOf(`${group.name}, less ${what} of ${root === "." ? "the project" : root}`, () =>
        [...group.members()]
          .filter((member) => typeof member !== "string" || isKept(member))
          .map((member) => typeof member === "string" ? member : pruned(member)));
    return pruned(this.tree.everythingUnder(root));
  }
}

/** Whether any folder in a path is one for tests. */
export function isInTestFolder(path: string): boolean {
  return path.split("/").some((part) => TEST_FOLDERS.has(part));
}
