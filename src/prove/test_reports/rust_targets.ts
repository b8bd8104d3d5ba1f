// Rust names a test by its module path within a target: a library, a program or an integration test.

import { stringsOf, tomlOf, valueAt } from "../../gate/checks/mod.ts";
import { childOf, folderOf, memoize, nameOf, resolvePath } from "../../host/mod.ts";
import type { FileFinder } from "./file_finder.ts";

/** What Cargo builds into one test program. */
export interface Target {
  readonly packageName: string;
  readonly packageFolder: string;
  readonly name: string;
  /** The file of its root module. */
  readonly root: string;
}

/** Where a module path leads in a target. */
export interface Trace {
  readonly file: string;
  /** How many parts of the path the source declares. Macros can declare others. */
  readonly declared: number;
}

/** The kinds of target, and where it finds them unasked. */
const KINDS = [["lib"], ["bin", "src/bin"], ["test", "tests"], ["bench", "benches"], ["example", "examples"]] as const;
const MODULE = /(?:#\[path\s*=\s*"([^"]+)"\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\b[^\n]*?)?)?\bmod\s+(?:r#)?(\w+)\s*([;{])/g;

/** Every target of every package. */
export function rustTargets(files: FileFinder): Target[] {
  return files.listing.named("Cargo.toml").flatMap((path) => targetsOf(path, files));
}

/** A target's name as the compiler has it. */
export function crateName(name: string): string {
  return name.replaceAll("-", "_");
}

function targetsOf(manifestPath: string, { listing }: FileFinder): Target[] {
  const manifest = tomlOf(manifestPath, listing);
  const [packageName] = stringsOf(valueAt(manifest, "package", "name"));
  if (packageName === undefined) return [];
  const packageFolder = folderOf(manifestPath);
  return KINDS.flatMap(([kind, folder]) => {
    const names = new Map<string, string>();
    if (kind === "lib") names.set("src/lib.rs", packageName);
    if (kind === "bin") names.set("src/main.rs", packageName);
    const prefix = `${childOf(packageFolder, folder ?? "")}/`;
    for (const path of folder && listing.isFolder(prefix.slice(0, -1)) ? listing.paths : []) {
      const name = path.startsWith(prefix) && /^([^/]+)(\/main)?\.rs$/.exec(path.slice(prefix.length))?.[1];
      if (name) names.set(`${folder}/${path.slice(prefix.length)}`, name);
    }
    for (const table of [valueAt(manifest, kind) ?? []].flat()) {
      const [path = kind === "lib" ? "src/lib.rs" : undefined] = stringsOf(valueAt(table, "path"));
      if (path) names.set(path, stringsOf(valueAt(table, "name"))[0] ?? packageName);
    }
    return [...names]
      .map(([path, name]) => ({ packageName, packageFolder, name, root: resolvePath(packageFolder, path) ?? "" }))
      .filter(({ root }) => listing.has(root));
  });
}

/** Follows a test's name, such as `routing::tests::nests`, through a target's `mod` declarations. */
export function rustTracer(files: FileFinder): (target: Target, test: string) => Trace {
  const modulesIn = memoize((file: string) => Map.groupBy(files.text(file).matchAll(MODULE), ([, , name]) => name));
  const functionsIn = memoize((file: string) =>
    new Set(files.text(file).matchAll(/\bfn\s+(?:r#)?(\w+)/g).map(([, name]) => name))
  );
  return (target, test) => {
    let [file, folder, declared] = [target.root, folderOf(target.root), 0];
    for (const part of test.replaceAll("r#", "").split("::")) {
      const [[, path, , ending] = []] = modulesIn(file).get(part) ?? [];
      if (ending === undefined) return { file, declared: declared + Number(functionsIn(file).has(part)) };
      folder = childOf(folder, part);
      declared++;
      if (ending === "{") continue;
      const places = path ? [resolvePath(folderOf(file), path) ?? ""] : [`${folder}.rs`, `${folder}/mod.rs`];
      file = places.find(files.listing.has) ?? file;
      if (path || nameOf(file) === "mod.rs") folder = folderOf(file);
    }
    return { file, declared };
  };
}

/** The items with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const highest = Math.max(...scores);
  return items.filter((_, index) => scores[index] === highest);
}
