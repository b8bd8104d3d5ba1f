// Pairs a linter's findings with the base's, although lines have moved.

import { memoize } from "../../host/mod.ts";
import type { Diagnostic } from "../../ledger/mod.ts";
import { type Hunk, hunksBetween, linesOf, type Snapshot } from "../../snapshot/mod.ts";

type Side = "before" | "after";

/** Where a line lies in a way that both versions agree on: by its old number if it is untouched, else by its hunk. */
interface Spot {
  readonly name: string;
  /** Set for a line that the change removes or adds. */
  readonly text?: string;
}

/**
 * Those of `now` that have a counterpart among `was`. Each finding of the base stands for one at most: one with its
 * message that is on the same line, in what replaced that line, or on a line of the same text that was put elsewhere.
 */
export function movedFindings(
  trees: Readonly<Record<Side, Snapshot>>,
  was: readonly Diagnostic[],
  now: readonly Diagnostic[],
): Set<Diagnostic> {
  const hunksIn = memoize((path: string) =>
    trees.before.files.get(path)?.hash === trees.after.files.get(path)?.hash
      ? []
      : hunksBetween(linesOf(trees.before.read(path)), linesOf(trees.after.read(path)))
  );
  const spotOf = ({ path, line = 0 }: Diagnostic, side: Side): Spot =>
    path === undefined ? { name: "" } : spotIn(path, hunksIn(path), line - 1, side);

  const spare = new Set(was);
  const paired = new Set<Diagnostic>();
  for (const part of ["name", "text"] as const) {
    const keyOf = (finding: Diagnostic, side: Side): string | undefined => {
      const place = spotOf(finding, side)[part];
      return place === undefined ? undefined : JSON.stringify([place, gistOf(finding)]);
    };
    const candidates = Map.groupBy(spare, (finding) => keyOf(finding, "before"));
    candidates.delete(undefined);
    for (const finding of now.filter((each) => !paired.has(each))) {
      const counterpart = candidates.get(keyOf(finding, "after"))?.pop();
      if (counterpart && spare.delete(counterpart)) paired.add(finding);
    }
  }
  return paired;
}

function spotIn(path: string, hunks: readonly Hunk[], index: number, side: Side): Spot {
  const startOf = (hunk: Hunk): number => side === "before" ? hunk.oldStart : hunk.newStart;
  const hunk = hunks.findLast((each) => startOf(each) <= index);
  if (!hunk) return { name: `${path}:${index}` };
  const lines = side === "before" ? hunk.removed : hunk.added;
  const offset = index - startOf(hunk);
  return offset < lines.length
    ? { name: `${path}@${hunk.oldStart}`, text: lines[offset]!.trim() }
    : { name: `${path}:${hunk.oldStart + hunk.removed.length + offset - lines.length}` };
}

/** A message may count things, or name another line. A rule's code, such as F821, is no number. */
function gistOf({ message, warning }: Diagnostic): string {
  return `${warning ?? false} ${message.replace(/\b\d+\b/g, "#").replace(/(# (?:previous )?\w+?)s\b/g, "$1")}`;
}
