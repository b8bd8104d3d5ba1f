// Which files a program writes. Only the base's word counts, or a change could call its own code generated.

import { childOf, decodeText, foldersAbove, globMatcher, relativePath } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** Go's convention, the `@generated` tag, and the like: in a comment near the top. */
const MARK = /^\W+.*(@generated\b|\b(auto-?)?generated\b.*\bdo not (edit|modify)\b|\bdo not edit\b.*\bgenerated\b)/im;
const HEAD_BYTES = 1500;

/** Whether the base marks a file as generated: at its top, or with `linguist-generated` in a .gitattributes. */
export function isGenerated(base: Snapshot, path: string): boolean {
  const said = foldersAbove(path).map((folder) => attributeIn(base, folder, path)).find((each) => each !== undefined);
  const head = base.files.has(path) ? base.read(path)?.subarray(0, HEAD_BYTES) : undefined;
  return said ?? (head !== undefined && MARK.test(decodeText(head)));
}

function attributeIn(base: Snapshot, folder: string, path: string): boolean | undefined {
  const file = childOf(folder, ".gitattributes");
  const content = base.files.has(file) ? base.read(file) : undefined;
  const lines = content
    ? decodeText(content).matchAll(/^([^\s#]\S*)\s(?:.*\s)?([-!]?)linguist-generated(=\w+)?/gm)
    : [];
  const last = [...lines].findLast(([, pattern = ""]) =>
    globMatcher([pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`])(relativePath(folder, path))
  );
  return last && !last[2] && last[3] !== "=false";
}
