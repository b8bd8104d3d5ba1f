import { decodeText, folderOf, foldersAbove, nameOf, once } from "../../../host/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";

/** A snapshot with indexes, each built when it is first needed. */
export interface Listing {
  readonly paths: readonly string[];
  has(path: string): boolean;
  isFolder(path: string): boolean;
  /** Empty if the file is absent, binary or too large. */
  text(path: string): string;
  /** The paths of the files directly in a folder. */
  filesIn(folder: string): readonly string[];
  /** The paths of all files with this name. */
  named(name: string): readonly string[];
}

const listings = new WeakMap<Snapshot, Listing>();

/** The listing of a snapshot. */
export function listingOf(snapshot: Snapshot): Listing {
  return listings.getOrInsertComputed(snapshot, () => {
    const paths = [...snapshot.files.keys()];
    const byFolder = once(() => Map.groupBy(paths, folderOf));
    const byName = once(() => Map.groupBy(paths, nameOf));
    const folders = once(() => new Set([...byFolder().keys()].flatMap((folder) => [folder, ...foldersAbove(folder)])));
    return {
      paths,
      has: (path) => snapshot.files.has(path),
      isFolder: (path) => folders().has(path),
      text: (path) => decodeText(snapshot.read(path) ?? new Uint8Array()),
      filesIn: (folder) => byFolder().get(folder) ?? [],
      named: (name) => byName().get(name) ?? [],
    };
  });
}
