// Deno cannot open a file whose name is not UTF-8, so git looks at those for us.

import { records, replaceEscapes, type Repository } from "../../host/git/mod.ts";

/** Git's id for the content of each of these paths that is a plain file on disk. */
export async function escapedFileIds(repo: Repository, paths: readonly string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const patterns = paths.map((path) => `./${replaceEscapes(path.replace(/[*?[\\]/g, "?"), () => "?")}`);
  // --eol describes the line endings on disk ("w/…") of plain files only, and git opens nothing else for it.
  const listing = records(await repo.git(["ls-files", "-z", "--eol", "--cached", "--others", "--", ...patterns]));
  const onDisk = new Set(listing.flatMap((record) => /^\S+ +w\/\S[^\t]*\t(.*)/s.exec(record)?.[1] ?? []));
  const files = paths.filter((path) => onDisk.has(path));
  const stdin = files.map((path) => `${quoted(repo.prefix + path)}\n`).join("");
  const ids = records(await repo.git(["hash-object", "--no-filters", "--stdin-paths"], { stdin }), "\n");
  return new Map(files.map((path, index) => [path, ids[index]!]));
}

/** A path in git's C-style quotes. */
function quoted(path: string): string {
  const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${replaceEscapes(path.replace(/["\\\r\n]/g, (char) => octal(char.charCodeAt(0))), octal)}"`;
}
