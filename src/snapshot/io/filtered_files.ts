// A filter such as git-crypt stores something else than what is on disk, and only its program knows what. Assay runs no
// such program. So for these files alone it believes the index: one that git has seen just as it is now holds its blob.

import { statOf } from "../../host/disk/mod.ts";
import { records, type Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";

/** An entry of `git ls-files -z --debug`: the path, and then the times, in seconds and nanoseconds, and the size. */
const INDEX_RECORD = /([^\0]+)\0 +ctime: (\d+):\d+\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+).*\n/g;

/** For those of these paths that are under a filter other than LFS, its name. */
export async function filtersOf(repo: Repository, paths: readonly string[]): Promise<Map<string, string>> {
  const filters = new Map<string, string>();
  if (paths.length === 0) return filters;
  const fields = records(await repo.git(["check-attr", "-z", "--stdin", "filter"], { stdin: paths.join("\0") }));
  for (let at = 0; at < fields.length; at += 3) {
    if (isForeignFilter(fields[at + 2])) filters.set(fields[at]!, fields[at + 2]!);
  }
  return filters;
}

/** Whether a value of the `filter` attribute names a program whose work Assay cannot do itself. */
export function isForeignFilter(value = "unspecified"): boolean {
  return !["unspecified", "set", "unset", "lfs"].includes(value);
}

/** Those of these files whose size and times are as the index recorded them. */
export async function untouchedSinceStaged(repo: Repository, paths: ReadonlySet<string>): Promise<string[]> {
  if (paths.size === 0) return [];
  const indexWritten = statOf(join(repo.gitDir, "index"))?.mtime?.getTime() ?? 0;
  const listing = await repo.git(["ls-files", "-z", "--debug"]);
  return [...listing.matchAll(INDEX_RECORD)].flatMap(([, path = "", ctime, seconds, nanoseconds, size]) => {
    const info = paths.has(path) ? statOf(join(repo.root, path)) : undefined;
    const mtime = Number(seconds) * 1000 + Math.floor(Number(nanoseconds) / 1e6);
    // Git for Windows records the time of creation as the ctime. Deno gives a ctime in whole seconds only.
    const changed = Deno.build.os === "windows" ? info?.birthtime : info?.ctime;
    const isSame = info?.size === Number(size) && info.mtime?.getTime() === mtime &&
      Math.floor(Number(changed) / 1000) === Number(ctime);
    // A file that is as new as the index may have been written again within the same tick of the clock.
    return isSame && mtime < indexWritten ? [path] : [];
  });
}
