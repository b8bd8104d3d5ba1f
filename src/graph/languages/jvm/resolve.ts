import { childOf, folderOf, foldersAbove, nameOf } from "../../../host/mod.ts";
import type { Dependency, Group, Resolver, Tree } from "../../language.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf, namedFiles } from "../mentions.ts";
import { ClassPath } from "./class_path.ts";
import { isTestSource, Modules } from "./modules.ts";
import { Names, type Viewpoint } from "./names.ts";
import { RunTime } from "./run_time.ts";
import type { JvmScan } from "./scan.ts";

/** Resolves Java and Kotlin names to the files that declare them. */
export function jvmResolver(tree: Tree<JvmScan>): Resolver<JvmScan> {
  const modules = new Modules(tree);
  const names = new Names(tree, modules);
  const classPath = new ClassPath(tree, modules, names);
  const runTime = new RunTime(tree, classPath);

  const buildOf: (module: string) => Group = memoize((module: string) =>
    groupOf(`the build of JVM module ${module}`, () => {
      const { files, uses, tools } = modules.buildOf(module);
      const run = tools.flatMap((tool) => [classPath.of(tool, "code"), classPath.of(tool, "resources")]);
      return [...files, ...[...uses, ...tools].map(buildOf), ...run];
    })
  );

  // What these declare is unknown, so any file may use them.
  const unread = once(() => {
    const files = tree.paths().filter((path) => /\.(java|kt)$/.test(path) && !tree.scans.has(path));
    return Map.groupBy(files, (path) => modules.of(path));
  });

  function* imported(path: string, scan: JvmScan, from: Viewpoint): Generator<Dependency> {
    for (const { name, line } of scan.imports) {
      const found = names.qualified(name.replace(/\.\*$/, ""), from);
      for (const on of found) yield { on, kind: "import", line };
      const isPlaced = found.length > 0 || (name.endsWith(".*") && names.isPackage(name.slice(0, -2)));
      if (isPlaced || !names.looksFirstParty(name, from.module)) continue;
      yield { on: tree.packageAround(path), kind: "import", line, unplaced: name };
    }
    for (const { name, line } of scan.qualified) {
      for (const on of names.qualified(name, from)) yield { on, kind: "import", line };
    }
  }

  function* inScope(scan: JvmScan, from: Viewpoint): Generator<Dependency> {
    const wildcards = scan.imports.filter(({ name }) => name.endsWith(".*"));
    const scopes = [{ name: `${scan.package}.*`, line: undefined }, ...wildcards];
    for (const { name, line } of scopes) {
      const packageName = name.slice(0, -2);
      if (!names.isPackage(packageName)) continue;
      for (const word of [...scan.words, "*"]) {
        const on = names.inPackage(packageName, word, from);
        if (on !== undefined) yield { on, kind: line === undefined ? "package" : "import", line };
      }
    }
  }

  function* dependencies(path: string, scan: JvmScan): Generator<Dependency> {
    // Every file of a module depends on its script and its descriptor, which must not tie them to each other.
    if (path.endsWith(".gradle.kts") || nameOf(path) === "module-info.java") return;
    const from = { module: modules.of(path), seesTests: isTestSource(path) || tree.isTest(path) };
    yield { on: buildOf(from.module), kind: "config" };
    yield* imported(path, scan, from);
    yield* inScope(scan, from);
    yield* descriptors(tree, path);
    yield* runTime.dependencies(scan, from);
    yield* namedFiles(tree, path, scan.literals);
    const files = unread().get(from.module);
    if (files) yield { on: groupOf(`the unread code of JVM module ${from.module}`, () => files), kind: "assumed" };
  }

  return { dependencies };
}

/** The `package-info.java` beside a file, and the `module-info.java` above it. */
function* descriptors(tree: Tree, path: string): Generator<Dependency> {
  const above = [...foldersAbove(path)].map((folder) => childOf(folder, "module-info.java"));
  for (const on of [childOf(folderOf(path), "package-info.java"), ...above]) {
    if (tree.isFile(on)) yield { on, kind: "config" };
  }
}
