import { decodeText } from "../../host/mod.ts";
import { hunksBetween, type Snapshot } from "../../snapshot/mod.ts";
import type { Change } from "./change.ts";

/** A line of a diff. It has no old number if it was added, and no new one if it was removed. */
export interface DiffLine {
  readonly old?: number;
  readonly new?: number;
  readonly text: string;
}

/** What a change does to one file. */
export interface FileDiff {
  readonly path: string;
  readonly change: "edited" | "added" | "removed";
  /** What the lines do not show, or why there are none. */
  readonly note?: string;
  /** Runs of changed lines, each with a few unchanged ones around it. */
  readonly hunks: readonly (readonly DiffLine[])[];
}

const CONTEXT = 3;

/** Compares each changed file with the merge base's. The lines of the `withheld` modules are left out. */
export function fileDiffsOf(change: Change, withheld: ReadonlySet<string>): FileDiff[] {
  const [before, after] = [change.before.snapshot, change.after.snapshot];
  return change.impact.changedFiles.map((path) => {
    const [was, now] = [before.files.get(path), after.files.get(path)];
    const file = { path, change: was && now ? "edited" : now ? "added" : "removed", hunks: [] } as const;
    if (withheld.has(change.moduleOf(path))) return { ...file, note: "not shown: its module may hold a secret" };
    const [oldLines, newLines] = [linesAt(before, path), linesAt(after, path)];
    if (!oldLines || !newLines) return { ...file, note: "binary, or too large to show" };
    const hunks = hunksOf(oldLines, newLines);
    if (was && now && was.kind !== now.kind) return { ...file, hunks, note: `${was.kind} → ${now.kind}` };
    if (now && now.kind !== "file" && !was) return { ...file, hunks, note: now.kind };
    return { ...file, hunks, note: was && now && hunks.length === 0 ? "only its encoding differs" : undefined };
  });
}

/** No lines for a file that is absent, and undefined for one that cannot be read as text. */
function linesAt(snapshot: Snapshot, path: string): string[] | undefined {
  if (!snapshot.files.has(path)) return [];
  const bytes = snapshot.read(path);
  return bytes && (bytes.length === 0 ? [] : decodeText(bytes).split(/(?<=\n)/));
}

function hunksOf(before: string[], after: string[]): DiffLine[][] {
  const edits = hunksBetween(before, after).filter(({ removed, added }) => removed.length + added.length > 0);
  const hunks: DiffLine[][] = [];
  let shownTo = -1;
  for (const [index, { oldStart, newStart, removed, added }] of edits.entries()) {
    const unchanged = (from: number, to: number, shift: number): DiffLine[] =>
      before.slice(from, to).map((text, n) => ({ old: from + n + 1, new: from + n + 1 + shift, text }));
    const [start, oldEnd] = [Math.max(0, oldStart - CONTEXT, shownTo), oldStart + removed.length];
    if (start > shownTo) hunks.push([]);
    shownTo = Math.min(oldEnd + CONTEXT, edits[index + 1]?.oldStart ?? before.length);
    const lines = [
      unchanged(start, oldStart, newStart - oldStart),
      removed.map((text, n) => ({ old: oldStart + n + 1, text })),
      added.map((text, n) => ({ new: newStart + n + 1, text })),
      unchanged(oldEnd, shownTo, newStart + added.length - oldEnd),
    ];
    for (const line of lines.flat()) hunks.at(-1)!.push(line);
  }
  return hunks;
}
