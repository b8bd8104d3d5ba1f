// Writes a snapshot's files into a scratch copy, and takes them out again.

import { entryAt, removeTree } from "../../host/disk/mod.ts";
import { type GitEntry, isEscaped, type Repository, treeEntries } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, foldersAbove } from "../../host/mod.ts";
import { trackedEntries } from "../io/checkout.ts";
import { hashEntries } from "../io/content.ts";
import { escapedFileIds } from "../io/escaped_files.ts";
import { snapshotWorkingTree } from "../io/working_tree.ts";
import { sameEntry, type Snapshot } from "../snapshot.ts";
import { copyItems, inBatches, type Link, makeFoldersFor, type Mirror } from "./files.ts";
import { checkOut, startRepository } from "./git.ts";
import { itemsBelow } from "./installed.ts";

/** The files of a scratch copy, and where their content is. */
export interface ScratchTree {
  readonly snapshot: Snapshot;
  readonly commit: string;
  /** The paths that come from `commit`. The others come from the working tree. */
  readonly fromCommit: ReadonlySet<string>;
  /** The paths whose content is in neither, but only in the snapshot. */
  readonly composed?: ReadonlySet<string>;
}

/** Writes some of a tree's files and submodules. Returns the links among them, not yet made. */
export async function writeSources(
  repo: Repository,
  mirror: Mirror,
  tree: ScratchTree,
  paths: readonly string[],
): Promise<Link[]> {
  const { snapshot, fromCommit, composed } = tree;
  const { link = [], commit = [], unopenable = [], submodule = [], disk = [], memory = [] } = Object.groupBy(
    paths,
    (path) => {
      const kind = snapshot.files.get(path)?.kind;
      if (kind === "link") return kind;
      if (composed?.has(path)) return "memory";
      if (fromCommit.has(path)) return "commit";
      if (!entryAt(join(repo.root, path))) return "unopenable";
      return kind === "submodule" ? kind : "disk";
    },
  );
  if (commit.length > 0) await checkOut(repo, mirror, pick(await treeEntries(repo, tree.commit), commit));
  if (unopenable.length > 0) await checkOut(repo, mirror, await entriesOnlyGitHas(repo, unopenable));

  const fromTop = (path: string): string => repo.prefix + path;
  await writeFromMemory(repo, mirror, snapshot, memory);
  makeFoldersFor(mirror.to, disk.map(fromTop));
  await inBatches(disk.map(fromTop), (path) => copySource(mirror, path));
  const inSubmodules = await copyItems(mirror, submodule.flatMap((path) => itemsBelow(mirror.from, fromTop(path))));
  await undoLaterEdits(repo, mirror, snapshot, [...disk, ...unopenable, ...submodule]);
  for (const path of submodule.map(fromTop)) {
    await startRepository({ ...mirror, from: join(mirror.from, path), to: join(mirror.to, path) });
  }
  const targetOf = (path: string): string => decodeText(snapshot.read(path) ?? new Uint8Array());
  return [...link.map((path) => ({ path: fromTop(path), target: targetOf(path) })), ...inSubmodules];
}

/** Removes paths from the copy, with the folders that this leaves empty. Nothing is removed through a link. */
export async function removeSources({ to }: Mirror, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const folders = [...foldersAbove(path)].filter((folder) => folder !== ".");
    if (!folders.toReversed().every((folder) => entryAt(join(to, folder))?.isDirectory)) continue;
    await removeTree(join(to, path));
    for (const folder of folders) {
      if ([...Deno.readDirSync(join(to, folder))].length > 0) break;
      await Deno.remove(join(to, folder));
    }
  }
}

/** The user's files may have changed since the snapshot, and the copy must hold what a claim will be bound to. */
async function undoLaterEdits(repo: Repository, mirror: Mirror, snapshot: Snapshot, copied: string[]): Promise<void> {
  if (copied.length === 0) return;
  const now = await snapshotWorkingTree(repo);
  const edited = copied.filter((path) => !sameEntry(now.files.get(path), snapshot.files.get(path)));
  if (edited.length === 0) return;
  await removeSources(mirror, edited.map((path) => repo.prefix + path));

  const staged = [...await trackedEntries(repo)].filter(([path]) => edited.includes(path));
  const hashed = await hashEntries(repo, staged);
  const intact = new Map(staged.filter(([path]) => hashed.get(path)?.content.hash === snapshot.files.get(path)?.hash));
  await checkOut(repo, mirror, [...intact]);
  await writeFromMemory(repo, mirror, snapshot, edited.filter((path) => !intact.has(path)));
}

async function writeFromMemory(repo: Repository, { to }: Mirror, snapshot: Snapshot, paths: string[]): Promise<void> {
  makeFoldersFor(to, paths.map((path) => repo.prefix + path));
  await inBatches(paths, async (path) => {
    const [bytes, kind] = [snapshot.read(path), snapshot.files.get(path)?.kind];
    if (!bytes || kind === "submodule") throw changedMeanwhile(path, "has changed");
    await Deno.writeFile(join(to, repo.prefix + path), bytes, { mode: kind === "executable" ? 0o755 : 0o644 });
  });
}

/** For the files that a sparse checkout leaves out, and those whose names Deno cannot spell. */
async function entriesOnlyGitHas(repo: Repository, paths: string[]): Promise<[string, GitEntry][]> {
  const onDisk = await escapedFileIds(repo, paths.filter(isEscaped));
  return pick(await trackedEntries(repo), paths)
    .map(([path, { kind, objectId }]) => [path, { kind, objectId: onDisk.get(path) ?? objectId }]);
}

function pick(entries: ReadonlyMap<string, GitEntry>, paths: readonly string[]): [string, GitEntry][] {
  return paths.map((path) => {
    const entry = entries.get(path);
    if (entry) return [path, entry];
    throw changedMeanwhile(path, "is gone");
  });
}

function changedMeanwhile(path: string, how: string): AssayError {
  return new AssayError(`Cannot make a scratch copy: ${path} ${how}`, "try again when no files are being changed");
}

/** A source is dated now, so that no build tool takes what was built from other sources for up to date. */
async function copySource({ from, to }: Mirror, path: string): Promise<void> {
  await Deno.copyFile(join(from, path), join(to, path));
  await Deno.utime(join(to, path), new Date(), new Date());
}
