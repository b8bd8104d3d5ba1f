import type { ChangedEdge, GraphDiff } from "../gate/commands/graph_diff.ts";
import { counted } from "../host/mod.ts";
import { type Cell, cutShort, paragraphs, type Style, table } from "./style.ts";

const MAX_LINES = 30;

/** The modules and edges that come and go. */
export function graphDiffText(diff: GraphDiff, style: Style): string {
  const plus: Cell = ["+", style.good];
  const minus: Cell = ["-", style.bad];
  const edge = (
    sign: Cell,
    each: ChangedEdge,
    cycle: Cell,
  ): Cell[] => [sign, `${each.from} -> ${each.to}`, [placeOf(each), style.dim], each.inCycle ? cycle : ""];
  const modules = [
    ...diff.addedModules.map((name) => [plus, name]),
    ...diff.removedModules.map((name) => [minus, name]),
  ];
  // New cycles lead, so that a long list is never cut before them.
  const added = diff.addedEdges.toSorted((a, b) => Number(b.inCycle) - Number(a.inCycle));
  const edges = [
    ...added.map((each) => edge(plus, each, ["in a cycle", style.warn])),
    ...diff.removedEdges.map((each) => edge(minus, each, "was in a cycle")),
  ];
  return paragraphs(
    graphDiffSummary(diff) ?? "The change adds and removes no module, and no edge between modules.",
    cutShort(table(modules), MAX_LINES),
    cutShort(table(edges), MAX_LINES),
  );
}

/** "1 module added, 2 edges removed". Undefined if the graph is as it was. */
export function graphDiffSummary(diff: GraphDiff): string | undefined {
  const tallies = [
    [diff.addedModules, "module", "added"],
    [diff.removedModules, "module", "removed"],
    [diff.addedEdges, "edge", "added"],
    [diff.removedEdges, "edge", "removed"],
  ] as const;
  const parts = tallies.flatMap(([{ length }, noun, fate]) => length > 0 ? `${counted(length, noun)} ${fate}` : []);
  return parts.join(", ") || undefined;
}

/** "src/a.ts:3" */
export function placeOf({ file = "", line }: { file?: string; line?: number }): string {
  return line ? `${file}:${line}` : file;
}
