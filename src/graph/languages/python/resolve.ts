import { childOf, extensionOf, folderOf, foldersAbove, globMatcher, nameOf } from "../../../host/mod.ts";
import { isProse } from "../../inert.ts";
import type { Dependency, EdgeKind, Group, Inherited, Resolver, Tree } from "../../language.ts";
import { TEST_FOLDERS } from "../../test_names.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf, type Mention, namedFiles } from "../mentions.ts";
import { Conventions } from "./conventions.ts";
import { Finder, type Place } from "./finder.ts";
import { MANIFESTS } from "./project.ts";
import type { Import, PythonScan } from "./scan.ts";

const SETTINGS = /(?<!pyproject|setup|tox)\.(ya?ml|ini|cfg|conf|toml)$/;
/** Build back ends write these from the version control system, not from any file. */
const GENERATED_VERSION = /(^|\.)_*(version|about)_*$/;

/** Resolves imports, and what Python and pytest load without one. */
export function pythonResolver(tree: Tree<PythonScan>): Resolver<PythonScan> {
  return new PythonResolver(tree, new Finder(tree), new Conventions(tree));
}

class PythonResolver implements Resolver<PythonScan> {
  readonly #isName: (name: string) => boolean;

  constructor(readonly tree: Tree<PythonScan>, readonly finder: Finder, readonly conventions: Conventions) {
    this.#isName = tree.question("is a name in a path", (name) => this.#names().has(name));
  }

