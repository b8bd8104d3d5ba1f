import { diffArrays } from "../host/libraries/diff.ts";

/** The search takes time in the square of this. Beyond it, a file counts as rewritten. */
const MAX_EDITS = 2000;

// One character for each byte, so that no two contents read the same.
const bytewise = new TextDecoder("latin1");

/** A run of lines that was replaced. Positions count from 0. */
export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  readonly removed: string[];
  readonly added: string[];
}

/** A file's lines, each with its ending. */
export function linesOf(content: Uint8Array | undefined): string[] {
  return content?.length ? bytewise.decode(content).split(/(?<=\n)/) : [];
}

/** The replacements that turn one list of lines into another. */
export function hunksBetween(before: string[], after: string[]): Hunk[] {
  const parts = before.length > 0 && after.length > 0 && diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ oldStart: 0, newStart: 0, removed: before, added: after }];
  const hunks: Hunk[] = [];
  let [oldStart, newStart] = [0, 0];
  let open: Hunk | undefined;
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      if (!open) hunks.push(open = { oldStart, newStart, removed: [], added: [] });
      (added ? open.added : open.removed).push(...value);
    } else {
      open = undefined;
    }
    if (!added) oldStart += value.length;
    if (!removed) newStart += value.length;
  }
  return hunks;
}

/** The numbers, from 1, of the lines that a change adds or rewrites, blank ones aside. */
export function changedLines(before: Uint8Array | undefined, after: Uint8Array | undefined): number[] {
  return hunksBetween(linesOf(before), linesOf(after)).flatMap(({ newStart, added }) =>
    added.flatMap((line, index) => line.trim() === "" ? [] : [newStart + index + 1])
  );
}
