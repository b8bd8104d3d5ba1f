// A stamp says, from a file's metadata alone, that it is as it was. That is good enough for advice, and for nothing else.

import { statOf } from "../../host/disk/mod.ts";
import { isEscaped, NOT_ASSAYS_OWN, records, type Repository } from "../../host/git/mod.ts";
import { join, sep } from "../../host/libraries/os_path.ts";

/** Deno gives the time of a change in whole seconds, and some file systems count in twos. */
const TICK_MS = 2000;

/**
 * The time of the last change of status cannot be set back, unlike that of the last write. Undefined for a file that
 * changed so shortly before `now` that it could change again and keep its stamp.
 */
export function stampOf({ size, mtime, ctime, ino, mode }: Deno.FileInfo, now: number): string | undefined {
  const changed = ctime?.getTime();
  if (changed === undefined || now - changed <= TICK_MS) return undefined;
  return `${size} ${mtime?.getTime()} ${changed} ${ino} ${mode}`;
}

/** The stamp of the whole working tree, of git's view of it, and of some more paths. Undefined if any has none. */
export async function stampOfTree(repo: Repository, more: readonly string[]): Promise<string | undefined> {
  const listing = await repo.git(["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...NOT_ASSAYS_OWN]);
  if (isEscaped(listing)) return undefined;
  const now = Date.now();
  const stamps = [listing];
  const add = (location: string, mayBeFolder: boolean): boolean => {
    const info = statOf(location);
    // A listed folder is a submodule, and its own stamp says nothing of what it holds.
    const stamp = info ? (mayBeFolder || !info.isDirectory) && stampOf(info, now) : "absent";
    return Boolean(stamp && stamps.push(stamp));
  };
  const others = [join(repo.gitDir, "index"), join(repo.commonDir, "config"), join(repo.commonDir, "shallow")];
  const isSettled = records(listing).every((path) => add(repo.root + sep + path, false)) &&
    [...others, ...more.map((path) => join(repo.root, path))].every((location) => add(location, true));
  return isSettled ? stamps.join("\n") : undefined;
}
