// Finds modules, files, exported names and methods by a word.

import { type Graph, isForTests } from "../../graph/mod.ts";
import { nameOf } from "../../host/mod.ts";
import { folded, ownExports } from "./exports.ts";
import type { RankedModule } from "./importance.ts";
import { methodsIn } from "./methods.ts";
import { headOf } from "./purpose.ts";

/** Something that holds the word. */
export interface Match {
  readonly kind: "module" | "export" | "method" | "file";
  /** The module's, the export's, the method's or the file's own name. */
  readonly name: string;
  /** The module's folder, or the file. */
  readonly path: string;
  readonly module: string;
  /** Where a method is defined. */
  readonly line?: number;
}

/** Beyond this, a file is generated or minified. */
const MOST_BYTES = 2 ** 20;

/** All matches, best first: the product's before tests and prose, whole names before parts, then by importance. */
export function search(graph: Graph, ranking: readonly RankedModule[], word: string): Match[] {
  const wanted = folded(word);
  const places = new Map(ranking.map(({ name, kind }, place) => [name, { kind, place }]));
  const exportsOf = ownExports(graph);
  const found: { match: Match; order: number[] }[] = [];
  const consider = (kind: Match["kind"], name: string, path: string, line?: number): void => {
    if (!folded(kind === "export" || kind === "method" ? name : path).includes(wanted)) return;
    const module = kind === "module" ? path : graph.moduleOf(path);
    const { kind: moduleKind, place = ranking.length } = places.get(module) ?? {};
    const isAside = moduleKind !== "source" || (kind !== "module" && (isForTests(graph, path) || graph.isInert(path)));
    const far = distance(name, wanted);
    const order = [Number(far === 3), Number(isAside), far, Number(kind === "method"), place];
    found.push({ match: { kind, name, path, module, ...line && { line } }, order });
  };
  for (const { name } of ranking) consider("module", nameOf(name), name);
  for (const path of graph.snapshot.files.keys()) {
    const exported = new Set(exportsOf(path));
    for (const name of exported) consider("export", name, path);
    for (const { name, line } of graph.languageOf(path) ? methodsIn(headOf(graph, path, MOST_BYTES), wanted) : []) {
      if (!exported.has(name)) consider("method", name, path, line);
    }
    consider("file", nameOf(path), path);
  }
  const compare = (a: number[], b: number[]): number => a.map((rank, at) => rank - b[at]!).find(Boolean) ?? 0;
  return found.sort((a, b) => compare(a.order, b.order)).map(({ match }) => match);
}

/** 0 for the whole name, 1 for its start, 2 for any part of it, 3 for a folder above. */
function distance(name: string, wanted: string): number {
  const text = folded(name);
  if (text === wanted || text.split(".")[0] === wanted) return 0;
  return text.startsWith(wanted) ? 1 : text.includes(wanted) ? 2 : 3;
}
