// What is known of each unit, taken from files that `observe` wrote and put into one again.

import { filesByTest, grouped, type Observed } from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import { stampOf, type Unit } from "./units.ts";

/** The files that a unit uses beyond its cones. */
export interface Known {
  readonly used: readonly string[];
  /** Set if it was observed to its end, with the cones that it has now. */
  readonly stamp?: string;
}

/** For each unit, what the first source whose stamps still hold says of it. Failing that, all that any of them says. */
export function knownFrom(sources: readonly Observed[], units: readonly Unit[], graph: Graph): Map<Unit, Known> {
  const tables = sources.map(({ uses, stamps }) => ({ files: filesByTest(uses), stamps }));
  return new Map(units.map((unit) => {
    const said = tables.map(({ files, stamps }): Known => {
      const used = sortedSet(unit.tests.flatMap((test) => files.get(test) ?? []));
      const stamp = stampOf(unit, used, graph);
      return { used, stamp: unit.tests.every((test) => stamps[test] === stamp) ? stamp : undefined };
    });
    return [unit, said.find(({ stamp }) => stamp) ?? { used: sortedSet(said.flatMap(({ used }) => used)) }];
  }));
}

/** The content of the file. */
export function observedFrom(known: ReadonlyMap<Unit, Known>): Observed {
  const byTest = [...known].flatMap(([{ tests }, each]) => tests.map((test) => ({ test, ...each })));
  return {
    uses: grouped(new Map(byTest.map(({ test, used }) => [test, used]))),
    stamps: Object.fromEntries(byTest.flatMap(({ test, stamp }) => stamp ? [[test, stamp]] : [])),
  };
}
