import { once } from "../host/mod.ts";
import {
  type ConeHash,
  coneHashes,
  type ConeNode,
  hashFields,
  overlay,
  type Snapshot,
  snapshotOf,
} from "../snapshot/mod.ts";
import type { Graph, GraphSettings, Step, TestRole } from "./graph.ts";
import type { Language } from "./language.ts";
import { LANGUAGES } from "./languages/mod.ts";
import { pinHasher } from "./lockfiles/hashes.ts";
import { inputsOf, type Pin, pinAt } from "./lockfiles/pins.ts";
import { hashOfFiles, modulesOf } from "./modules.ts";
import type { Network } from "./network.ts";
import { kindOf } from "./reasons.ts";
import { wireOrShare } from "./rewire.ts";
import { type ScanMemo, Scanner } from "./scans.ts";
import { shapeOf } from "./shape.ts";
import type { Wiring } from "./wiring.ts";

export type { ScanMemo };

/** The settings of a policy that says nothing about the graph. */
export const DEFAULT_GRAPH_SETTINGS: GraphSettings = { inputs: {}, inert: [], tests: [], modules: { cones: "file" } };

/** How to build a graph. */
export interface GraphOptions {
  /** Read and added to. Graphs that share one scan each version of a file once, and share edges where they can. */
  readonly scans?: ScanMemo;
  /** By default, all that there are. */
  readonly languages?: readonly Language[];
}

const wirings = new WeakMap<Graph, Wiring>();

const GROUP: ConeNode = { path: "", hash: "" };

/** Works out what depends on what in a snapshot. Hashes and modules are computed when they are first asked for. */
export function buildGraph(snapshot: Snapshot, settings: GraphSettings, options: GraphOptions = {}): Graph {
  const { scans = new Map(), languages = LANGUAGES } = options;
  const scanner = new Scanner(snapshot, languages, scans);
  const { wiring, edited, exact } = wireOrShare(scanner, settings);
  const shape = shapeOf(wiring, settings);
  const { network } = shape;
  const hashOfPin = pinHasher(wiring.pins, snapshot, scans);
  const cones = once(() => conesOf(network, wiring, snapshot, hashOfPin));
  const coneOf = (path: string): ConeHash | undefined => {
    const node = network.nodeOf(path);
    if (node === undefined) return undefined;
    const parts = network.startsOf(node).map(cones());
    return parts.length > 1 ? hashFields("cone", parts) : parts[0];
  };
  const root = once(() => hashOfFiles("root", snapshot, network.paths));
  const modules = once(() => modulesOf(shape, snapshot, coneOf));
  const roleOf = (path: string): TestRole | "inert" | undefined =>
    wiring.roles[network.nodeOf(path) ?? -1] ?? undefined;
  const withLines = <Found extends Step[] | undefined>(find: (network: Network) => Found): Found => {
    const steps = find(network);
    return steps?.some(({ from }) => edited.has(from)) ? find(shapeOf(exact(), settings).network) : steps;
  };

  const graph: Graph = {
    snapshot,
    get root() {
      return root();
    },
    get modules() {
      return modules();
    },
    get unplaced() {
      return (wiring.unplaced.some(({ file }) => edited.has(file)) ? exact() : wiring).unplaced;
    },
    unscanned: wiring.unscanned,
    moduleOf: shape.moduleOf,
    coneOf,
    isInert: (path) => roleOf(path) === "inert",
    languageOf: (path) => wiring.languages[network.nodeOf(path) ?? -1] ?? undefined,
    exportsOf: (path) => scanner.scan(path)?.exports ?? [],
    testRole(path) {
      const role = roleOf(path);
      return role === "inert" ? undefined : role;
    },
    isCalled: (path) => wiring.called.includes(path),
    calledScripts: (manifest) => [...wiring.scripts.get(manifest) ?? []],
    pinsOf(paths) {
      const used = new Set(network.nodesOf(paths).flatMap((node) => network.allSuccessors(node)));
      const pins = [...used].flatMap((node) => pinAt(wiring.pins, network, node) ?? []);
      return new Map(pins.map((pin) => [pin.name, hashOfPin(pin)]));
    },
    stepsFrom: (path) => withLines((network) => network.stepsFrom(path)),
    reachedFrom: (paths, without) =>
      network.pathsOf(network.reachedFrom(network.nodesOf(paths), without && ((reason) => kindOf(reason) !== without))),
    reaching: (paths) => network.pathsOf(shape.reaching()(network.nodesOf(paths))),
    chain(from, targets) {
      const starts = [...from];
      return withLines((network) => network.chain(starts, targets));
    },
    withEmptyFiles(paths) {
      const added = snapshotOf(Object.fromEntries(paths.map((path) => [path, ""])));
      return buildGraph(overlay(snapshot, added, paths), settings, { scans, languages });
    },
  };
  wirings.set(graph, wiring);
  return graph;
}

/** Whether two graphs have the same edges and pins, so that a cone differs just when it holds one of the changed files. */
export function shareEdges(a: Graph, b: Graph, changedFiles: readonly string[]): boolean {
  const wiring = wirings.get(a);
  return wiring !== undefined && wiring === wirings.get(b) &&
    inputsOf(wiring.pins).isDisjointFrom(new Set(changedFiles));
}

function conesOf(
  network: Network,
  { pins }: Wiring,
  snapshot: Snapshot,
  hashOfPin: (pin: Pin) => string,
): (node: number) => ConeHash {
  const nodes: ConeNode[] = [];
  for (const [path, { kind, hash }] of snapshot.files) nodes.push({ path, hash: kind === "file" ? hash : kind + hash });
  // A pin stands in for its lockfile, whose edges it takes over.
  const lockfiles = new Map<number, number>();
  while (nodes.length < network.edges.successors.length) {
    const pin = pinAt(pins, network, nodes.length);
    if (pin) lockfiles.set(nodes.length, network.nodeOf(pin.lockfile)!);
    nodes.push(pin ? { path: pin.lockfile, hash: hashOfPin(pin) } : GROUP);
  }
  return coneHashes(nodes, (node) => network.allSuccessors(lockfiles.get(node) ?? node));
}
