import { childOf, folderOf, foldersAbove, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Dependency, Group, Resolver, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { filesBelow, filesMatching, groupOf, namedFiles } from "../mentions.ts";
import { Modules } from "./modules.ts";
import type { GoScan } from "./scan.ts";

/** What the `go` command builds into a package: Go, and the C, assembly and objects beside it. */
const SOURCE = /^[^_.].*\.(go|c|cc|cpp|cxx|m|h|hh|hpp|hxx|f|F|for|f90|s|S|sx|swig|swigcxx|syso)$/;

/** Resolves Go imports to packages, each of which is one group. */
export function goResolver(tree: Tree<GoScan>): Resolver<GoScan> {
  const modules = new Modules(tree);
  const isBuilt = (file: string): boolean => SOURCE.test(nameOf(file)) && !tree.scans.get(file)?.ignored;
  const isTestFile = (file: string): boolean => file.endsWith("_test.go");

  const packageIn = memoize((folder: string): Group =>
    groupOf(`Go package ${folder}`, () => tree.filesIn(folder).filter((file) => isBuilt(file) && !isTestFile(file)))
  );

  // Internal and external tests are one program, with one TestMain and every init.
  const testsIn = memoize((folder: string): Group =>
    groupOf(
      `the tests of Go package ${folder}`,
      () => tree.filesIn(folder).filter((file) => isBuilt(file) && isTestFile(file)),
    )
  );

  // Neither file says which of the other modules use which, so any of them may use all.
  const versionsAbove = memoize((folder: string): Dependency[] =>
    [folder, ...foldersAbove(folder)].flatMap((above) => [childOf(above, "go.mod"), childOf(above, "go.sum")])
      .filter((file) => tree.isFile(file)).map((on) => ({ on, kind: "config" }))
  );

  function* imported(folder: string, scan: GoScan): Generator<Dependency> {
    for (const { name, line } of scan.imports) {
      const { folders, missingFrom } = modules.place(folder, name);
      for (const found of folders) yield { on: packageIn(found), kind: "import", line };
      if (missingFrom === undefined) continue;
      yield { on: tree.packageAround(childOf(missingFrom, "go.mod")), kind: "import", line, unplaced: name };
    }
    for (const { name, line } of scan.linked) {
      for (const found of modules.place(folder, name).folders) yield { on: packageIn(found), kind: "import", line };
    }
  }

  /** What is generated may be ignored by git, so the package depends on the generator and on what that is given. */
  function* generatedFrom(folder: string, scan: GoScan): Generator<Dependency> {
    for (const { name, line } of scan.generators) {
      const target = resolvePath(folder, name);
      const local = target !== undefined && name.startsWith(".") && tree.isFolder(target) ? [target] : [];
      const isSource = (at: string): boolean => tree.filesIn(at).some((file) => file.endsWith(".go"));
      const folders = [...local, ...name.includes("/") ? modules.place(folder, name).folders : []];
      for (const at of folders) {
        yield { on: isSource(at) ? packageIn(at) : filesBelow(tree, at), kind: "assumed", line };
      }
      if (target !== undefined && tree.isFile(target)) yield { on: target, kind: "assumed", line };
    }
  }

  function* dependencies(path: string, scan: GoScan): Generator<Dependency> {
    const folder = folderOf(path);
    if (isBuilt(path)) yield { on: packageIn(folder), kind: "package" };
    if (isTestFile(path)) {
      yield { on: testsIn(folder), kind: "package" };
      const testdata = childOf(folder, "testdata");
      if (tree.isFolder(testdata)) yield { on: filesBelow(tree, testdata), kind: "data" };
    }
    for (const vendor of modules.vendorsOf(folder)) {
      if (tree.isFile(`${vendor}/modules.txt`)) yield { on: `${vendor}/modules.txt`, kind: "config" };
    }
    if (scan.runsGo) yield { on: tree.packageAround(path), kind: "assumed" };
    for (const { name, line } of scan.embeds) {
      yield { on: filesMatching(tree, childOf(folder, name)), kind: "data", line };
    }
    yield* imported(folder, scan);
    if (scan.imports.some(({ name }) => modules.isOfOtherModule(folder, name))) yield* versionsAbove(folder);
    yield* generatedFrom(folder, scan);
    yield* cgoInputs(tree, folder, scan);
    yield* namedFiles(tree, path, scan.literals);
  }

  return { dependencies };
}

function* cgoInputs(tree: Tree, folder: string, scan: GoScan): Generator<Dependency> {
  for (const { name, line } of scan.headers) {
    const beside = resolvePath(folder, name);
    // Include paths may come from the environment or pkg-config, so any header of that name will do.
    const headers = beside && tree.isFile(beside) ? [beside] : tree.filesNamed(nameOf(name));
    for (const on of headers) yield { on, kind: "include", line };
  }
  for (const { name, line } of scan.cgoPaths) {
    const target = resolvePath(folder, name);
    if (target === undefined || target === folder) continue;
    yield { on: tree.isFile(target) ? target : tree.everythingUnder(target), kind: "include", line };
  }
}
