import { decodeText } from "../../host/mod.ts";
import { hunksBetween, type Snapshot } from "../../snapshot/mod.ts";
import type { Change } from "./change.ts";

/** A line of a diff. It has no old number if it was added, and no new one if it was removed. */
export interface DiffLine {
  readonly old?: number;
  readonly new?: number;
  readonly text: string;
  /** Under review by evidence, on each line that is added, or removed with none in its place. */
  readonly holding?: "held" | "unheld" | "unjudged" | "exempt";
  /** Whether it lies in a place that a person must look at, for any reason but `size`. */
  readonly look?: boolean;
  /** Whether it holds a secret, so that `text` is only a mask. */
  readonly masked?: boolean;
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

/** A line of a whole file's diff, and where it lies now. What was removed lies at the line after it. */
export interface PlacedLine extends DiffLine {
  readonly at: number;
}

const CONTEXT = 3;

/** Every line of both versions of a file, in order. Undefined unless both are text. */
export function wholeDiff({ before, after }: Change, path: string): PlacedLine[] | undefined {
  const [was, now] = [linesAt(before.snapshot, path), linesAt(after.snapshot, path)];
  if (!was || !now) return undefined;
  const end = { oldStart: was.length, newStart: now.length, removed: [], added: [] };
  let done = 0;
  return [...hunksBetween(was, now), end].flatMap(({ oldStart, newStart, removed, added }) => {
    const unchanged = was.slice(done, oldStart).map((text, n) => {
      const at = done + n + 1 + newStart - oldStart;
      return { old: done + n + 1, new: at, text, at };
    });
    done = oldStart + removed.length;
    return [
      ...unchanged,
      ...removed.map((text, n) => ({ old: oldStart + n + 1, text, at: Math.min(newStart + 1, now.length || 1) })),
      ...added.map((text, n) => ({ new: newStart + n + 1, text, at: newStart + n + 1 })),
    ];
  });
}

/** Compares a changed file with the merge base's. `lines` is its whole diff, as it is to be shown. */
export function fileDiffOf(change: Change, path: string, lines: readonly PlacedLine[] | undefined): FileDiff {
  const [was, now] = [change.before, change.after].map(({ snapshot }) => snapshot.files.get(path));
  const hunks = hunksOf(lines ?? []);
  const file = { path, change: was && now ? "edited" : now ? "added" : "removed", hunks } as const;
  if (!lines) return { ...file, note: "binary, or too large to show" };
  if (was && now && was.kind !== now.kind) return { ...file, note: `${was.kind} → ${now.kind}` };
  if (now && now.kind !== "file" && !was) return { ...file, note: now.kind };
  return { ...file, note: was && now && hunks.length === 0 ? "only its encoding differs" : undefined };
}

/** Whether a line is added or removed. */
export function isChanged(line: DiffLine): boolean {
  return line.old === undefined || line.new === undefined;
}

/** A line as a report has it. */
export function unplaced({ at: _, ...line }: PlacedLine): DiffLine {
  return line;
}

/** No lines for a file that is absent, and undefined for one that cannot be read as text. */
function linesAt(snapshot: Snapshot, path: string): string[] | undefined {
  if (!snapshot.files.has(path)) return [];
  const bytes = snapshot.read(path);
  return bytes && (bytes.length === 0 ? [] : decodeText(bytes).split(/(?<=\n)/));
}

function hunksOf(lines: readonly PlacedLine[]): DiffLine[][] {
  const isShown = lines.map((_, at) => lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(isChanged));
  const hunks: DiffLine[][] = [];
  for (const [index, line] of lines.entries()) {
    if (!isShown[index]) continue;
    if (!isShown[index - 1]) hunks.push([]);
    hunks.at(-1)!.push(unplaced(line));
  }
  return hunks;
}