  *dependencies(path: string, scan: PythonScan): Generator<Dependency | Inherited> {
    for (const statement of scan.imports) yield* this.#imported(path, statement);
    for (const load of scan.loads) yield* this.#loaded(path, load, "import");
    for (const data of namedFiles(this.tree, path, scan.paths.filter(({ name }) => this.#mayBePath(name)))) {
      yield data;
      if (typeof data.on !== "string" || !SETTINGS.test(data.on) || nameOf(path) === "setup.py") continue;
      yield { on: this.#modulesNamedIn(data.on), kind: "assumed", line: data.line };
    }
    yield* this.#computedProse(path, scan.paths);
    // Everything in a project depends on its setup.py, whose entry points name code that it does not run.
    if (nameOf(path) !== "setup.py") {
      for (const { name, line } of scan.dotted) {
        yield* this.#loaded(path, { name: name.split(":")[0]!, line }, "assumed");
      }
    }
    if (scan.entryPoints) yield { on: this.#entryPoints, kind: "assumed", line: scan.entryPoints };
    yield this.#packagesAround(folderOf(path));
    yield this.conventions.requirements(folderOf(path));
    yield* this.#stubOrImplementation(path);
    if (this.tree.isTest(path)) yield this.#testSetup(folderOf(path));
    if (scan.searched.length > 0 && this.#servesTests(path)) yield* this.#putOnPath(path, scan);
  }

  setupFiles(): string[] {
    const plugins = [...this.finder.projects().keys()].flatMap(this.#pluginsOf).map(({ on }) => on);
    return plugins.filter((on) => typeof on === "string");
  }

  *#imported(path: string, statement: Import): Generator<Dependency> {
    const { name, members, line } = statement;
    const places = this.finder.find(name, path);
    const edge = (on: string | Group, { stray }: Place): Dependency => ({
      on,
      kind: stray ? "assumed" : "import",
      line,
    });
    let needsOwnFiles = members === undefined;
    const missing = places.length === 0 ? name.split(".") : places.flatMap((place) => place.missing);
    for (const member of members ?? []) {
      const found = member === "*" ? [] : this.#submodules(path, name, member, places);
      for (const place of found) yield* this.#filesOf(place).map((on) => edge(on, place));
      if (found.some(({ files }) => files.length > 0)) continue;
      needsOwnFiles = true;
      if (places.length > 0) missing.push(member);
    }
    yield* this.conventions.behind(statement, missing);
    for (const place of needsOwnFiles ? places : []) {
      if (place.missing.length === 0 || place.files.length > 0) {
        yield* this.#filesOf(place).map((on) => edge(on, place));
      }
      // `__all__` may name any of a package's modules.
      if (members?.includes("*") && this.tree.isFolder(place.stem)) yield edge(this.#modulesIn(place.stem), place);
    }
    const lost = places.find((place) => this.#isLost(name, place));
    if (lost || (name.startsWith(".") && places.length === 0)) {
      const on = this.tree.packageAround(lost ? childOf(lost.stem, "__init__.py") : path);
      yield { on, kind: "assumed", line, unplaced: name };
    }
  }

  #submodules(path: string, name: string, member: string, parents: readonly Place[]): Place[] {
    // A namespace package may have portions that the search for the parent did not find.
    const areRegular = parents.length > 0 && parents.every(({ files, missing }) => files.length > 0 && !missing.length);
    const places = areRegular
      ? parents.map(({ stem, stray }) => ({ ...this.finder.descend(stem, [member]), stray }))
      : this.finder.find(name.endsWith(".") ? name + member : `${name}.${member}`, path);
    return places.filter(({ missing }) => missing.length === 0);
  }

  /** Whether a name leads into one of the project's packages and then to nothing: generated, compiled or gone. */
  #isLost(name: string, { stem, files, missing }: Place): boolean {
    if (missing.length === 0 || GENERATED_VERSION.test(name) || !this.tree.isFolder(stem)) return false;
    return files.length > 0 || name.startsWith(".") || name.split(".").length - missing.length > 1;
  }

  /** A module's own cone holds the packages around it. A namespace package has no file to do that. */
  #filesOf({ stem, files }: Place): (string | Group)[] {
    return files.length > 0 ? [...files] : this.#packagesAround(stem).map(({ on }) => on);
  }

  *#loaded(path: string, { name, line }: Mention, kind: EdgeKind): Generator<Dependency> {
    if (!name.endsWith("*")) return yield* this.#named(path, name, kind, line);
    const dot = name.lastIndexOf(".");
    if (dot < 0) {
      const on = this.#servesTests(path) ? this.tree.packageAround(path) : this.#productAround(folderOf(path));
      return yield { on, kind: "assumed", line };
    }
    const parent = /^\.+$/.test(name.slice(0, dot + 1)) ? name.slice(0, dot + 1) : name.slice(0, dot);
    for (const place of this.finder.find(parent, path)) {
      yield* this.#filesOf(place).map((on): Dependency => ({ on, kind, line }));
      if (place.missing.length > 0) continue;
      yield { on: this.#codeStarting(childOf(place.stem, name.slice(dot + 1, -1))), kind, line };
    }
  }

  /** The module in which a dotted name ends, for names that may go on to a class or function. */
  #named(path: string, name: string, kind: EdgeKind, line?: number): Dependency[] {
    const places = this.finder.find(name, path);
    const mains = places.map(({ stem, missing }) => missing.length === 0 ? childOf(stem, "__main__.py") : "");
    return [...places.flatMap(({ files }) => files), ...mains.filter(this.tree.isFile)].map((on) => ({
      on,
      kind,
      line,
    }));
  }

  /** Settings name classes for a library to load, as those of logging do. */
  #modulesNamedIn(file: string): Group {
    return groupOf(`the Python modules that ${file} names`, () => {
      const names = new Set(this.tree.text(file)?.match(/[\w.]+/g)?.filter((word) => /^\w+\.\w/.test(word)));
      return [...names].flatMap((name) => this.#named(file, name, "assumed")).map(({ on }) => on);
    });
  }

  /** `f"{name}.md"` and `"*.md"` read prose, which would otherwise be inert. */
  *#computedProse(path: string, literals: readonly Mention[]): Generator<Dependency> {
    const folder = folderOf(path);
    for (const { name, line } of literals) {
      if (!/^[^/]*[*{%]/.test(name) || !isProse(`code/${name}`)) continue;
      const ending = extensionOf(name);
      const members = (): string[] => this.tree.filesUnder(folder).filter((file) => file.endsWith(ending));
      yield { on: groupOf(`the ${ending} files under ${folder}`, members), kind: "data", line };
    }
  }

  /** A stub describes the module beside it. With none there, the module is compiled from who knows what. */
  *#stubOrImplementation(path: string): Generator<Dependency> {
    if (path.endsWith(".py") && this.tree.scans.has(`${path}i`)) yield { on: `${path}i`, kind: "package" };
    if (path.endsWith(".pyi") && !this.tree.isFile(path.slice(0, -1))) {
      yield { on: this.tree.packageAround(path), kind: "assumed" };
    }
  }

  /** Code that a test puts on the path is loaded by name. */
  *#putOnPath(path: string, scan: PythonScan): Generator<Dependency> {
    for (const folder of this.finder.searchedBy(path).filter((folder) => isAmongTests(folderOf(folder)))) {
      yield { on: this.tree.everythingUnder(folder), kind: "assumed", line: scan.searched[0]?.line };
    }
  }

  #servesTests(path: string): boolean {
    return this.tree.isTest(path) || nameOf(path) === "conftest.py" || isAmongTests(folderOf(path));
  }

