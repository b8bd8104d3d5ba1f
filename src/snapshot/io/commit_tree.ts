import { type GitEntry, isProjectPath, type Repository, treeEntries } from "../../host/git/mod.ts";
import type { Snapshot } from "../snapshot.ts";
import { GitSnapshot, hashEntries } from "./content.ts";
import type { ContentMemory } from "./working_files.ts";
import { snapshotWorkingTree } from "./working_tree.ts";

/** The project at a commit, and as it is now. */
export interface SnapshotPair {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

/** The project as a commit has it. Files that are the same in `reuse` are not read again. */
export async function snapshotCommit(repo: Repository, commit: string, reuse?: Snapshot): Promise<Snapshot> {
  return snapshotEntries(repo, await treeEntries(repo, commit), reuse);
}

/** A commit and the working tree, for the price of the working tree and the blobs that differ. */
export async function snapshotPair(repo: Repository, commit: string, memory?: ContentMemory): Promise<SnapshotPair> {
  const [after, entries] = await Promise.all([snapshotWorkingTree(repo, memory), treeEntries(repo, commit)]);
  return { before: await snapshotEntries(repo, entries, after), after };
}

async function snapshotEntries(repo: Repository, entries: Map<string, GitEntry>, reuse?: Snapshot): Promise<Snapshot> {
  const wanted = entries.entries().filter(([path]) => isProjectPath(path));
  const known = reuse instanceof GitSnapshot ? reuse : undefined;
  return new GitSnapshot(await hashEntries(repo, wanted, (path) => known?.contentAt(path)));
}
