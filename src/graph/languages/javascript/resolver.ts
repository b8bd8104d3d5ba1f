// Turns what a scan found into edges.

import { childOf, folderOf, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Dependency, EdgeKind, Group, Inherited, Resolver, Tree } from "../../language.ts";
import { memoize, memoizeLatest, once } from "../../traces.ts";
import { groupOf, matchGlob } from "../mentions.ts";
import { ambientDeclarations } from "./ambient.ts";
import { isToolConfiguration } from "./conventions.ts";
import { Frameworks } from "./frameworks.ts";
import { Modules } from "./modules.ts";
import { namedByPath, type Reader } from "./named_paths.ts";
import { inherited, isInTestFolder, Project } from "./project.ts";
import { ANY, isRelative, type Reference, type ScriptScan, shown } from "./reference.ts";
import { mayNameOthers, scanAsset } from "./scan.ts";
import type { Named } from "./tools.ts";

type Target = string | Group;
/** How a name is looked up. Code for tests sees more behind a path than the product does. */
type Way = Reference["kind"] | "path in a test";
type Edge = Pick<Dependency, "on" | "kind">;

/** What a name rests on, wherever in a folder it is written. */
interface Answer {
  readonly edges: readonly Edge[];
  readonly isUnplaced: boolean;
}

/** Resolves the JavaScript family's names in one tree. */
export class ScriptResolver implements Resolver<ScriptScan> {
  readonly #tree: Tree<ScriptScan>;
  readonly #project: Project;
  readonly #modules: Modules;
  readonly #frameworks: Frameworks;
  readonly #ambient: (path: string, scan: ScriptScan) => string[];
  readonly #testFolders: (none: "") => readonly string[];
  /** Files come in the order of their paths. Keeping every folder's answers would cost more than it saves. */
  readonly #answers = memoizeLatest((folder: string) =>
    memoize((way: Way) => memoize((name: string) => this.#lookUp(way, name, folder)))
  );

  constructor(tree: Tree<ScriptScan>) {
    this.#tree = tree;
    this.#project = new Project(tree);
    this.#modules = new Modules(this.#project);
    this.#frameworks = new Frameworks(this.#project, this.#modules.files);
    this.#testFolders = tree.question("settings of scripts' tests", () => [
      ...new Set(tree.scans.keys().filter(tree.isTest).map(folderOf).map(this.#project.settingsFolder)),
    ]);
    this.#ambient = ambientDeclarations(this.#project, this.#modules.compilerOptions);
  }

  dependencies(path: string, scan: ScriptScan): (Dependency | Inherited)[] {
    const folder = folderOf(path);
    const home = this.#project.settingsFolder(folder);
    const own = this.#referredTo(path, scan);
    if (isToolConfiguration(nameOf(path))) {
      return [...own.filter((it) => this.#isReadByTool(it)), this.#configuration(home)];
    }
    const found: (Dependency | Inherited)[] = [...own, this.#configuration(home)];
    if (path.endsWith("x")) found.push(this.#jsxRuntime(folder));
    if (this.#tree.isTest(path) || scan.holdsTests) found.push(this.#setup(home), ...this.#frameworks.beforeTest(path));
    found.push(this.#surroundings(home));
    for (const on of this.#ambient(path, scan)) found.push({ on, kind: "config" });
    return found;
  }

  setupFiles(): Iterable<string> {
    const loaded = new Set([...new Set(this.#testFolders("").map(this.#setup))].flat().map(({ on }) => on));
    return loaded.values().filter((on) => typeof on === "string").filter((path) => this.#tree.scans.has(path));
  }

  #referredTo(path: string, scan: ScriptScan): Dependency[] {
    const folder = folderOf(path);
    const found: Dependency[] = [];
    const [answers, isForTests] = [this.#answers(folder), once(() => this.#isForTests(path))];
    // Guesses come last, because the first edge to a file is the one that explains it.
    const guessed: Dependency[] = [];
    for (const { name, line, kind } of scan.references) {
      const { edges, isUnplaced } = answers(kind === "path" && isForTests() ? "path in a test" : kind)(name);
      if (edges[0]?.kind === "assumed" && isToolConfiguration(nameOf(path))) continue;
      for (const { on, kind } of edges) if (on !== path) found.push({ on, kind, line });
      const isOpen = name.startsWith(ANY) && this.#tree.scans.has(path);
      if (!isUnplaced || (kind !== "module" && !isOpen)) continue;
      guessed.push({ on: this.#widest(path), kind: "assumed", line, unplaced: shown(name) });
      if (isOpen) guessed.push(...this.#localPackages(this.#project.packageRoot(folder)));
    }
    return found.concat(guessed);
  }

  #isForTests(path: string): boolean {
    return this.#tree.isTest(path) || isInTestFolder(path) ||
      /\b(?:test|spec)s?\b|(?:vitest|jest|mocha)[^/]*$/i.test(path);
  }

  /** The product may load anything in its package, but not its tests. */
  #widest(path: string): Group {
    return this.#isForTests(path) ? this.#tree.packageAround(path) : this.#project.loadableFrom(folderOf(path));
  }

  readonly #localPackages = memoize((root: string): Dependency[] =>
    this.#modules.packages.localDependencies(root).map((other) => ({
      on: this.#modules.files.buildInputs(other),
      kind: "assumed",
    }))
  );

  /** All code below rests on a tool's configuration, so the sources and folders that it merely lists are left out. */
  #isReadByTool({ on, kind }: Dependency): boolean {
    return kind !== "data" || (typeof on === "string" ? !this.#tree.scans.has(on) && !mayNameOthers(on) : false);
  }

  #lookUp(way: Way, name: string, folder: string): Answer {
    if (way === "path" || way === "path in a test") return this.#byPath(name, { folder, seesTests: way !== "path" });
    if (way === "glob") return this.#toAnswer([this.#globbed(name, folder)], "import");
    const { targets, isUnplaced } = this.#modules.resolve(name, folder);
    const mocks = way === "mock" ? targets.flatMap((target) => this.#mocksOf(target)) : [];
    const { edges } = this.#toAnswer(targets.concat(mocks, this.#frameworks.sourcesOf(name, folder)), "import");
    return { edges, isUnplaced };
  }

  #byPath(name: string, reader: Reader): Answer {
    const named = namedByPath(this.#project, this.#modules.files, name, reader);
    const guess = named.length === 0 && this.#tree.endingIn(reader.folder, name.slice(name.lastIndexOf(ANY) + 1));
    return guess ? this.#toAnswer([guess], "assumed") : this.#toAnswer(named, "data");
  }

  #toAnswer(targets: readonly Target[], kind: EdgeKind): Answer {
    const edges: Edge[] = [];
    for (const on of new Set(targets)) {
      const isCode = typeof on !== "string" || this.#tree.scans.has(on);
      const isManifest = !isCode && this.#project.manifestsIn(folderOf(on)).includes(on);
      edges.push({ on, kind: isManifest ? "config" : kind });
      if (!isCode && !isManifest && mayNameOthers(on)) edges.push({ on: this.#namedByAsset(on), kind });
    }
    return { edges, isUnplaced: false };
  }

  /** Style sheets and pages are data, with no edges of their own. Their users take those on. */
  readonly #namedByAsset = memoize((path: string): Group =>
    groupOf(`what ${path} names`, () => {
      const scan = scanAsset(this.#tree.text(path) ?? "", path);
      return this.#referredTo(path, scan).map(({ on }) => on);
    })
  );

  #mocksOf(target: Target): readonly string[] {
    if (typeof target !== "string") return [];
    return this.#modules.files.at(childOf(folderOf(target), `__mocks__/${nameOf(target).replace(/\.\w+$/, "")}`));
  }

  #globbed(globs: string, folder: string): Group {
    const matched = (glob: string): string[] => {
      const root = this.#project.packageRoot(folder);
      const places = glob.startsWith("**") ? [childOf(root, glob)] : this.#modules.paths(glob, folder);
      return places.flatMap((place) => matchGlob(this.#tree, place));
    };
    return groupOf(`what ${globs.replaceAll("\n", ", ")} matches in ${folder}`, () => {
      const [unwanted, wanted] = [true, false].map((not) =>
        globs.split("\n").filter((it) => it.startsWith("!") === not)
      );
      // An intricate glob is taken for its whole folder, which is no reason to leave a file out.
      const left = new Set(
        unwanted!.filter((it) => !/[[(\\{]|\*.*\*.*\*.*\*/.test(it)).flatMap((it) => matched(it.slice(1))),
      );
      const files = wanted!.flatMap(matched).filter((path) => !left.has(path));
      return this.#toAnswer(files, "import").edges.map(({ on }) => on);
    });
  }

  /** The files that configuration above a folder extends or takes its import map from. */
  readonly #configuration = memoize((folder: string): Dependency[] => {
    const options = [...this.#modules.compilerOptions(folder), ...this.#modules.denoOptions(folder)];
    return [...new Set(options.flatMap(({ files }) => files))].map((on) => ({ on, kind: "config" }));
  });

  /** The nearest options' `types`, the tools' plugins, and what frameworks put in scope. */
  readonly #surroundings = memoize((folder: string): Dependency[] => [
    ...this.#nearestOptions(folder).flatMap((options) =>
      options.types.flatMap((name) => this.#edges(name, options.folder, "config"))
    ),
    ...this.#plugins(folder),
    ...this.#frameworks.around(folder),
  ]);

  readonly #jsxRuntime = memoize((folder: string): Dependency[] => {
    const compilers = this.#nearestOptions(folder).map(({ jsxImportSource: name, folder }) => ({ name, folder }));
    return [...compilers, ...this.#modules.tools.jsxSources(folder)].flatMap(({ name, folder: declaredIn }) => {
      if (name === undefined) return [];
      const from = isRelative(name) ? declaredIn : folder;
      return ["jsx-runtime", "jsx-dev-runtime"].flatMap((runtime) => this.#edges(`${name}/${runtime}`, from, "import"));
    });
  });

  #nearestOptions(folder: string): { folder: string; types: readonly string[]; jsxImportSource?: string }[] {
    const compilers = this.#modules.compilerOptions(folder);
    return [...compilers.filter((it) => it.folder === compilers[0]!.folder), ...this.#modules.denoOptions(folder)];
  }

  readonly #setup = inherited((folder) => this.#loaded(this.#modules.tools.preloads(folder), "setup"));

  readonly #plugins = inherited((folder) => this.#loaded(this.#modules.tools.plugins(folder), "config"));

  /** What a tool loads by name. It may be a package, a glob, or a path with no leading dot. */
  #loaded(names: readonly Named[], kind: EdgeKind): Dependency[] {
    return names.flatMap(({ name, folder }) => {
      const path = resolvePath(folder, name);
      if (path === undefined || !/\w/.test(shown(name).split("*")[0]!)) return [];
      if (name.includes("*")) return matchGlob(this.#tree, path).map((on) => ({ on, kind }));
      return (isRelative(name) ? [name] : [name, `./${name}`]).flatMap((it) => this.#edges(it, folder, kind));
    });
  }

  #edges(name: string, folder: string, kind: EdgeKind): Dependency[] {
    return this.#answers(folder)("optional")(name).edges.map(({ on }) => ({ on, kind }));
  }
}
