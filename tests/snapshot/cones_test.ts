import { sortedSet } from "../../src/host/collections.ts";
import { encodeText } from "../../src/host/text.ts";
import { hashFields } from "../../src/snapshot/hashing/blake3.ts";
import { coneHashes, type ConeNode } from "../../src/snapshot/hashing/cones.ts";
import { assert, fc } from "../support/deps.ts";

const conesOf = (nodes: ConeNode[], successors: number[][]) => coneHashes(nodes, (node) => successors[node]!);

// The last two sort one way as UTF-16 and the other way as UTF-8.
const PATHS = ["a", "a/b", "a.b", "B", "c", "d", "é", "\uFF5E", "😀"];

const graphs = fc.integer({ min: 1, max: PATHS.length }).chain((size) =>
  fc.record({
    nodes: fc.constant(PATHS.slice(-size).map((path, index) => ({ path, hash: index % 3 ? `hash ${index}` : "" }))),
    successors: fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }),
    order: fc.shuffledSubarray([...Array(size).keys()], { minLength: size }),
  })
);

function reach(successors: number[][], start: number) {
  const seen = new Set([start]);
  for (const node of seen) successors[node]!.forEach((next) => seen.add(next));
  return seen;
}

/** A cone's hash as docs/hashes.md words it. */
function specified(nodes: ConeNode[], successors: number[][], node: number): string {
  const members = [...reach(successors, node)].filter((other) => reach(successors, other).has(node));
  const bytesOf = (member: number) => encodeText(nodes[member]!.path).toHex();
  members.sort((a, b) => bytesOf(a) < bytesOf(b) ? -1 : 1);
  const outside = members.flatMap((member) => successors[member]!).filter((next) => !members.includes(next));
  return hashFields("cone", [
    String(members.length),
    ...members.flatMap((member) => [nodes[member]!.path, nodes[member]!.hash]),
    ...sortedSet(outside.map((next) => specified(nodes, successors, next))),
  ]);
}

Deno.test("cone hashes are the specified ones, whatever the order of nodes and edges and however often edges repeat", async () => {
  await fc.assert(
    fc.property(graphs, ({ nodes, successors, order }) => {
      const edges = order.map((node) => successors[node]!.map((next) => order.indexOf(next)));
      const cone = conesOf(order.map((node) => nodes[node]!), edges.map((list) => [...list.toReversed(), ...list]));
      order.forEach((node, index) => assert.equal(cone(index), specified(nodes, successors, node)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a cone's hash changes if and only if the node reaches what changed", async () => {
  await fc.assert(
    fc.property(graphs, ({ nodes, successors, order: [edited = 0] }) => {
      const before = conesOf(nodes, successors);
      const after = conesOf(nodes.with(edited, { ...nodes[edited]!, hash: "edited" }), successors);
      nodes.forEach((_, node) => assert.equal(before(node) !== after(node), reach(successors, node).has(edited)));
    }),
    { seed: 2, numRuns: 300 },
  );
});

Deno.test("an edit at the far end of a chain or cycle of 100,000 reaches the start", () => {
  const size = 100_000;
  const nodes = Array.from({ length: size }, (_, index) => ({ path: `${index}`, hash: "same" }));
  const edited = nodes.with(-1, { path: `${size - 1}`, hash: "edited" });
  const cycle = nodes.map((_, index) => [(index + 1) % size]);
  for (const successors of [cycle, cycle.with(-1, [])]) {
    assert.notEqual(conesOf(nodes, successors)(0), conesOf(edited, successors)(0));
  }
});

Deno.test("an index that names no node is refused, and later hashing is unharmed", () => {
  const nodes = [{ path: "a", hash: "b" }];
  assert.throws(() => conesOf(nodes, [[1]]), RangeError);
  assert.throws(() => conesOf([], [])(0), RangeError);
  assert.equal(conesOf(nodes, [[]])(0), "014b7009ab071c189964dfa85e1729afa15c8697372f77edd7b2ade0055614da");
});
