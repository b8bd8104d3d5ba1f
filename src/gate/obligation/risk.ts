import type { Graph } from "../../graph/mod.ts";

const BUSY_COMMITS = 20;
const HUB_FAN_IN = 10;

/** The commits of the 90 days before the merge base. */
export interface Churn {
  /** The paths that each one changed. */
  readonly commits: readonly (readonly string[])[];
  /** Whether a shallow clone hides some of them. */
  readonly cut: boolean;
}

/** From 0 to 1: half for how often a module changes, half for how many others use it. */
export function riskOf(commits: number, fanIn: number): number {
  const risk = 0.5 * Math.min(1, commits / BUSY_COMMITS) + 0.5 * Math.min(1, fanIn / HUB_FAN_IN);
  // Rounded, so that a sum such as 0.5 + 0.35 meets a threshold of 0.85.
  return Math.round(risk * 1000) / 1000;
}

/** How many recent commits touched each module. Where the history is cut short, every module counts as busy. */
export function commitsByModule(graph: Graph, churn: Churn): (module: string) => number {
  if (churn.cut) return () => BUSY_COMMITS;
  const counts = new Map<string, number>();
  for (const paths of churn.commits) {
    const counting = paths.filter((path) => !graph.isInert(path));
    for (const module of new Set(counting.map((path) => graph.moduleOf(path)))) {
      counts.set(module, (counts.get(module) ?? 0) + 1);
    }
  }
  return (module) => counts.get(module) ?? 0;
}
