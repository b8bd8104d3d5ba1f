import type { Graph, Step } from "../../graph/mod.ts";
import { memoize } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import { openChange } from "../io/open_change.ts";
import { openProject, type ProjectOptions } from "../io/project.ts";
import type { ModuleEdge } from "./module_graph.ts";

/** A use of one module by another that only one side of the change has. */
export interface ChangedEdge extends ModuleEdge {
  /** A place that makes the edge: in the working tree if it was added, on the merge base if it was removed. */
  readonly file?: string;
  readonly line?: number;
  /** Whether, on that side, `to` leads back to `from`. */
  readonly inCycle: boolean;
}

/** What a change does to the graph of modules. Each list is sorted. */
export interface GraphDiff {
  readonly addedModules: readonly string[];
  readonly removedModules: readonly string[];
  readonly addedEdges: readonly ChangedEdge[];
  readonly removedEdges: readonly ChangedEdge[];
}

const USES: readonly Step["kind"][] = ["import", "include", "package"];

/**
 * Compares the modules and edges of the working tree with those of the merge base.
 *
 * @example
 * ```ts
 * import { graphDiff } from "@assay/cli";
 *
 * await Deno.writeTextFile("shop/mail/bill.ts", 'import "../money/cents.ts";');
 * const [edge] = (await graphDiff()).addedEdges;
 * console.log(edge?.from, edge?.to); // shop/mail shop/money
 * ```
 */
export async function graphDiff(options: ProjectOptions = {}): Promise<GraphDiff> {
  return graphDiffOf(await openChange(await openProject(options)));
}

/** The same, for a change that is open already. */
export function graphDiffOf({ before, after }: Change): GraphDiff {
  return {
    addedModules: modulesOnlyIn(after, before),
    removedModules: modulesOnlyIn(before, after),
    addedEdges: edgesOnlyIn(after, before),
    removedEdges: edgesOnlyIn(before, after),
  };
}

function modulesOnlyIn(graph: Graph, other: Graph): string[] {
  return [...graph.modules.keys()].filter((name) => !other.modules.has(name));
}

function edgesOnlyIn(graph: Graph, other: Graph): ChangedEdge[] {
  const reachOf = memoize((start: string) => {
    const reached = new Set([start]);
    for (const name of reached) graph.modules.get(name)?.deps.forEach((used) => reached.add(used));
    return reached;
  });
  return [...graph.modules.values()].flatMap(({ name: from, deps, files }) => {
    const known = new Set(other.modules.get(from)?.deps);
    const targets = deps.filter((to) => !known.has(to));
    if (targets.length === 0) return [];
    const uses = files.flatMap((file) => graph.stepsFrom(file)).filter(({ kind }) => USES.includes(kind));
    const usesOf = Map.groupBy(uses, ({ to }) => graph.moduleOf(to));
    return targets.map((to) => {
      const place = usesOf.get(to)?.[0];
      return { from, to, file: place?.from, line: place?.line, inCycle: reachOf(to).has(from) };
    });
  });
}
