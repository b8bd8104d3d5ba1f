import { canonicalJson, isWithin, sortedSet } from "../host/mod.ts";
import { type Calls, callsOf } from "./calls.ts";
import type { Differences } from "./differences.ts";
import { addDocExampleEdges } from "./doc_examples.ts";
import { Draft } from "./draft.ts";
import { addExplicitEdges } from "./explicit.ts";
import type { GraphSettings } from "./graph.ts";
import { Guesses } from "./guesses.ts";
import { addDeclaredEdges, addImplicitEdges, addLinkEdges, addModuleEdges, addObservedEdges } from "./implicit.ts";
import { Layout } from "./layout.ts";
import { addLockfileEdges } from "./lockfiles/edges.ts";
import { findReadersOfProse } from "./prose_readers.ts";
import { testRoles } from "./roles.ts";
import type { Scanner } from "./scans.ts";
import { addToolEdges, textOfCalls } from "./tool_edges.ts";
import { Recorder } from "./traces.ts";
import { sharedTree } from "./tree.ts";
import type { Resolution, Wiring } from "./wiring.ts";

/**
 * Finds every edge in a snapshot. Only resolving is taken over from an earlier wiring: the other passes are linear,
 * and run whole. They must read files through `textOf`, so that an edit of one is known to bear on the edges.
 */
export function wire(scanner: Scanner, settings: GraphSettings, differences?: Differences): Wiring {
  const recorder = new Recorder();
  const index = scanner.index();
  const layout = new Layout(index, settings, scanner.languages);
  const textOf = (path: string): string | undefined => tree.text(path);
  const guesses = new Guesses(layout, textOf);
  const tree = sharedTree(guesses, recorder);
  const network = new Draft(index.paths, tree.destinations);

  return recorder.record(() => {
    const workbench = { network, layout, scanner, tree, recorder };
    const findings = addExplicitEdges(workbench, differences);
    const explicit = network.copy();
    addDeclaredEdges(network, layout, settings.inputs);
    addLinkEdges(network, layout);
    const calls = (settings.checks ?? []).map((check) => callsOf(check, index, textOf));
    const roles = testRoles(network, layout, findings, calls);
    addCallEdges(network, layout, calls);
    addDocExampleEdges(network, layout, tree, settings.checks ?? []);
    const others = (settings.otherChecks ?? []).map((check) => callsOf(check, index, textOf));
    const running = { text: textOfCalls([...calls, ...others], tree), mayLint: others.length > 0 };
    const settingsInUse = addToolEdges(workbench, findings, running);
    const confineProse = findReadersOfProse(workbench, findings, roles, running.text);
    addImplicitEdges(network, guesses, findings, roles);
    confineProse();
    const pins = addLockfileEdges(workbench, findings);
    if (settings.modules.cones === "module") addModuleEdges(network, layout);
    addObservedEdges(network, settings.observed ?? []);

    const live = index.paths.filter((path) => !layout.idle.has(path) || settingsInUse.has(path));
    const read = network.reachedFrom(network.nodesOf(live));
    const inert = new Set(layout.idle.values().filter((path) => !read[network.nodeOf(path)!]));
    for (const node of network.nodesOf(inert)) network.isolate(node);
    network.dropEmptyGroups();

    const { traces } = recorder;
    const { languages, unplaced } = findings;
    return {
      settings: canonicalJson(settings),
      files: index.snapshot.files,
      links: new Map(index.links.map((link) => [link, index.real(link) ?? link])),
      edges: network.edges,
      pins,
      languages: index.paths.map((path) => layout.code.get(path)?.name ?? null),
      roles: index.paths.map((path) => inert.has(path) ? "inert" : roles.get(path) ?? null),
      codeFolders: [...layout.codeFolders],
      unplaced: unplaced.filter(({ file }) => !inert.has(file)),
      unscanned: [...layout.code.keys()].filter((path) => !findings.scans.has(path) && !inert.has(path)),
      called: sortedSet([...calls, ...others].flatMap(({ files, shadows }) => [...files, ...shadows])),
      scripts: scriptsOf(calls),
      read: { text: traces.facts.text, search: traces.facts.search },
      resolution: kept({ edges: explicit, traces, languages, unplaced }),
    };
  });
}

/** A closure of its own, since one in `wire` would keep the resolvers and all that they remember alive. */
function kept(resolution: Resolution): () => Resolution {
  return () => resolution;
}

function scriptsOf(calls: readonly Calls[]): Map<string, string[]> {
  const manifests = calls.flatMap(({ scripts }) => [...scripts.keys()]);
  return new Map(manifests.map((path) => [path, sortedSet(calls.flatMap(({ scripts }) => scripts.get(path) ?? []))]));
}

/** Makes the tests below a check's folder depend on the files that the check calls. */
function addCallEdges(network: Draft, layout: Layout, calls: readonly Calls[]): void {
  for (const [cwd, own] of Map.groupBy(calls, ({ cwd }) => cwd)) {
    const called = own.flatMap(({ files, shadows }) => [...files, ...shadows]).filter((path) =>
      !layout.tests.has(path)
    );
    if (called.length === 0) continue;
    const on = { name: `what the checks in ${cwd} call`, members: () => called };
    for (const test of layout.tests) if (isWithin(cwd, test)) network.add(test, [{ on, kind: "setup" }]);
  }
}
