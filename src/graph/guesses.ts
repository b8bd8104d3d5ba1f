// The sets of files that stand in for a use that cannot be seen.

import { folderOf, foldersAbove, memoize, nameOf, once } from "../host/mod.ts";
import type { Group } from "./language.ts";
import type { Layout } from "./layout.ts";
import { words } from "./names.ts";
import { neighboursIn } from "./neighbours.ts";

const NATIVE = words("C C++ Assembly Rust Cython Fortran Objective-C Zig");

/** The guesses in one snapshot. A `root` is the folder of a package. */
export class Guesses {
  readonly #neighbours: (root: string) => string[];

  constructor(readonly layout: Layout, readonly textOf: (path: string) => string | undefined) {
    this.#neighbours = neighboursIn(layout, textOf);
  }

  /** What a process may run: all of a package but its tests, and the packages that it is built with. */
  readonly program: (root: string) => Group = memoize((root: string) => ({
    name: `everything but the tests in ${shown(root)}`,
    members: () => [...this.layout.index.filesUnder(root).filter(this.#isNoTest), this.builtWith(root)],
  }));

  /** The packages that a package's manifests name, and theirs in turn, without their tests. */
  readonly builtWith: (root: string) => Group = memoize((root: string) => ({
    name: `the packages that ${shown(root)} is built with`,
    members: () =>
      this.#neighbours(root).flatMap((other) => [
        this.#ofPackage("the files", other, (path) => this.#isNoTest(path) && !this.#isForTests(path)),
        this.builtWith(other),
      ]),
  }));

  /** What a computed path may lead to: the data of a package, and of the packages around it. */
  data(root: string): Group[] {
    const { layout } = this;
    const isData = (path: string): boolean =>
      !layout.code.has(path) && !layout.configuration.has(path) && this.#isNoTest(path) &&
      !this.#isForTests(path);
    const roots = [root, ...foldersAbove(root)].filter((above) => layout.packageAt(above) === above);
    return roots.map((above) => this.#ofPackage("the data", above, isData));
  }

  /** What a computed name that ends like prose may lead to. */
  prose(root: string): Group {
    return this.#ofPackage("the prose", root, (path) => this.layout.documents.has(path));
  }

  /** What a library that is loaded at run time may be compiled from. */
  readonly nativeCode: Group = {
    name: "the code that compiles to native libraries",
    members: () => this.nativeFiles(),
  };

  nativeFiles(): string[] {
    const { code } = this.layout;
    return [...code.keys()].filter((path) => NATIVE.has(code.get(path)!.name) && this.#isNoTest(path));
  }

  /** The files of a folder's package whose paths end in a text, as when a helper supplies the start. */
  filesEndingIn(folder: string, text: string): string[] {
    const { layout } = this;
    const [root, seesTests] = [layout.packageAt(folder), layout.isInTestFolder(folder)];
    const ending = text.replace(/^\.?\//, "");
    return (this.#byName(root).get(nameOf(ending)) ?? []).filter((path) =>
      `/${path}`.endsWith(`/${ending}`) && (this.#isNoTest(path) || layout.documents.has(path)) &&
      !layout.configuration.has(path) && (seesTests || !this.#isForTests(path))
    );
  }

  readonly #byPackage = once(() => Map.groupBy(this.layout.index.paths, (at) => this.layout.packageAt(folderOf(at))));
  readonly #byName = memoize((root: string) => Map.groupBy(this.#byPackage().get(root) ?? [], nameOf));

  #ofPackage(title: string, root: string, isWanted: (path: string) => boolean): Group {
    return {
      name: `${title} of ${root === "." ? "the root package" : `the package ${root}`}`,
      members: () => this.#byPackage().get(root)?.filter(isWanted) ?? [],
    };
  }

  readonly #isNoTest = (path: string): boolean => !this.layout.idle.has(path) && !this.layout.tests.has(path);

  #isForTests(path: string): boolean {
    return path.endsWith(".snap") || this.layout.isInTestFolder(folderOf(path));
  }
}

function shown(root: string): string {
  return root === "." ? "the project" : root;
}
