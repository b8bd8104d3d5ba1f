// How much product code a change adds.

import { codeLines, essenceOf } from "../../graph/syntax/mod.ts";
import { counted } from "../../host/mod.ts";
import type { Hunk } from "../../snapshot/mod.ts";
import type { Change } from "../change/change.ts";
import { editOf } from "../change/edits.ts";
import { kindOf } from "../change/file_kind.ts";
import { isGenerated } from "../change/generated.ts";
import { inlineTestLines } from "../change/inline_tests.ts";
import { isAmong } from "../change/versions.ts";
import type { Look } from "./look.ts";

const counts = new WeakMap<Change, Map<string, number[]>>();

/** The lines that count toward `maxLines`, by file: no blanks, comments, layout, tests, or generated or moved files. */
export function addedProductLines(change: Change): Map<string, number[]> {
  return counts.getOrInsertComputed(change, addedByFile);
}

function addedByFile(change: Change): Map<string, number[]> {
  const [before, after] = [change.before.snapshot, change.after.snapshot];
  const { changedFiles } = change.impact;
  const removed = Map.groupBy(
    changedFiles.filter((path) => !after.files.has(path) && kindOf(change, path) === "product"),
    (path) => before.files.get(path)?.hash,
  );
  const wasMoved = (path: string): boolean =>
    !before.files.has(path) && removed.get(after.files.get(path)?.hash)?.pop() !== undefined;
  return new Map(
    changedFiles.filter((path) => kindOf(change, path) === "product" && !isGenerated(before, path) && !wasMoved(path))
      .map((path) => [path, addedIn(change, path)] as const)
      .filter(([, lines]) => lines.length > 0),
  );
}

/** Each file's added lines, if together they are more than the policy lets pass. */
export function sizePlaces(change: Change): Look[] {
  const added = [...addedProductLines(change)];
  const total = added.reduce((sum, [, lines]) => sum + lines.length, 0);
  if (total <= change.policy.maxLines) return [];
  return added.map(([path, lines]) => ({
    reason: "size",
    path,
    from: lines[0]!,
    to: lines.at(-1)!,
    detail: `the change adds ${counted(total, "line")} of product code` +
      `${added.length > 1 ? `, ${lines.length} of them here` : ""}, and "maxLines" is ${change.policy.maxLines}`,
  }));
}

function addedIn(change: Change, path: string): number[] {
  const edit = editOf(change, path);
  const lines = edit?.hunks.flatMap(newLinesOf) ?? [];
  if (!edit || lines.length === 0) return [];
  const [old, syntax] = [edit.was.syntax(), edit.now.syntax()];
  if (old && syntax && essenceOf(old, "layout") === essenceOf(syntax, "layout")) return [];
  const code = syntax && codeLines(syntax);
  const tests = inlineTestLines(path, edit.now.lines.join(""));
  return lines.filter((line) => (code?.has(line) ?? true) && !isAmong(line, tests));
}

/** A hunk's added lines, but for those that are blank, or only indented or wrapped anew. */
function newLinesOf({ newStart, added, removed }: Hunk): number[] {
  const bare = (text: string): string => text.replace(/\s+/g, "");
  if (bare(added.join("")) === bare(removed.join(""))) return [];
  const kept = Map.groupBy(removed, bare);
  return added.flatMap((line, index) => bare(line) === "" || kept.get(bare(line))?.pop() ? [] : [newStart + index + 1]);
}
