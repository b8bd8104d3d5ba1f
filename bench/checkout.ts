// What the graph's benchmarks share.

import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../src/graph/build.ts";
import type { Graph } from "../src/graph/graph.ts";
import { openRepository } from "../src/host/git/repository.ts";
import { snapshotWorkingTree } from "../src/snapshot/io/working_tree.ts";

/** The graph of a checkout as it is on disk, with no policy. */
export async function graphOfCheckout(checkout: string): Promise<Graph> {
  return buildGraph(await snapshotWorkingTree(await openRepository(checkout)), DEFAULT_GRAPH_SETTINGS);
}

/** The files that a runner takes, or that hold tests inline. */
export function testFiles(graph: Graph): string[] {
  return [...graph.snapshot.files.keys()].filter((path) => ["test", "inline"].includes(graph.testRole(path) ?? ""));
}

/** "12.5%". */
export function percent(part: number, whole = 1, digits = 1): string {
  return whole === 0 ? "n/a" : `${(100 * part / whole).toFixed(digits)}%`;
}

/** Ends the program with a line on how to call it. */
export function usage(line: string): never {
  console.error(`usage: deno run -A ${line}`);
  Deno.exit(3);
}
