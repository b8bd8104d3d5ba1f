// A stamp says, from a file's metadata alone, that it is as it was. That is good enough for advice, and for nothing else.

import { statOf } from "../../host/disk/mod.ts";
import { isEscaped, type Repository } from "../../host/git/mod.ts";
import { join, sep } from "../../host/libraries/os_path.ts";
import { memoize } from "../../host/mod.ts";
import { listedPaths } from "./checkout.ts";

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

/** One look at the working tree. Its stamp and its snapshot both go by it, so that nothing is listed twice. */
export interface Survey {
  /** What git tracks, and what it neither tracks nor ignores. */
  readonly paths: readonly string[];
  /** What was at a path when that was first asked. */
  infoAt(path: string): Deno.FileInfo | undefined;
  /** When the look began. */
  readonly time: number;
}

/** Lists the working tree. */
export async function surveyOf(repo: Repository): Promise<Survey> {
  const paths = await listedPaths(repo, ["--cached", "--others"]);
  return { paths, infoAt: memoize((path: string) => statOf(repo.root + sep + path)), time: Date.now() };
}

/** The stamp of the whole working tree, of git's view of it, and of some more paths. Undefined if any has none. */
export function stampOfTree(repo: Repository, survey: Survey, more: readonly string[]): string | undefined {
  if (survey.paths.some(isEscaped)) return undefined;
  const stamps = [survey.paths.join("\0")];
  const add = (info: Deno.FileInfo | undefined, mayBeFolder: boolean): boolean => {
    // A listed folder is a submodule, and its own stamp says nothing of what it holds.
    const stamp = info ? (mayBeFolder || !info.isDirectory) && stampOf(info, survey.time) : "absent";
    return Boolean(stamp && stamps.push(stamp));
  };
  const others = [join(repo.gitDir, "index"), join(repo.commonDir, "config"), join(repo.commonDir, "shallow")];
  const isSettled = survey.paths.every((path) => add(survey.infoAt(path), false)) &&
    [...others, ...more.map((path) => join(repo.root, path))].every((location) => add(statOf(location), true));
  return isSettled ? stamps.join("\n") : undefined;
}
