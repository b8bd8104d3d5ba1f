import { childOf, folderOf, foldersAbove, isWithin, relativePath } from "../../../host/mod.ts";
import type { Dependency, Group, Resolver, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { filesBelow, filesOf, groupOf, namedFiles } from "../mentions.ts";
import { libraryName, type Package, packageReader, type Requirement } from "./cargo.ts";
import { type Crate, crateOf, includedFile, moduleFiles } from "./crates.ts";
import type { ModuleDeclaration, RustScan } from "./scan.ts";

/** Resolves Rust files to their crates, and crates to those that they are built with. */
export function rustResolver(tree: Tree<RustScan>): Resolver<RustScan> {
  return new RustResolver(tree);
}

class RustResolver implements Resolver<RustScan> {
  readonly #packageIn: (folder: string) => Package;
  readonly #cratesIn = new Map<string, Crate[]>();
  readonly #cratesWith = new Map<string, Crate[]>();
  readonly #placed = new Map<ModuleDeclaration, readonly string[]>();
  /** The Rust files that no crate is seen to use, by their package's folder. */
  readonly #looseIn: Map<string | undefined, string[]>;
  readonly #libraryName = memoize((folder: string) => libraryName(this.tree, folder));

  constructor(readonly tree: Tree<RustScan>) {
    this.#packageIn = packageReader(tree);
    for (const owner of tree.filesNamed("Cargo.toml").map(folderOf).map(this.#packageIn)) {
      const crates = owner.targets.map((target) => crateOf(tree, owner, target, this.#placed));
      this.#cratesIn.set(owner.folder, crates);
      for (const crate of crates) {
        for (const file of crate.files.union(crate.testFiles)) this.#cratesWith.getOrInsert(file, []).push(crate);
      }
    }
    const loose = tree.paths().filter((path) => path.endsWith(".rs") && !this.#cratesWith.has(path));
    this.#looseIn = Map.groupBy(loose, (path) => this.#homeOf(path));
  }

  *dependencies(path: string, scan: RustScan): Generator<Dependency> {
    const home = this.#homeOf(path);
    const crates = this.#cratesWith.get(path) ?? [];
    // A helper shared by several tests ties them together only if it reaches back into them.
    const seesCrate = crates.length === 1 || scan.roots.includes("crate") || scan.roots.includes("super");
    for (const crate of crates) {
      if (seesCrate) yield { on: this.#whole(crate), kind: "package" };
      yield* this.#builtWith(crate);
      yield* this.#forTests(crate, path, scan);
    }
    if (crates.length === 0) yield* this.#ofLooseFile(home);
    const start = crates.some(({ kind }) => kind === "test")
      ? scan.blindSpots?.find(({ kind }) => kind === "process")
      : undefined;
    if (start) yield { on: this.#programs, kind: "assumed", line: start.line };
    yield* this.#modules(path, scan);
    yield* this.#includes(path, scan, crates[0]?.owner.folder ?? home ?? ".");
    yield* namedFiles(this.tree, path, scan.literals);
  }

  /** A workspace's programs are built into one folder, where any of its tests can find them. */
  readonly #programs = groupOf(
    "the Rust programs",
    () => [...this.#cratesIn.keys()].flatMap((folder) => this.#crates(folder, ["bin"])).map(({ on }) => on),
  );

  #homeOf(path: string): string | undefined {
    return foldersAbove(path).find((folder) => this.#cratesIn.has(folder));
  }

  /** Loose files below a crate's root count as its own, since a macro may declare them. */
  readonly #whole = memoize((crate: Crate): Group =>
    groupOf(`Rust crate ${crate.root}`, () => [...crate.files, ...this.#looseBeside(crate)])
  );

  #looseBeside({ kind, root, owner }: Crate): Group[] {
    const folder = folderOf(root);
    if (kind === "build" && folder === owner.folder) return [];
    const files = (): string[] => (this.#looseIn.get(owner.folder) ?? []).filter((file) => isWithin(folder, file));
    return [groupOf(`the Rust files in ${folder} that no crate declares`, files)];
  }

  readonly #builtWith = memoize((crate: Crate): Dependency[] => {
    const { kind, owner } = crate;
    const edges = owner.settings.map((on): Dependency => ({ on, kind: "config" }));
    if (!owner.isReadable) edges.push({ on: this.tree.everythingUnder("."), kind: "assumed" });
    if (kind === "build") {
      return [...edges, ...this.#required(owner, "build"), { on: this.#buildInputs(owner), kind: "assumed" }];
    }
    const isShipped = kind === "lib" || kind === "bin";
    // Cargo builds a package's programs for its tests and benchmarks to run.
    const siblings = kind === "test" || kind === "bench" ? ["build", "lib", "bin"] : ["build", "lib"];
    return [
      ...edges,
      ...this.#crates(owner.folder, siblings).filter(({ on }) => on !== this.#whole(crate)),
      ...this.#required(owner, "normal"),
      ...isShipped ? [] : this.#required(owner, "dev"),
    ];
  });

  /** What only a crate's tests use is given to the files that hold them, and so kept from the rest where it can be. */
  *#forTests(crate: Crate, path: string, scan: RustScan): Generator<Dependency> {
    const isTestFile = !crate.files.has(path);
    if (crate.testFiles.size > 0 && (isTestFile || scan.hasTestCode)) {
      yield { on: groupOf(`the test modules of Rust crate ${crate.root}`, () => crate.testFiles), kind: "package" };
    }
    const isNamed = ({ name, folder }: Requirement): boolean =>
      scan.roots.includes(name) || scan.roots.includes(this.#libraryName(folder) ?? name);
    yield* this.#required(crate.owner, "dev", isTestFile || scan.includesDocs ? undefined : isNamed);
  }

  #required(owner: Package, kind: Requirement["kind"], isUsed = (_: Requirement): boolean => true): Dependency[] {
    return owner.requirements.filter((entry) => entry.kind === kind && isUsed(entry)).flatMap(({ name, folder }) => {
      const libraries = this.#crates(folder, ["lib"]);
      if (libraries.length > 0) return libraries;
      if (this.#cratesIn.has(folder)) return this.#crates(folder, ["bin"]);
      // An uninitialised submodule is a file.
      const submodule = [folder, ...foldersAbove(folder)].find((at) => this.tree.isFile(at));
      if (submodule) return [{ on: submodule, kind: "import" }];
      return [{ on: this.tree.everythingUnder("."), kind: "import", unplaced: name }];
    });
  }

  readonly #byKind = memoize((folder: string) =>
    Map.groupBy(this.#cratesIn.get(folder) ?? [], ({ kind }): string => kind)
  );

  #crates(folder: string, kinds: readonly string[]): Dependency[] {
    const crates = kinds.flatMap((kind) => this.#byKind(folder).get(kind) ?? []);
    return crates.map((crate) => ({ on: this.#whole(crate), kind: crate.kind === "build" ? "setup" : "import" }));
  }

  /** A build script may read or compile anything in its package. */
  #buildInputs({ folder }: Package): Group {
    const isInput = (file: string): boolean =>
      this.#homeOf(file) === folder && !/\.rs$|^(tests|benches|examples)\//.test(relativePath(folder, file));
    const files = (): string[] => [...filesOf(this.tree.everythingUnder(folder))].filter(isInput);
    return groupOf(`what ${childOf(folder, "build.rs")} may read`, files);
  }

  #ofLooseFile(home: string | undefined): Dependency[] {
    if (home === undefined) {
      // Another build system says which files form a crate, and what it links.
      const files = (): string[] => this.tree.paths().filter((path) => path.endsWith(".rs"));
      return [{ on: groupOf("all Rust files", files), kind: "assumed" }];
    }
    const owner = this.#packageIn(home);
    return [...this.#crates(home, ["lib", "bin"]), ...this.#required(owner, "normal"), ...this.#required(owner, "dev")];
  }

  *#modules(path: string, scan: RustScan): Generator<Dependency> {
    for (const declaration of scan.modules) {
      const { name, line, testOnly } = declaration;
      const files = this.#placed.get(declaration) ??
        [true, false].flatMap((owns) => moduleFiles(this.tree, path, owns, declaration));
      if (files.length === 0) {
        yield { on: this.tree.packageAround(path), kind: "import", line, unplaced: `mod ${name}` };
      }
      if (!testOnly) yield* files.map((on): Dependency => ({ on, kind: "import", line }));
    }
  }

  *#includes(path: string, scan: RustScan, home: string): Generator<Dependency> {
    for (const include of scan.includes) {
      const { name, line, isCode } = include;
      const file = includedFile(this.tree, path, home, include);
      if (file) yield { on: file, kind: isCode ? "include" : "data", line };
      else yield { on: filesBelow(this.tree, home), kind: "data", line, unplaced: name || "a computed include" };
    }
  }
}
