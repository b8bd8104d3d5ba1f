import { linesAt } from "../disk/stat.ts";
import { join } from "../libraries/os_path.ts";
import { records } from "./output.ts";
import type { Repository } from "./repository.ts";

/** What to tell someone whose clone lacks history. */
export const UNSHALLOW_HINT = "run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout";

/** The commits at which a shallow clone's history ends. None in a full clone. */
export function shallowEnds(repo: Repository): Set<string> {
  return new Set(linesAt(join(repo.commonDir, "shallow")));
}

/** The commits of a `git rev-list` walk whose parents this clone lacks. */
export async function cutsIn(repo: Repository, walk: readonly string[]): Promise<string[]> {
  const ends = shallowEnds(repo);
  if (ends.size === 0) return [];
  const reached = records(await repo.git(["rev-list", ...walk, "--"]), "\n").filter((commit) => ends.has(commit));
  // Git also lists a first commit as an end when the depth just reaches it, though nothing is missing behind it.
  const cuts: string[] = [];
  for (const commit of reached) {
    if (/^tree \w+\nparent /.test(await repo.git(["cat-file", "commit", commit]))) cuts.push(commit);
  }
  return cuts;
}
