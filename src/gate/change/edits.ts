// Where a change edits a file, in the lines of the file as it is now.

import type { Lines } from "../../graph/syntax/mod.ts";
import { type Hunk, hunksBetween } from "../../snapshot/mod.ts";
import type { Change } from "./change.ts";
import { type Version, versionIn } from "./versions.ts";

/** A text file's two versions, and what turns one into the other. */
export interface Edit {
  readonly was: Version;
  readonly now: Version;
  readonly hunks: readonly Hunk[];
}

const edits = new WeakMap<Change, Map<string, Edit | undefined>>();

/** What a change does to a file. Undefined unless both versions are text. */
export function editOf(change: Change, path: string): Edit | undefined {
  return edits.getOrInsert(change, new Map()).getOrInsertComputed(path, () => {
    const [was, now] = [change.before, change.after].map(({ snapshot }) => versionIn(snapshot, path, change.parse));
    if (!was || !now) return undefined;
    const hunks = hunksBetween([...was.lines], [...now.lines]);
    return { was, now, hunks: hunks.filter(({ added, removed }) => added.length + removed.length > 0) };
  });
}

/** Each run of changed lines. A file that has no lines to show has its first. */
export function changedSpans(change: Change, path: string): Lines[] {
  const edit = editOf(change, path);
  if (!edit || edit.hunks.length === 0) return [{ from: 1, to: 1 }];
  return edit.hunks.map((hunk) => spanOf(edit, hunk));
}

/** The lines that a hunk adds. One that only deletes lies at the line after it. */
export function spanOf({ now }: Edit, { newStart, added }: Hunk): Lines {
  const from = Math.min(newStart + 1, now.lines.length || 1);
  return { from, to: Math.max(from, newStart + added.length) };
}

/** From a file's first changed line to its last. */
export function wholeSpan(change: Change, path: string): Lines {
  const spans = changedSpans(change, path);
  return { from: spans[0]!.from, to: spans.at(-1)!.to };
}

/** The hunk that removes or replaces a line of the base, if any does. */
export function hunkRemoving({ hunks }: Edit, line: number): Hunk | undefined {
  return hunks.find(({ oldStart, removed }) => oldStart < line && line <= oldStart + removed.length);
}

/** The hunk that adds a line, if any does. */
export function hunkAdding({ hunks }: Edit, line: number): Hunk | undefined {
  return hunks.find(({ newStart, added }) => newStart < line && line <= newStart + added.length);
}

/** Where a line of the base is now. One that was removed lies where its hunk does. */
export function lineNow({ hunks, now }: Edit, line: number): number {
  const hunk = hunks.findLast(({ oldStart }) => oldStart < line);
  if (!hunk) return line;
  const beyond = line - hunk.oldStart - hunk.removed.length;
  return Math.min(hunk.newStart + (beyond > 0 ? hunk.added.length + beyond : 1), now.lines.length || 1);
}
