import { isWithin } from "../host/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";
import { type Calls, callsOf } from "./calls.ts";
import { addExplicitEdges, type Findings } from "./explicit.ts";
import { FileIndex } from "./file_index.ts";
import type { GraphSettings, TestRole } from "./graph.ts";
import { addDeclaredEdges, addImplicitEdges, addLinkEdges, addModuleEdges } from "./implicit.ts";
import type { Language } from "./language.ts";
import { Layout } from "./layout.ts";
import { Network } from "./network.ts";
import { testRoles } from "./roles.ts";
import type { ScanMemo } from "./scans.ts";

/** A graph's shape, without its hashes. */
export interface Wiring extends Findings {
  readonly layout: Layout;
  readonly network: Network;
  readonly roles: ReadonlyMap<string, TestRole>;
  readonly calls: readonly Calls[];
  readonly inert: ReadonlySet<string>;
}

/** Finds every edge in a snapshot. */
export function wire(
  snapshot: Snapshot,
  settings: GraphSettings,
  languages: readonly Language[],
  memo: ScanMemo,
): Wiring {
  const index = new FileIndex(snapshot);
  const layout = new Layout(index, settings, languages);
  const network = new Network(index);
  const findings = addExplicitEdges(network, layout, memo);
  addDeclaredEdges(network, layout, settings.inputs);
  addLinkEdges(network, layout);
  const calls = (settings.checks ?? []).map((check) => callsOf(check, index, findings.textOf));
  const roles = testRoles(network, layout, findings, calls);
  addCallEdges(network, layout, calls);
  addImplicitEdges(network, layout, findings, roles);
  if (settings.modules.cones === "module") addModuleEdges(network, layout);

  const read = network.reachedFrom(network.nodesOf(index.paths.filter((path) => !layout.idle.has(path))));
  const inert = new Set(layout.idle.values().filter((path) => !read[network.nodeOf(path)!]));
  for (const node of network.nodesOf(inert)) network.isolate(node);
  network.dropEmptyGroups();
  return { ...findings, layout, network, roles, calls, inert };
}

/** Makes the tests below a check's folder depend on the files that the check calls. */
function addCallEdges(network: Network, layout: Layout, calls: readonly Calls[]): void {
  for (const [cwd, own] of Map.groupBy(calls, ({ cwd }) => cwd)) {
    const called = own.flatMap(({ files, shadows }) => [...files, ...shadows]).filter((path) =>
      !layout.tests.has(path)
    );
    if (called.length === 0) continue;
    const on = { name: `what the checks in ${cwd} call`, members: () => called };
    for (const test of layout.tests) if (isWithin(cwd, test)) network.add(test, [{ on, kind: "setup" }]);
  }
}
