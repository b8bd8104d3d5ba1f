import { isEscaped, type Repository } from "../../host/git/mod.ts";
import { foldersAbove } from "../../host/mod.ts";
import type { Snapshot } from "../snapshot.ts";
import { checkoutSettings, type IndexEntry, listedPaths, trackedEntries } from "./checkout.ts";
import { GitSnapshot, type HashedFile, hashEntries, standIn } from "./content.ts";
import { escapedFileIds } from "./escaped_files.ts";
import { storedForms } from "./stored_form.ts";
import { submoduleAt } from "./submodule.ts";
import { type ContentMemory, type DiskEntries, WorkingFiles } from "./working_files.ts";

type Index = ReadonlyMap<string, IndexEntry>;

/** The project as it is on disk. Without a memory every byte is read: no time stamp, size or flag is believed. */
export async function snapshotWorkingTree(repo: Repository, memory?: ContentMemory): Promise<Snapshot> {
  return new GitSnapshot(await hashWorkingTree(repo, memory));
}

async function hashWorkingTree(repo: Repository, memory?: ContentMemory): Promise<Map<string, HashedFile>> {
  // The tracked files are hashed while git still searches for untracked ones.
  const [{ disk, index, files, folders }, listed] = await Promise.all([
    hashTracked(repo, memory),
    memory?.survey.paths ?? listedPaths(repo, ["--others"]),
  ]);
  const untracked = listed.filter((path) => !index.has(path));
  const add = (more: ReadonlyMap<string, HashedFile>): void => more.forEach((file, path) => files.set(path, file));
  const found = await disk.read(untracked.filter((path) => !isEscaped(path)));
  add(found.files);
  const closerLooks = await Promise.all([
    storedForms(repo, disk, files, index),
    hashEscaped(repo, disk, [...index.keys(), ...untracked].filter(isEscaped), index),
    hashSubmodules(repo, disk, [...folders, ...found.folders], index),
  ]);
  closerLooks.forEach(add);
  if (disk.settings.sparse) {
    add(await hashEntries(repo, index.entries().filter(([path, { skipped }]) => skipped && !files.has(path))));
  }
  return files;
}

async function hashTracked(
  repo: Repository,
  memory?: ContentMemory,
): Promise<DiskEntries & { disk: WorkingFiles; index: Index }> {
  const [index, settings] = await Promise.all([trackedEntries(repo), checkoutSettings(repo)]);
  const disk = new WorkingFiles(repo.root, settings, memory);
  return { disk, index, ...await disk.read(index.keys().filter((path) => !isEscaped(path)), index) };
}

async function hashSubmodules(
  repo: Repository,
  disk: WorkingFiles,
  folders: readonly string[],
  index: Index,
): Promise<Map<string, HashedFile>> {
  const states = new Map<string, HashedFile>();
  for (const path of folders) {
    const entry = index.get(path);
    const recorded = entry?.kind === "submodule" ? entry.objectId : undefined;
    const state = await submoduleAt(repo, disk, { path, recorded }, hashWorkingTree);
    if (state) states.set(path, state);
  }
  return states;
}

/** Git's id is all that we can learn of such a file. Unless the index has that blob, the id stands for the content. */
async function hashEscaped(
  repo: Repository,
  disk: WorkingFiles,
  paths: readonly string[],
  index: Index,
): Promise<Map<string, HashedFile>> {
  const reachable = paths.filter((path) => disk.isRealFolder(foldersAbove(path).find((above) => !isEscaped(above))!));
  const ids = [...await escapedFileIds(repo, reachable)];
  const staged = ids.filter(([path, id]) => index.get(path)?.objectId === id);
  const files = await hashEntries(repo, staged.map(([path]) => [path, index.get(path)!]));
  for (const [path, id] of ids) {
    files.getOrInsert(path, { kind: "file", content: { ...standIn(`blob ${id}`), bytes: undefined } });
  }
  return files;
}
