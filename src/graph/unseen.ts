// The edges for what code uses at one remove, or without naming it.

import { folderOf, memoize } from "../host/mod.ts";
import type { Draft } from "./draft.ts";
import type { Findings } from "./explicit.ts";
import type { TestRole } from "./graph.ts";
import type { Guesses } from "./guesses.ts";
import type { BlindSpot, Dependency, Group } from "./language.ts";
import { NamedInData } from "./named_in_data.ts";
import { lineOf } from "./reasons.ts";

/** Makes each user of data depend on what that data names, and configuration on the data that it names. */
export function addEdgesThroughData(network: Draft, guesses: Guesses, { unplaced }: Findings): void {
  const { layout, textOf } = guesses;
  const named = new NamedInData(layout, guesses, textOf);
  const through = memoize((node: number) => named.through(network.paths[node]!));
  for (const path of layout.code.keys()) {
    if (layout.appliesToAll(path)) continue;
    const further: Dependency[] = [];
    network.forEachEdge(network.nodeOf(path)!, (next, reason) => {
      const group = next < network.paths.length && through(next);
      if (group) further.push({ on: group, kind: "assumed", line: lineOf(reason) });
    });
    network.add(path, further);
  }
  for (const path of layout.configuration) {
    network.add(path, named.byConfiguration(path).map((on) => ({ on, kind: "assumed" })));
  }
  // An import that names no file is most often of output that git ignores.
  for (const { file, line } of unplaced) {
    network.add(file, [{ on: named.sourcesOfOutput(layout.packageAt(folderOf(file))), kind: "assumed", line }]);
  }
}

/** Adds a guess for each blind spot. `testedPackage` gives the package that a folder's tests are about. */
export function addBlindSpotEdges(
  network: Draft,
  guesses: Guesses,
  { scans, setupFiles }: Findings,
  roles: ReadonlyMap<string, TestRole>,
  testedPackage: (folder: string) => string,
): void {
  const { layout } = guesses;

  function guessFor({ kind }: BlindSpot, path: string, spots: readonly BlindSpot[]): Group[] {
    const root = layout.packageAt(folderOf(path));
    if (kind === "native") return [guesses.nativeCode];
    if (kind === "read") return guesses.data(root);
    if (kind === "prose") return spots.some((spot) => spot.kind === "read") ? [guesses.prose(root)] : [];
    // One runner's setup file counts for the tests of all, and most of those never open its browser.
    const drives = (roles.get(path) ?? "inline") !== "inline" && !(kind === "browser" && setupFiles.has(path));
    return drives ? [guesses.program(testedPackage(folderOf(path))), guesses.builtWith(root)] : [];
  }

  for (const [path, { blindSpots: spots = [] }] of scans) {
    if (spots.length === 0 || layout.appliesToAll(path)) continue;
    const guessed = spots.flatMap((spot) =>
      guessFor(spot, path, spots).map((on): Dependency => ({ on, kind: "assumed", line: spot.line }))
    );
    network.add(path, guessed);
  }
}
