// A module's exported names, those that the rest of the project uses most coming first.

import { type Graph, isForTests } from "../../graph/mod.ts";
import { extensionOf, folderOf, isWithin, memoize, nameOf, once } from "../../host/mod.ts";
import { headOf, isEntry } from "./purpose.ts";

/** A name, and the file that offers it. */
export interface Export {
  readonly name: string;
  readonly path: string;
}

/** Use is judged on a sample, so that a hub costs no more than a leaf. Imports stand at the top of a file. */
const SAMPLED_FILES = 32;
const SAMPLED_BYTES = 2500;

const NAMELESS = /^(default|main|init|annotations|.|_.*|\W.*)$/;
const COMMENT_OR_STRING = /\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|(?:\/\/|#\s).*|"[^"\n]*"|'[^'\n]*'/g;

/** Gives any module's exports, without those of its tests. */
export function exportRanking(graph: Graph): (module: string) => Export[] {
  const namesIn = memoize((path: string) => {
    return new Set(headOf(graph, path, SAMPLED_BYTES).replace(COMMENT_OR_STRING, " ").match(/[\w$]+/g));
  });
  const codeOf = memoize((module: string) => graph.modules.get(module)!.files.filter((path) => graph.languageOf(path)));
  const uses = once(() => {
    const pairs = graph.modules.values().flatMap(({ name, deps }) => deps.map((dep) => ({ user: name, dep })));
    return Map.groupBy(pairs, ({ dep }) => dep);
  });

  const exportsOf = ownExports(graph);
  const offers = once(() => {
    const counts = new Map<string, number>();
    for (const path of graph.snapshot.files.keys()) {
      for (const name of graph.exportsOf(path)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return counts;
  });

  return (module) => {
    const offered = new Map<string, string>();
    const files = codeOf(module).filter((path) => !isForTests(graph, path));
    for (const path of files.sort((a, b) => Number(isEntry(b)) - Number(isEntry(a)))) {
      for (const name of exportsOf(path)) if (!NAMELESS.test(name)) offered.getOrInsert(name, path);
    }
    if (offered.size === 0) return [];
    const outside = spread(uses().get(module) ?? [], SAMPLED_FILES).flatMap(({ user }) => codeOf(user));
    const sample = [...spread(outside, SAMPLED_FILES), ...spread(codeOf(module), SAMPLED_FILES / 4)];
    const scored = [...offered].map(([name, path]) => {
      const mentions = sample.filter((file) => file !== path && namesIn(file).has(name)).length;
      const isProminent = isEntry(path) || isNamesake(name, path);
      // A plain word, or a name that many files offer, is often mentioned for some other reason.
      const doubt = Math.sqrt(offers().get(name)!) * (/^[a-z]+$/.test(name) ? 2 : 1);
      const isPrivate = /^_(?!_)/.test(nameOf(path));
      return { name, path, score: (isProminent ? 2 * mentions + 1 : mentions) / doubt / (isPrivate ? 4 : 1) };
    });
    return scored.sort((a, b) => b.score - a.score).map(({ name, path }) => ({ name, path }));
  };
}

/** Gives a file's exports. Python counts all that a package imports, so there only what it defines, or has below it. */
export function ownExports(graph: Graph): (path: string) => readonly string[] {
  const isPackage = (path: string): boolean => nameOf(path) === "__init__.py";
  const homes = once(() => {
    const paths = graph.snapshot.files.keys().filter((path) => path.endsWith(".py"));
    return Map.groupBy(
      paths.flatMap((path) => graph.exportsOf(path).map((name) => ({ name, path }))),
      ({ name }) => name,
    );
  });
  return (path) => {
    if (!isPackage(path)) return graph.exportsOf(path);
    const imports = headOf(graph, path, Infinity).match(/^from \S+ import (?:\([^)]*|.*)/gm) ?? [];
    const imported = new Set(imports.flatMap((line) => line.split(" import ")[1]!.match(/\w+/g) ?? []));
    const isBelow = (name: string): boolean =>
      homes().get(name)!.some((home) => home.path !== path && isWithin(folderOf(path), home.path));
    return graph.exportsOf(path).filter((name) => !imported.has(name) || isBelow(name));
  };
}

/** At most so many of the items, evenly apart. */
function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, at) => items[Math.floor(at * items.length / most)]!);
}

function isNamesake(name: string, path: string): boolean {
  return folded(name) === folded(nameOf(path).slice(0, -extensionOf(path).length));
}

/** A name without its case and separators, so that `parse_url`, `parseUrl` and `parse-url` are one. */
export function folded(name: string): string {
  return name.normalize().toLowerCase().replace(/[-_\s]/g, "");
}
