import { type Hash, hashFields, type Hunk, hunksBetween, linesOf, type Snapshot } from "../../snapshot/mod.ts";

/** Hashes what a change does to these paths, line numbers aside, so that the hash survives a rebase. */
export function diffHash(before: Snapshot, after: Snapshot, paths: readonly string[]): Hash<"diff"> {
  return hashFields("diff", paths.map((path) => hashFields("file-diff", fileFields(before, after, path))));
}

function fileFields(before: Snapshot, after: Snapshot, path: string): string[] {
  const [was, now] = [before.files.get(path), after.files.get(path)];
  const kinds = was?.kind === now?.kind ? "" : `${was?.kind ?? "absent"} to ${now?.kind ?? "absent"}`;
  const [oldContent, newContent] = [before.read(path), after.read(path)];
  if (!oldContent || !newContent) return [path, kinds, was?.hash ?? "", now?.hash ?? ""];
  const lines = linesOf(oldContent);
  return [path, kinds, ...hunksBetween(lines, linesOf(newContent)).map((hunk) => hunkHash(lines, hunk))];
}

/**
 * A hunk is placed by what is around it, or an approved line could be moved into another function. One line on each
 * side is as much as every clean rebase keeps, since git takes changes to adjacent lines for a conflict.
 */
function hunkHash(lines: readonly string[], { oldStart, removed, added }: Hunk): string {
  const first = [...removed, ...added].find((line) => line.trim() !== "") ?? "";
  return hashFields("hunk", [
    enclosingLines(lines, oldStart, indentOf(first)).join(""),
    lines[oldStart - 1] ?? "",
    removed.join(""),
    added.join(""),
    lines[oldStart + removed.length] ?? "",
  ]);
}

/** The lines above a position that each start further left: the heads of the blocks that hold it. */
function enclosingLines(lines: readonly string[], position: number, indent: number): string[] {
  const heads: string[] = [];
  for (let index = position - 1; index >= 0 && indent > 0; index--) {
    const line = lines[index] ?? "";
    // A line of brackets alone, such as the ") {" after long parameters, does not tell which function a hunk is in.
    if (indentOf(line) >= indent || !/^\s*[\w@#<"'-]/.test(line)) continue;
    heads.push(line);
    indent = indentOf(line);
  }
  return heads;
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
