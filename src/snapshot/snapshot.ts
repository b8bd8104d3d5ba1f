import { encodeText, sortedSet } from "../host/mod.ts";
import { hashFile } from "./hashing/blake3.ts";
import type { FileHash } from "./hashing/hash.ts";
import { scannable } from "./scannable.ts";

/** What a snapshot knows of one path. */
export interface FileEntry {
  readonly kind: "file" | "executable" | "link" | "submodule";
  /** BLAKE3 of the content as git would store it. A link's content is its target, and a submodule's is its state. */
  readonly hash: FileHash;
}

/** Every file of a project at one moment, `.assay/` aside. */
export interface Snapshot {
  /** By path from the project's root, in code-unit order. */
  readonly files: ReadonlyMap<string, FileEntry>;
  /** The very bytes that were hashed. Undefined for a path that is absent, binary or too large to scan. */
  read(path: string): Uint8Array | undefined;
}

/** Whether two entries stand for the same content and kind. Undefined stands for an absent file. */
export function sameEntry(a: FileEntry | undefined, b: FileEntry | undefined): boolean {
  return a?.hash === b?.hash && a?.kind === b?.kind;
}

/** A snapshot of plain files that are held in memory. */
export function snapshotOf(files: Record<string, string | Uint8Array>): Snapshot {
  const contents = new Map<string, Uint8Array>();
  for (const [path, content] of Object.entries(files)) {
    contents.set(path, typeof content === "string" ? encodeText(content) : content);
  }
  const entryAt = (path: string): FileEntry => ({ kind: "file", hash: hashFile(contents.get(path)!) });
  const read = (path: string): Uint8Array | undefined =>
    contents.has(path) ? scannable(contents.get(path)!) : undefined;
  return { files: sortedEntries(contents.keys(), entryAt), read };
}

/** One snapshot with some paths as another has them: changed, added, or absent. */
export function overlay(onto: Snapshot, from: Snapshot, paths: Iterable<string>): Snapshot {
  const taken = new Set(paths);
  const sourceOf = (path: string): Snapshot => taken.has(path) ? from : onto;
  return {
    files: sortedEntries([...onto.files.keys(), ...taken], (path) => sourceOf(path).files.get(path)),
    read: (path) => sourceOf(path).read(path),
  };
}

/** The paths that only one snapshot has, or whose entries differ, sorted. */
export function differingPaths(a: Pick<Snapshot, "files">, b: Pick<Snapshot, "files">): string[] {
  const paths: string[] = [];
  for (const [path, entry] of a.files) if (!sameEntry(entry, b.files.get(path))) paths.push(path);
  for (const path of b.files.keys()) if (!a.files.has(path)) paths.push(path);
  return paths.sort();
}

function sortedEntries(
  paths: Iterable<string>,
  entryAt: (path: string) => FileEntry | undefined,
): Map<string, FileEntry> {
  const files = new Map<string, FileEntry>();
  for (const path of sortedSet(paths)) {
    const entry = entryAt(path);
    if (entry) files.set(path, entry);
  }
  return files;
}
