// E3: how many claims an edit makes stale, by what they are bound to.

import type { ScanMemo } from "../../src/graph/build.ts";
import { openChange } from "../../src/gate/io/open_change.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { bindingOf, changeBetween } from "../../src/gate/change/change.ts";
import type { Scope } from "../../src/ledger/predicate.ts";
import { snapshotWorkingTree } from "../../src/snapshot/io/working_tree.ts";
import { seeded } from "../speed/generated.ts";
import type { Clone } from "./clone.ts";
import { type Figures, importersOf, modulesWithCode, sourceFiles } from "./experiment.ts";
import { mean } from "./figures.ts";

const TRIALS = 100;
const EDITED_MODULES = 4;
const SEED = 260_936_170;

/** What one trial found, as shares. */
type Trial = Record<"cone" | "self" | "repo" | "missed" | "imports", number>;

/** Binds one claim to each module, edits a source file in each of a few modules on disk, and hashes the tree again. */
export async function bindings(clone: Clone): Promise<Figures> {
  const project = await openProject(clone.options);
  const scans: ScanMemo = new Map();
  const clean = await openChange(project, scans);
  const graph = clean.after;
  const claims = [...graph.modules.keys()];
  const candidates = modulesWithCode(graph);
  const random = seeded(SEED);

  const trials: Trial[] = [];
  while (trials.length < TRIALS) {
    const modules = draw(candidates, EDITED_MODULES, random);
    using _edits = clone.edit(modules.flatMap(({ files }) => draw(sourceFiles(graph, files), 1, random)));
    const change = changeBetween(project.policy, graph.snapshot, await snapshotWorkingTree(project.repo), scans);
    const staleUnder = (scope: Scope): Set<string> =>
      new Set(claims.filter((module) => bindingOf(change, { scope }, module) !== bindingOf(clean, { scope }, module)));
    const [due, self] = [staleUnder("cone"), staleUnder("self")];
    trials.push({
      cone: due.size / claims.length,
      self: self.size / claims.length,
      repo: staleUnder("repo").size / claims.length,
      missed: due.difference(self).size / due.size,
      imports: importersOf(graph, modules.map(({ name }) => name)).size / claims.length,
    });
  }

  const figure = (name: keyof Trial): string => meanAndError(trials.map((trial) => 100 * trial[name]));
  return {
    "% re-verified: cone": figure("cone"),
    ...project.policy.graph.modules.cones === "module" && { "% re-verified: cone of imports alone": figure("imports") },
    "% re-verified: self": figure("self"),
    "% re-verified: repository": figure("repo"),
    "% of those due that self misses": figure("missed"),
  };
}

/** Takes some of the items at random, none twice. */
function draw<Item>(items: readonly Item[], count: number, random: () => number): Item[] {
  const left = [...items];
  return Array.from({ length: count }).flatMap(() => left.splice(Math.floor(random() * left.length), 1));
}

/** "66.3 ± 4.1", with the standard error of the mean unless it is too small to show. */
function meanAndError(values: readonly number[]): string {
  const average = mean(values);
  const error = Math.sqrt(mean(values.map((value) => (value - average) ** 2)) / (values.length - 1));
  return average.toFixed(1) + (error < 0.05 ? "" : ` ± ${error.toFixed(1)}`);
}
