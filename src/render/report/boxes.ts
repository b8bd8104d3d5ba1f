// A picture of hundreds of modules tells nothing, so a large radius is folded into a few boxes. A box holds modules of
// one status only, and the changed apart from the rest: trouble is never hidden among what is well.

import type { ReportedModule } from "../../gate/commands/report.ts";
import { severity } from "./parts.ts";

/** One module, or several that are drawn as one. */
export interface Box {
  /** The deepest folder that holds them all. */
  readonly folder: string;
  /** The nearest to the change first. */
  readonly members: readonly [ReportedModule, ...ReportedModule[]];
}

/** The change travels from the box with the index `from` to the one with the index `to`. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  /** Whether it is the shortest way by which the change gets there. */
  readonly shortest: boolean;
}

/** As many as fit a screen. */
export const MAX_BOXES = 24;

/** Puts every module into one box. The worst boxes come first, and are the first to be opened up. */
export function boxesOf(modules: readonly ReportedModule[]): Box[] {
  if (modules.length <= MAX_BOXES) return modules.map((module) => boxOf([module])).sort(byInterest);
  const boxes = [...Map.groupBy(modules, ({ status, changed }) => `${status} ${changed}`).values()].map(boxOf);
  for (let opened = true; opened;) {
    opened = boxes.sort(byInterest).some((box, index) => {
      const parts = partsOf(box, MAX_BOXES - boxes.length + 1);
      return parts.length > 1 && boxes.splice(index, 1, ...parts);
    });
  }
  return boxes;
}

/** The shortest way into each box and, as long as the picture stays clear, the other direct uses. */
export function arrowsOf(boxes: readonly Box[]): Arrow[] {
  const indexOf = new Map(boxes.flatMap(({ members }, index) => members.map(({ name }) => [name, index] as const)));
  const arrows = boxes.flatMap(({ members }, to) => {
    const nearest = indexOf.get(members[0].via ?? "");
    const sources = new Set(members.flatMap(({ via, deps }) => [via ?? "", ...deps]).map((name) => indexOf.get(name)));
    return [...sources].flatMap((from) =>
      from === undefined || from === to ? [] : { from, to, shortest: from === nearest }
    );
  });
  return arrows.length <= 1.5 * boxes.length ? arrows : arrows.filter(({ shortest }) => shortest);
}

function byInterest({ members: a }: Box, { members: b }: Box): number {
  return severity(b[0].status) - severity(a[0].status) || Number(b[0].changed) - Number(a[0].changed) ||
    b.length - a.length;
}

function boxOf(modules: readonly ReportedModule[]): Box {
  const members = modules.toSorted((a, b) => a.steps.length - b.steps.length) as [ReportedModule, ...ReportedModule[]];
  const shared = members.map(({ name }) => name.split("/")).reduce((a, b) => {
    const differs = a.findIndex((part, index) => part !== b[index]);
    return differs < 0 ? a : a.slice(0, differs);
  });
  return { folder: shared.join("/") || ".", members };
}

/** Splits a box by the folders just below its own, if that makes few enough parts. Lone modules may stay together. */
function partsOf({ folder, members }: Box, most: number): Box[] {
  const depth = folder === "." ? 0 : folder.split("/").length;
  const groups = [...Map.groupBy(members, ({ name }) => name.split("/")[depth]).values()];
  const lone = groups.filter(({ length }) => length === 1).flat();
  const fewer = [...groups.filter(({ length }) => length > 1), ...lone.length > 0 ? [lone] : []];
  return [groups, fewer].find(({ length }) => length <= most)?.map(boxOf) ?? [];
}
