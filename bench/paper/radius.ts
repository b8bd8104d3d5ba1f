// E5: how far an edit of one module reaches, and the level that it is given.

import { supposedImpact } from "../../src/graph/impact.ts";
import { openChange } from "../../src/gate/io/open_change.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { obligationOf } from "../../src/gate/obligation/obligation.ts";
import { recentCommits } from "../../src/host/git/history.ts";
import type { Clone } from "./clone.ts";
import { type Figures, importersOf, modulesWithCode, sourceFiles } from "./experiment.ts";
import { median, p90 } from "./figures.ts";

const LEVELS = [0, 1, 2, 3];

/** Supposes an edit to all the source files of each module in turn. */
export async function radius(clone: Clone): Promise<Figures> {
  const project = await openProject(clone.options);
  const [change, churn] = await Promise.all([openChange(project), recentCommits(project.repo, project.base.mergeBase)]);
  const graph = change.after;
  const edits = modulesWithCode(graph).map(({ name, files }) => {
    const impact = supposedImpact(graph, sourceFiles(graph, files));
    const { level } = obligationOf({ ...change, impact }, churn);
    return { level, reached: impact.radius.length, importers: importersOf(graph, [name]).size };
  });

  const spread = (sizes: number[]): string =>
    [median(sizes), p90(sizes)].map((size) => (100 * size / graph.modules.size).toFixed(1)).join(" / ");
  return {
    "radius %: median / p90": spread(edits.map(({ reached }) => reached)),
    ...project.policy.graph.modules.cones === "module" &&
      { "the same over imports alone": spread(edits.map(({ importers }) => importers)) },
    "modules at level 0 / 1 / 2 / 3": LEVELS.map((at) => edits.filter(({ level }) => level === at).length).join(" / "),
  };
}
