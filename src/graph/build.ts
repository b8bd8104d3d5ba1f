import { folderOf, once, sortedSet } from "../host/mod.ts";
import { type ConeHash, coneHashes, type ConeNode, overlay, type Snapshot, snapshotOf } from "../snapshot/mod.ts";
import type { Graph, GraphSettings, Step } from "./graph.ts";
import type { Language } from "./language.ts";
import { LANGUAGES } from "./languages/mod.ts";
import { hashOfFiles, modulesOf } from "./modules.ts";
import type { Network } from "./network.ts";
import { wireOrShare } from "./rewire.ts";
import type { ScanMemo } from "./scans.ts";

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

const GROUP: ConeNode = { path: "", hash: "" };

/** Works out what depends on what in a snapshot. Hashes and modules are computed when they are first asked for. */
export function buildGraph(snapshot: Snapshot, settings: GraphSettings, options: GraphOptions = {}): Graph {
  const { scans = new Map(), languages = LANGUAGES } = options;
  const { wiring, edited, exact } = wireOrShare(snapshot, settings, languages, scans);
  const { layout, network, inert } = wiring;
  const cones = once(() => conesOf(network, snapshot));
  const coneOf = (path: string): ConeHash | undefined => {
    const node = network.nodeOf(path);
    return node === undefined ? undefined : cones()(node);
  };
  const root = once(() => hashOfFiles("root", snapshot, network.paths));
  const modules = once(() => modulesOf(wiring, snapshot, coneOf));
  const reaching = once(() => network.backwards());
  const withLines = <Found extends Step[] | undefined>(find: (network: Network) => Found): Found => {
    const steps = find(network);
    return steps?.some(({ from }) => edited.has(from)) ? find(exact().network) : steps;
  };

  return {
    snapshot,
    get root() {
      return root();
    },
    get modules() {
      return modules();
    },
    get unplaced() {
      const { unplaced } = wiring.unplaced.some(({ file }) => edited.has(file)) ? exact() : wiring;
      return unplaced.filter(({ file }) => !inert.has(file));
    },
    get unscanned() {
      return [...layout.code.keys()].filter((path) => !wiring.scans.has(path) && !inert.has(path));
    },
    moduleOf: (path) => layout.moduleAt(folderOf(path)),
    coneOf,
    isInert: (path) => inert.has(path),
    languageOf: (path) => layout.code.get(path)?.name,
    exportsOf: (path) => (edited.get(path) ?? wiring.scans.get(path))?.exports ?? [],
    testRole: (path) => inert.has(path) ? undefined : wiring.roles.get(path),
    calledScripts: (manifest) => sortedSet(wiring.calls.flatMap(({ scripts }) => scripts.get(manifest) ?? [])),
    stepsFrom: (path) => withLines((network) => network.stepsFrom(path)),
    reachedFrom: (paths) => network.pathsOf(network.reachedFrom(network.nodesOf(paths))),
    reaching: (paths) => network.pathsOf(reaching()(network.nodesOf(paths))),
    chain(from, targets) {
      const starts = [...from];
      return withLines((network) => network.chain(starts, targets));
    },
    withEmptyFiles(paths) {
      const added = snapshotOf(Object.fromEntries(paths.map((path) => [path, ""])));
      return buildGraph(overlay(snapshot, added, paths), settings, { scans, languages });
    },
  };
}

function conesOf(network: Network, snapshot: Snapshot): (node: number) => ConeHash {
  const nodes: ConeNode[] = [];
  for (const [path, { kind, hash }] of snapshot.files) nodes.push({ path, hash: kind === "file" ? hash : kind + hash });
  while (nodes.length < network.successors.length) nodes.push(GROUP);
  return coneHashes(nodes, network.successors);
}
