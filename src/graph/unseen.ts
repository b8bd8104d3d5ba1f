// The edges for what code uses at one remove, or without naming it.

import { folderOf } from "../host/mod.ts";
import type { Findings } from "./explicit.ts";
import type { TestRole } from "./graph.ts";
import type { BlindSpot, Dependency, Group } from "./language.ts";
import type { Layout } from "./layout.ts";
import { NamedInData } from "./named_in_data.ts";
import type { Network } from "./network.ts";

/** Makes each user of data depend on what that data names, and configuration on the data that it names. */
export function addEdgesThroughData(network: Network, layout: Layout, { guesses, textOf }: Findings): void {
  const named = new NamedInData(layout, guesses, textOf);
  for (const path of layout.code.keys()) {
    if (layout.appliesToAll(path)) continue;
    const further: Dependency[] = [];
    for (const { on, line } of network.dependenciesOf(path)) {
      const group = typeof on === "string" && named.through(on);
      if (group) further.push({ on: group, kind: "assumed", line });
    }
    network.add(path, further);
  }
  for (const path of layout.configuration) {
    network.add(path, named.byConfiguration(path).map((on) => ({ on, kind: "assumed" })));
  }
}

/** Adds a guess for each blind spot. `testedPackage` gives the package that a folder's tests are about. */
export function addBlindSpotEdges(
  network: Network,
  layout: Layout,
  { scans, setupFiles, guesses }: Findings,
  roles: ReadonlyMap<string, TestRole>,
  testedPackage: (folder: string) => string,
): void {
  // A file that names some data is taken to read that.
  const readsBlindly = (path: string, spots: readonly BlindSpot[]): boolean =>
    spots.some(({ kind }) => kind === "read") &&
    !network.dependenciesOf(path).some(({ on, kind, line }) =>
      kind === "data" && line !== undefined && !(typeof on === "string" && layout.configuration.has(on))
    );

  function guessFor({ kind }: BlindSpot, path: string, spots: readonly BlindSpot[]): Group[] {
    const root = layout.packageAt(folderOf(path));
    if (kind === "native") return [guesses.nativeCode];
    if (kind === "read") return readsBlindly(path, spots) ? guesses.data(root) : [];
    if (kind === "prose") return readsBlindly(path, spots) ? [guesses.prose(root)] : [];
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
