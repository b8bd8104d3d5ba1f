// The edges that no import shows.

import { folderOf, foldersAbove, memoize, treeMatcher } from "../host/mod.ts";
import type { Draft } from "./draft.ts";
import type { Findings } from "./explicit.ts";
import type { GraphSettings, ObservedUses, TestRole } from "./graph.ts";
import type { Guesses } from "./guesses.ts";
import type { Dependency } from "./language.ts";
import type { Layout } from "./layout.ts";
import { isGuess, isUse, kindOf, type Reason } from "./reasons.ts";
import { Surroundings } from "./surroundings.ts";
import { addBlindSpotEdges, addEdgesThroughData } from "./unseen.ts";

/** Makes files depend on what the policy's `inputs` declare for them. */
export function addDeclaredEdges(network: Draft, layout: Layout, inputs: GraphSettings["inputs"]): void {
  for (const [users, globs] of Object.entries(inputs)) {
    const on = { name: `the inputs of ${users}`, members: () => network.paths.filter(treeMatcher(globs)) };
    for (const path of layout.index.paths.filter(treeMatcher([users]))) network.add(path, [{ on, kind: "declared" }]);
  }
}

/** Makes tests depend on what they were seen to open. This comes after every guess, so that it cancels none. */
export function addObservedEdges(network: Draft, observed: readonly ObservedUses[]): void {
  observed.forEach(({ tests, files }, group) => {
    const on = { name: `group ${group + 1} of assay.observed`, members: () => files };
    for (const test of tests) if (network.nodeOf(test) !== undefined) network.add(test, [{ on, kind: "observed" }]);
  });
}

/** Makes each link depend on what it leads to. */
export function addLinkEdges(network: Draft, layout: Layout): void {
  const { index } = layout;
  for (const link of index.links) {
    const { path, links } = index.follow(link);
    const end = path === undefined ? [] : [index.snapshot.files.has(path) ? path : layout.everythingUnder(path)];
    network.add(link, [...end, ...links.slice(1)].map((on) => ({ on, kind: "link" })));
  }
}

/** Adds configuration, data, and the widest guess for code whose use of others cannot be seen. */
export function addImplicitEdges(
  network: Draft,
  guesses: Guesses,
  findings: Findings,
  roles: ReadonlyMap<string, TestRole>,
): void {
  const { layout } = guesses;
  const code = [...layout.code.keys()];
  const active = code.filter((path) => !layout.idle.has(path));
  const surroundings = new Surroundings(layout, knownUse(network, active));
  const product = active.filter((path) =>
    !layout.configuration.has(path) && (roles.get(path) ?? "inline") === "inline"
  );
  const usesProduct = network.backwards(isUse)(network.nodesOf(product));
  const testedPackage = packageWithProduct(layout, product);

  addEdgesThroughData(network, guesses, findings);
  addBlindSpotEdges(network, guesses, findings, roles, testedPackage);
  for (const path of code) {
    network.add(path, surroundings.of(path, roles.has(path)));
    const drivesFromOutside = layout.tests.has(path) && !usesProduct[network.nodeOf(path)!];
    if (!drivesFromOutside && findings.scans.has(path)) continue;
    const root = layout.packageAt(folderOf(path));
    const whole = layout.everythingUnder(drivesFromOutside ? testedPackage(folderOf(path)) : root);
    network.add(path, [whole, guesses.builtWith(root)].map((on) => ({ on, kind: "assumed" })));
  }
}

/** Makes each code file depend on all of its module. */
export function addModuleEdges(network: Draft, layout: Layout): void {
  const moduleOf = (path: string): string => layout.moduleAt(folderOf(path));
  const modules = Map.groupBy(network.paths.filter((path) => !layout.idle.has(path)), moduleOf);
  for (const [name, files] of modules) {
    const whole: Dependency = { on: { name: `the module ${name}`, members: () => files }, kind: "assumed" };
    for (const path of files) if (layout.code.has(path) && !layout.configuration.has(path)) network.add(path, [whole]);
  }
}

/** Says whether any of this code is seen, or declared, to use a file. */
function knownUse(network: Draft, code: readonly string[]): (path: string) => boolean {
  const isKnown = (reason: Reason): boolean =>
    kindOf(reason) !== "assumed" && kindOf(reason) !== "link" && !isGuess(reason);
  const used = network.reachedFrom(network.nodesOf(code), isKnown);
  return (path) => used[network.nodeOf(path)!] === 1;
}

/** Finds the nearest package that holds more than tests: a package of tests alone drives another. */
function packageWithProduct(layout: Layout, product: readonly string[]): (folder: string) => string {
  const holding = new Set(new Set(product.map(folderOf)).values().flatMap((at) => [at, ...foldersAbove(at)]));
  return memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].find((above) => layout.packageAt(above) === above && holding.has(above)) ?? "."
  );
}
