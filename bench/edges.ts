// Compares the graph's edges with those of a language's own tools. Exits 1 if a cone lacks one.

import { memoize } from "../src/host/collections.ts";
import { resolve } from "../src/host/libraries/os_path.ts";
import { DEFAULT_GRAPH_SETTINGS } from "../src/graph/build.ts";
import { LANGUAGES } from "../src/graph/languages/mod.ts";
import { Network } from "../src/graph/network.ts";
import { isGuess, kindOf, type Reason } from "../src/graph/reasons.ts";
import { Scanner } from "../src/graph/scans.ts";
import { wire } from "../src/graph/wire.ts";
import { graphOfCheckout, percent, usage } from "./checkout.ts";

type Edge = [from: string, to: string];

/** What a file in oracles/ exports. Paths are relative to the checkout. */
interface Oracle {
  edges(checkout: string, args: string[]): Promise<Edge[]>;
}

const SHOWN = 20;
const USE = ["import", "include", "package"];

function show(title: string, edges: readonly Edge[]): void {
  if (edges.length > 0) console.log(`\n${title} (${edges.length}):`);
  for (const [from, to] of edges.slice(0, SHOWN)) console.log(`  ${from} -> ${to}`);
}

const [checkout, name, ...args] = Deno.args;
if (!checkout || !name) usage("bench/edges.ts CHECKOUT ORACLE [ARGUMENT…]");
const oracle: Oracle = await import(`./oracles/${name}.ts`);
const graph = await graphOfCheckout(checkout);

const expected = new Map<string, Set<string>>();
for (const [from, to] of await oracle.edges(resolve(checkout), args)) {
  const isInProject = graph.snapshot.files.has(from) && graph.snapshot.files.has(to);
  if (isInProject && from !== to) expected.getOrInsert(from, new Set()).add(to);
}
const due = [...expected].flatMap(([from, targets]) => [...targets].map((to): Edge => [from, to]));
if (due.length === 0) usage(`bench/edges.ts CHECKOUT ${name} …: the oracle found no edge in this checkout`);

// One wide guess puts everything in a cone, so recall is also taken along the edges that were seen in the code.
const { files, edges } = wire(new Scanner(graph.snapshot, LANGUAGES, new Map()), DEFAULT_GRAPH_SETTINGS);
const isWide = (node: number): boolean => edges.names[node - files.size]?.startsWith("everything ") === true;
const successors = edges.successors.map((next, node) => isWide(node) ? [] : next);
const network = new Network([...files.keys()], { ...edges, successors });
const isSeen = (reason: Reason): boolean => kindOf(reason) !== "assumed" && !isGuess(reason);
const seenFrom = memoize((from: string) => network.pathsOf(network.reachedFrom(network.nodesOf([from]), isSeen)));
const coneOf = memoize((from: string) => graph.reachedFrom([from]));
const missed = due.filter(([from, to]) => !coneOf(from).has(to));
const unseen = due.filter(([from, to]) => !seenFrom(from).has(to));

// Precision is over use of code by the files that the oracle saw: it knows nothing of manifests or data.
const claimed = [...expected.keys()].flatMap((from) =>
  graph.stepsFrom(from).filter(({ to, kind }) => USE.includes(kind) && graph.languageOf(to))
    .map(({ to }): Edge => [from, to])
);
const extra = claimed.filter(([from, to]) => !expected.get(from)!.has(to));

console.log(`oracle edges    ${due.length}`);
console.log(`recall          ${percent(due.length - missed.length, due.length, 2)} are in the cone`);
console.log(`without guesses ${percent(due.length - unseen.length, due.length, 2)}`);
console.log(`precision       ${percent(claimed.length - extra.length, claimed.length, 2)} of ${claimed.length}`);
console.log(`unplaced        ${graph.unplaced.length}`);
show("missed", missed);
show("only by a guess", unseen.filter((edge) => !missed.includes(edge)));
show("not in the oracle", extra);
Deno.exit(missed.length > 0 ? 1 : 0);
