import type { Graph } from "../graph/mod.ts";
import { isWithin } from "../host/mod.ts";
import { hashFields } from "../snapshot/mod.ts";
import type { StateInput } from "./fact.ts";

/** The file at a path, or all files below it. */
export function filesAt(graph: Graph, path: string): string[] {
  if (graph.snapshot.files.has(path)) return [path];
  return [...graph.snapshot.files.keys()].filter((file) => isWithin(path, file) && !graph.isInert(file));
}

/** Binds a verdict to a file or folder and all that it reaches. The path is from the project's root. */
export function coneInput(graph: Graph, path: string): StateInput {
  return { type: "cone", path, hash: hashFields("cone", filesAt(graph, path).map((file) => graph.coneOf(file)!)) };
}
