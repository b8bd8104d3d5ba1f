// Which runs there are to observe, and when one must be observed again.

import { commandsFor } from "../../gate/checks/mod.ts";
import { type NamedCheck, setupOf, testsAmong } from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { canonicalJson } from "../../host/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";

/** The fewest test files that can be run on their own: one, or all of a Go package. */
export interface Unit {
  readonly tests: readonly string[];
  /** One for each check that has these tests. */
  readonly runs: readonly { readonly check: NamedCheck; readonly argv: readonly string[] }[];
}

/** Whether a check can be told which tests to run. */
export function takesTests({ run }: NamedCheck): boolean {
  return run.some((word) => word.includes("{tests}"));
}

/** The units of some checks, in the order of their paths. */
export function unitsOf(checks: readonly NamedCheck[], graph: Graph): Unit[] {
  const { snapshot } = graph;
  const runsByTest = new Map<string, Unit["runs"][number][]>();
  for (const check of checks) {
    for (const test of testsAmong(snapshot.files.keys(), check, graph)) {
      runsByTest.getOrInsert(test, []).push(...commandsFor(check, [test], snapshot).map((argv) => ({ check, argv })));
    }
  }
  const alike = Map.groupBy(
    [...runsByTest.keys()].sort(),
    (test) => canonicalJson(runsByTest.get(test)!.map(({ check, argv }) => [check.name, ...argv])),
  );
  return [...alike.values()].map((tests) => ({ tests, runs: runsByTest.get(tests[0]!)! }));
}

/**
 * Covers a unit's commands, the cones of its tests, and those of the files that they use besides. So it changes
 * when a use is taken out of the file, too. The graph must have no observed edges.
 */
export function stampOf({ tests, runs }: Unit, used: readonly string[], graph: Graph): string {
  const commands = canonicalJson(runs.map(({ check, argv }) => [setupOf(check), ...argv]));
  const cones = [...tests, ...used].flatMap((path) => [path, graph.coneOf(path) ?? ""]);
  return hashFields("observed", [commands, ...cones]).slice(0, 16);
}
