import { snapshotPair } from "../../src/snapshot/io/commit_tree.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { type Scratch, ScratchCopy } from "../../src/snapshot/scratch/copy.ts";
import { overlay, type Snapshot } from "../../src/snapshot/snapshot.ts";
import type { TempRepo } from "../support/temp_repo.ts";

/** A scratch copy of the working tree with some paths, or all, as HEAD has them. */
export async function inCopyOf<T>(
  temp: TempRepo,
  fromHead: string[] | "all",
  use: (scratch: Scratch & { snapshot: Snapshot }) => T | Promise<T>,
  project = ".",
) {
  const repo = await openRepository(temp.path(project));
  const commit = await temp.git("rev-parse", "HEAD");
  const { before, after } = await snapshotPair(repo, commit);
  const fromCommit = new Set(fromHead === "all" ? before.files.keys() : fromHead);
  const snapshot = fromHead === "all" ? before : overlay(after, before, fromHead);
  await using copy = new ScratchCopy(repo);
  return await use({ ...await copy.hold({ snapshot, commit, fromCommit }), snapshot });
}

/** Every file and link below a folder, with its size and the time of its last change of any kind. */
export function stampsBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    const { size, ctime } = Deno.lstatSync(path);
    return isDirectory ? [path, ...stampsBelow(path)] : `${path} ${size} ${ctime?.getTime()}`;
  }).sort();
}
