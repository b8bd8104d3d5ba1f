import { childOf, folderOf, foldersAbove } from "../../../host/mod.ts";
import type { Dependency, Group, Resolver, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { groupOf, namedFiles } from "../mentions.ts";
import { Constants, isTestCode } from "./constants.ts";
import { Loads } from "./loads.ts";
import { Rails } from "./rails.ts";
import type { RubyScan } from "./scan.ts";

const REQUIRE_OPTION = /(?:^|\s)(?:--require[= ]|-r) *["']?([^\s"']+)/g;
const STARTS_AUTOLOADER = /^(for_gem|push_dir)/;

/** Resolves what Ruby files load, and the constants that they name. */
export function rubyResolver(tree: Tree<RubyScan>): Resolver<RubyScan> {
  const loads = new Loads(tree);
  const constants = new Constants(tree);
  const rails = new Rails(tree, constants);
  const isShipped = (path: string): boolean => /\.(rb|rake)$/.test(path) && !isTestCode(tree, path);
  const shipped = groupOf(
    "all Ruby but tests",
    () => tree.paths().filter((at) => isShipped(at) && !/(^|\/)db\//.test(at)),
  );

  /** What `--require` in a folder's `.rspec` loads before every spec. */
  const preloadedIn = memoize((folder: string): (string | Group)[] => {
    const options = [...(tree.text(childOf(folder, ".rspec")) ?? "").matchAll(REQUIRE_OPTION)];
    const spec = childOf(folder, "spec/any_spec.rb");
    return options.flatMap(([, name = ""]) => loads.find(spec, { name, isGlob: false, isRelative: false }));
  });

  function* byConstant(scan: RubyScan, seesTests: boolean): Generator<Dependency> {
    for (const { name, line } of scan.constants) {
      for (const on of constants.named(name, seesTests)) yield { on, kind: "import", line };
    }
    for (const { name, line } of scan.implied) {
      for (const on of constants.implied(name, seesTests)) yield { on, kind: "import", line };
    }
    // A file also sees the methods that others add to its classes.
    for (const on of scan.defines.flatMap((name) => constants.named(name, seesTests))) yield { on, kind: "package" };
    if (scan.reflects) yield { on: shipped, kind: "assumed" };
  }

  function* dependencies(path: string, scan: RubyScan): Generator<Dependency> {
    const seesTests = isTestCode(tree, path);
    yield* loads.dependencies(path, scan.loads);
    yield* byConstant(scan, seesTests);
    yield* rails.dependencies(path, scan, seesTests);
    yield* namedFiles(tree, path, scan.literals);
    if (scan.calls.some((name) => STARTS_AUTOLOADER.test(name))) {
      yield { on: tree.everythingUnder(folderOf(path)), kind: "assumed" };
    }
    if (tree.isTest(path)) { for (const on of foldersAbove(path).flatMap(preloadedIn)) yield { on, kind: "setup" }; }
  }

  function setupFiles(): string[] {
    const preloaded = tree.filesNamed(".rspec").map(folderOf).flatMap((folder) => preloadedIn(folder));
    // A library that `.rspec` loads is still the code under test.
    return preloaded.filter((on) => typeof on === "string").filter((file) => !/(^|\/)lib\//.test(file));
  }

  return { dependencies, setupFiles };
}