  /** Most strings are no path, and this spares trying each from every folder above. */
  #mayBePath(literal: string): boolean {
    return this.#isName(/^(?:\.{0,2}\/)*([^/]*)/.exec(literal)![1]!);
  }

  readonly #names = once(() => {
    const folders = new Set(this.tree.paths().map(folderOf));
    return new Set([...this.tree.paths().map(nameOf), ...folders.values().flatMap((folder) => folder.split("/"))]);
  });

  readonly #packagesAround = memoize((folder: string) => this.#above(folder, "__init__.py"));

  readonly #testSetup = memoize((folder: string) => [
    ...this.#above(folder, "conftest.py"),
    ...[folder, ...foldersAbove(folder)].flatMap(this.#pluginsOf),
    ...[this.#installedPlugins, ...this.conventions.managers(folder)].map((on) => ({ on, kind: "setup" } as const)),
    ...this.#modulesNamed(folder, ["sitecustomize"]),
    ...[folder, ...foldersAbove(folder)].flatMap(this.#doctestsOf),
  ]);

  /** Prose whose examples pytest runs is not inert. It is no test file, so the tests that run with it stand for it. */
  readonly #doctestsOf = memoize((folder: string): Dependency[] => {
    const globs = this.finder.projects().get(folder)?.doctests ?? [];
    if (globs.length === 0) return [];
    const members = (): string[] => this.tree.filesUnder(folder).filter(globMatcher(globs.map((glob) => `**/${glob}`)));
    return [{ on: groupOf(`the doctests under ${folder}`, members), kind: "data" }];
  });

  #above(folder: string, name: string): Dependency[] {
    const paths = [folder, ...foldersAbove(folder)].map((above) => childOf(above, name));
    return paths.filter(this.tree.isFile).map((on) => ({ on, kind: "setup" }));
  }

  readonly #pluginsOf = memoize((folder: string): Dependency[] =>
    this.#modulesNamed(folder, this.finder.projects().get(folder)?.plugins ?? [])
  );

  /** Once installed, a project's `pytest11` plugins load into the tests of every other project too. */
  readonly #installedPlugins = groupOf("the installed pytest plugins", () => this.#ofAllProjects("installed"));
  readonly #entryPoints = groupOf("the entry points of Python projects", () => this.#ofAllProjects("entryPoints"));

  #ofAllProjects(key: "installed" | "entryPoints"): (string | Group)[] {
    return [...this.finder.projects()].flatMap(([at, project]) => this.#modulesNamed(at, project[key])).map(({ on }) =>
      on
    );
  }

  #modulesNamed(folder: string, names: readonly string[]): Dependency[] {
    return names.flatMap((name) => this.#named(childOf(folder, "pyproject.toml"), name, "setup"));
  }

  #modulesIn(folder: string): Group {
    return groupOf(`the Python modules in ${folder}`, () => {
      const tops = this.tree.filesUnder(folder).map((path) => path.slice(folder === "." ? 0 : folder.length + 1));
      const names = new Set(tops.map((path) => path.split(/[./]/, 1)[0]!));
      return [...names].flatMap((name) => this.finder.modules.filesAt(childOf(folder, name))).filter((path) =>
        !this.tree.isTest(path)
      );
    });
  }

  #codeStarting(prefix: string): Group {
    const matches = (path: string): boolean => path.startsWith(prefix) && this.tree.scans.has(path);
    const members = (): string[] => this.tree.filesUnder(folderOf(prefix)).filter(matches);
    return groupOf(`the Python modules matching ${prefix}*`, members);
  }

  /** What a wholly computed import may load. Tests that hand it a name of their own depend on that themselves. */
  #productAround(folder: string): Group {
    const root = this.#rootOf(folder);
    return groupOf(`the Python modules of the project in ${root}`, () => this.#productByRoot().get(root) ?? []);
  }

  readonly #productByRoot = once(() =>
    Map.groupBy(
      this.tree.scans.keys().filter((path) => !this.#servesTests(path)),
      (path) => this.#rootOf(folderOf(path)),
    )
  );

  readonly #rootOf = memoize((folder: string): string =>
    [folder, ...foldersAbove(folder)].find((at) => MANIFESTS.some((name) => this.tree.isFile(childOf(at, name)))) ?? "."
  );
}

function isAmongTests(folder: string): boolean {
  return folder.split("/").some((name) => TEST_FOLDERS.has(name));
}
