// Says of each changed line whether tests hold it, and whether a person must look at it.

import type { Lines } from "../../graph/syntax/mod.ts";
import type { Change } from "../change/change.ts";
import { type DiffLine, isChanged, type PlacedLine, wholeDiff } from "../change/file_diffs.ts";
import { isAmong } from "../change/versions.ts";
import { questionsOf } from "../holding/questions.ts";
import type { Held, Look } from "../look/look.ts";
import type { LineCounts } from "./summary.ts";

/** What the gate found of the change's lines. */
export interface LineFindings {
  readonly look?: readonly Look[];
  readonly held?: readonly Held[];
}

/** A file's whole diff with its marks. Under review by levels there are none. */
export function markedLines(
  change: Change,
  { look = [], held = [] }: LineFindings,
  path: string,
): PlacedLine[] | undefined {
  const lines = wholeDiff(change, path);
  if (!lines || change.policy.review !== "evidence") return lines;
  const here = <T extends { path: string }>(all: readonly T[]): T[] => all.filter((each) => each.path === path);
  // In a change that is listed for its size, a reviewer needs most of all to see what is held.
  const places = here(look).filter(({ reason }) => reason !== "size");
  const worstFirst: [DiffLine["holding"], Lines[]][] = [
    ["unheld", places.filter(({ reason }) => reason === "unheld")],
    ["held", here(held)],
    ["unjudged", here(questionsOf(change)).filter(({ kind }) => kind === "stretch")],
  ];
  const replaced = replacedAmong(lines);
  return lines.map((line) => {
    if (!isChanged(line) || replaced.has(line)) return line;
    const [holding = "exempt"] = worstFirst.find(([, spans]) => isAmong(line.at, spans)) ?? [];
    return { ...line, holding, ...isAmong(line.at, places) && { look: true } };
  });
}

/** Counts marked lines. */
export function countLines(lines: readonly DiffLine[]): LineCounts {
  const counts = { look: 0, held: 0, unjudged: 0, exempt: 0 };
  for (const { holding, look } of lines) if (holding) counts[look || holding === "unheld" ? "look" : holding]++;
  return counts;
}

/** The removed lines that added ones follow. */
function replacedAmong(lines: readonly DiffLine[]): Set<DiffLine> {
  const replaced = new Set<DiffLine>();
  let addedFollows = false;
  for (const line of lines.toReversed()) {
    if (line.new !== undefined) addedFollows = line.old === undefined;
    else if (addedFollows) replaced.add(line);
  }
  return replaced;
}
