import { hash_cones } from "./assay.wasm";
import type { ConeHash } from "./hash.ts";
import { HASH_LENGTH, textAt, WasmInput } from "./wasm_input.ts";

/** A node of a graph, as far as hashes go. */
export interface ConeNode {
  readonly path: string;
  /** Stands for the node's content and kind. Empty for a node that only groups others. */
  readonly hash: string;
}

/**
 * Hashes each node together with all that it reaches, in linear time. `successorsOf` gives, for a node, the indices
 * of those it depends on. The order of nodes and edges makes no difference, nor do repeated edges.
 */
export function coneHashes(
  nodes: readonly ConeNode[],
  successorsOf: (node: number) => readonly number[],
): (node: number) => ConeHash {
  const checked = (node: number): number => {
    if (nodes[node] === undefined) throw new RangeError(`There is no node ${node} among ${nodes.length}`);
    return node;
  };
  const input = new WasmInput();
  nodes.forEach(({ path, hash }, node) => {
    const edges = successorsOf(node);
    input.field(path).field(hash).number(edges.length);
    for (const next of edges) input.number(checked(next));
  });
  const hashes = textAt(hash_cones(input.size), nodes.length * HASH_LENGTH);
  return (node) => hashes.slice(checked(node) * HASH_LENGTH, (node + 1) * HASH_LENGTH) as ConeHash;
}
