// What a code file depends on because of where it lies: configuration above it, and data around it.

import { childOf, folderOf, foldersAbove, isWithin, memoize, nameOf } from "../host/mod.ts";
import type { Dependency, EdgeKind, Group, Inherited } from "./language.ts";
import type { Layout } from "./layout.ts";
import { isLockfile } from "./lockfiles/pins.ts";
import { FIXTURE_FOLDERS, RUNNER_CONFIGURATION } from "./test_names.ts";

/** Files that are inputs of the code in a folder or, if `inherited`, of all code below it. */
class FolderInputs {
  readonly #byFolder = new Map<string, string[]>();

  constructor(readonly kind: EdgeKind, readonly title: string, readonly inherited: boolean) {}

  put(folder: string, path: string): void {
    this.#byFolder.getOrInsert(folder, []).push(path);
  }

  seenFrom(folder: string): Dependency[] {
    const folders = this.inherited ? [folder, ...foldersAbove(folder)] : [folder];
    return folders.filter((at) => this.#byFolder.has(at)).map(this.#dependencyOn);
  }

  readonly #dependencyOn = memoize((folder: string): Dependency => {
    const name = `${this.title} ${folder === "." ? "the project's root" : folder}`;
    const group: Group = { name, members: () => this.#byFolder.get(folder)! };
    return { on: group, kind: this.kind };
  });
}

/** Sorts configuration and data by the code that depends on them. */
export class Surroundings {
  readonly #configuration = new FolderInputs("config", "the configuration in", true);
  readonly #runners = new FolderInputs("setup", "the test configuration in", true);
  readonly #data = new FolderInputs("data", "the data of", false);
  readonly #testData = new FolderInputs("data", "the test data under", true);
  readonly #unused = new FolderInputs("assumed", "the files with no known user under", true);
  readonly #snapshots = new Map<string, Dependency[]>();

  /** `isUsed` says whether code or the policy names a file. */
  constructor(readonly layout: Layout, readonly isUsed: (path: string) => boolean) {
    for (const path of layout.index.paths) {
      if (layout.idle.has(path)) continue;
      const fixturesOwner = this.#fixturesOwner(folderOf(path));
      if (fixturesOwner !== undefined) this.#testData.put(fixturesOwner, path);
      if (layout.configuration.has(path)) this.#placeConfiguration(path);
      else if (!layout.code.has(path)) this.#placeData(path, fixturesOwner !== undefined);
    }
  }

  /** The inputs of a code file. `testing` is whether it has a part in tests. */
  of(path: string, testing: boolean): (Dependency | Inherited)[] {
    const folder = folderOf(path);
    // All code below depends on configuration, which would pass the data beside it on to all of them.
    const passesOn = this.layout.appliesToAll(path);
    const common = passesOn ? this.#forAll(folder) : this.#forSource(folder);
    return testing && !passesOn ? [...this.#snapshots.get(path) ?? [], common, this.#forTests(folder)] : [common];
  }

  readonly #forAll = memoize((folder: string) => [
    ...this.#configuration.seenFrom(folder),
    ...this.#unused.seenFrom(folder),
  ]);
  readonly #forSource = memoize((folder: string) => [...this.#data.seenFrom(folder), ...this.#forAll(folder)]);
  readonly #forTests = memoize((folder: string) => [
    ...this.#runners.seenFrom(folder),
    ...this.#testData.seenFrom(folder),
  ]);

  /** The folder that holds the outermost fixture folder around a folder. */
  readonly #fixturesOwner = memoize((folder: string): string | undefined => {
    const fixtures = [folder, ...foldersAbove(folder)].findLast((above) => FIXTURE_FOLDERS.has(nameOf(above)));
    return fixtures && folderOf(fixtures);
  });

  #placeConfiguration(path: string): void {
    // Code depends on its own part of a lockfile, by `addLockfileEdges`.
    if (isLockfile(path)) return;
    // A runner's code loads setup files, which load the product. Were all source to depend on it, all would be one cycle.
    const onlyForTests = this.layout.code.has(path) && RUNNER_CONFIGURATION.test(nameOf(path));
    (onlyForTests ? this.#runners : this.#configuration).put(folderOf(path), path);
  }

  #placeData(path: string, isFixture: boolean): void {
    const { layout } = this;
    const test = this.#testOfSnapshot(path);
    if (test !== undefined) return void this.#snapshots.getOrInsert(test, []).push({ on: path, kind: "data" });

    const folder = folderOf(path);
    const [owner, root] = [layout.ownerAt(folder), layout.packageAt(folder)];
    const testFolder = layout.isInTestFolder(folder)
      ? [folder, ...foldersAbove(folder)].findLast(layout.isInTestFolder)
      : undefined;
    // The `testdata` beside a package is for its tests, and does not reach its importers.
    const onlyForTests = isFixture && testFolder !== undefined && owner !== undefined && !isWithin(testFolder, owner);
    if (owner !== undefined) (onlyForTests ? this.#testData : this.#data).put(owner, path);
    if (testFolder !== undefined && !isFixture) {
      this.#testData.put(owner !== undefined && isWithin(testFolder, owner) ? owner : testFolder, path);
    }
    // Code at a package's root is the nearest to every stray file, which says little about who uses them.
    const hasOwner = owner !== undefined && !isWithin(owner, root);
    const kind = layout.index.snapshot.files.get(path)?.kind;
    if (kind === "submodule" || (!this.isUsed(path) && (layout.isRun(path) || !hasOwner))) this.#unused.put(root, path);
  }

  #testOfSnapshot(path: string): string | undefined {
    if (!path.endsWith(".snap")) return undefined;
    const folder = folderOf(path);
    const test = childOf(nameOf(folder) === "__snapshots__" ? folderOf(folder) : folder, nameOf(path).slice(0, -5));
    return this.layout.tests.has(test) ? test : undefined;
  }
}
