import { isWithin, sortedSet } from "../host/mod.ts";
import { type ConeHash, differingPaths } from "../snapshot/mod.ts";
import { shareEdges } from "./build.ts";
import type { Graph } from "./graph.ts";

/** What a change touches, and what it reaches. Each list is sorted, and includes what was removed. */
export interface Impact {
  /** Every path that differs, inert or not. */
  readonly changedFiles: readonly string[];
  /** The files whose cone differs, inert ones aside. */
  readonly affectedFiles: readonly string[];
  /** The modules that hold a changed file which is not inert. */
  readonly changed: readonly string[];
  /** The modules whose cone differs. */
  readonly radius: readonly string[];
}

/** Compares two graphs by their hashes, so that removals, renames and changes of resolution need no special case. */
export function impactOf(before: Graph, after: Graph): Impact {
  const changedFiles = differingPaths(before.snapshot, after.snapshot);
  // With the same edges, a cone differs just when it holds an edited file, and no hash is needed to tell.
  if (shareEdges(before, after, changedFiles)) return impactOfEditing(after, changedFiles);
  const removed = changedFiles.filter((path) => !after.snapshot.files.has(path));
  const paths = [...after.snapshot.files.keys(), ...removed];
  const affectedFiles = paths.filter((path) => liveCone(before, path) !== liveCone(after, path)).sort();
  // A module's cone covers its files' cones, so it differs just when one of them does, comes or goes.
  const moved = paths.filter((path) => before.moduleOf(path) !== after.moduleOf(path));
  return {
    changedFiles,
    affectedFiles,
    changed: modulesHolding(changedFiles, [before, after]),
    radius: modulesHolding([...affectedFiles, ...moved], [before, after]),
  };
}

/** The impact of editing some files, or all files in some folders. A path that is not there is taken for a new file. */
export function supposedImpact(graph: Graph, paths: readonly string[]): Impact {
  const existing = [...graph.snapshot.files.keys()];
  const named = paths.map((given) => {
    const path = given.replace(/^(\.\/)+|\/+$/g, "") || ".";
    return { path, files: graph.snapshot.files.has(path) ? [path] : existing.filter((file) => isWithin(path, file)) };
  });
  const edited = named.flatMap(({ files }) => files);
  const added = named.filter(({ path, files }) => files.length === 0 && path !== ".").map(({ path }) => path);
  const ofEditing = impactOfEditing(graph, edited);
  const ofAdding = added.length > 0 ? impactOf(graph, graph.withEmptyFiles(added)) : undefined;
  return {
    changedFiles: sortedSet([...edited, ...added]),
    affectedFiles: sortedSet([...ofEditing.affectedFiles, ...ofAdding?.affectedFiles ?? []]),
    changed: sortedSet([...ofEditing.changed, ...ofAdding?.changed ?? []]),
    radius: sortedSet([...ofEditing.radius, ...ofAdding?.radius ?? []]),
  };
}

function impactOfEditing(graph: Graph, changedFiles: readonly string[]): Impact {
  const affectedFiles = [...graph.reaching(changedFiles)].filter((path) => !graph.isInert(path));
  const [changed, radius] = [modulesHolding(changedFiles, [graph]), modulesHolding(affectedFiles, [graph])];
  return { changedFiles, affectedFiles, changed, radius };
}

/** Whether a file is there and not inert. */
export function isLive(graph: Graph, path: string): boolean {
  return graph.snapshot.files.has(path) && !graph.isInert(path);
}

function liveCone(graph: Graph, path: string): ConeHash | undefined {
  return graph.isInert(path) ? undefined : graph.coneOf(path);
}

function modulesHolding(paths: readonly string[], graphs: readonly Graph[]): string[] {
  return sortedSet(graphs.flatMap((graph) => paths.filter((path) => isLive(graph, path)).map(graph.moduleOf)));
}
