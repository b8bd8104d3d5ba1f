// What past commits did to product code, read from git's patches. Parsing every version would be slow, so code is told
// by a file's name, and a comment by its look.

import { isBelowTestFolder, mayBeTest } from "../../graph/mod.ts";
import type { Repository } from "../../host/git/mod.ts";

const CODE = "js jsx mjs cjs ts tsx mts cts vue svelte py go rs java kt scala rb c h cc cpp hpp cs php swift ex dart";
const BLANK_OR_COMMENT = /^\s*($|\/\/|\/\*|\*(\s|\/|$)|#(\s|$))/;

/** What one commit did to one file of product code. Blank lines and comments are left out. */
export interface CodeEdit {
  /** The file's path in the first parent, from the project's root. */
  readonly formerPath: string;
  /** The lines that it removed or replaced, numbered as in the first parent. */
  readonly removed: readonly number[];
  /** How many lines it added. */
  readonly added: number;
}

/** The edits of each commit that `git log` finds with these arguments. A merge is compared with its first parent. */
export async function codeEditsIn(repo: Repository, walk: readonly string[]): Promise<Map<string, CodeEdit[]>> {
  const log = await repo.git([
    ...["-c", "core.quotePath=false", "log", "--first-parent", "-m", "--min-parents=1", "--format=%x00%H"],
    ...["--patch", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--no-prefix", "--relative"],
    ...["--no-color", "--no-ext-diff", "--no-textconv", ...walk, "--"],
    ...CODE.split(" ").map((extension) => `*.${extension}`),
  ]);
  return new Map(
    log.split(/(?:^|\n)\0/).slice(1).map((entry) => {
      const [commit = "", ...files] = entry.split("\ndiff --git ");
      return [commit.trim(), files.flatMap(editIn)];
    }),
  );
}

function editIn(patch: string): CodeEdit[] {
  const [header = "", ...hunks] = patch.split("\n@@ -");
  // Git quotes a name that holds a control character, a quote or a backslash. Such a file is left out.
  const [, formerPath, path] = /\n--- ([^"\t\n]+)\t?\n\+\+\+ ([^"\t\n]+)/.exec(header) ?? [];
  if (!formerPath || !path || [formerPath, path].some((each) => mayBeTest(each) || isBelowTestFolder(each))) return [];
  const codeIn = (hunk: string, sign: "+" | "-"): number[] =>
    hunk.split("\n").filter((line) => line.startsWith(sign))
      .flatMap((line, index) => BLANK_OR_COMMENT.test(line.slice(1)) ? [] : [parseInt(hunk) + index]);
  const removed = hunks.flatMap((hunk) => codeIn(hunk, "-"));
  return [{ formerPath, removed, added: hunks.flatMap((hunk) => codeIn(hunk, "+")).length }];
}
