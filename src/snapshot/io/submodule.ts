import {
  type GitEntry,
  isProjectPath,
  type Repository,
  repositoryAt,
  resolveCommit,
  treeEntries,
} from "../../host/git/mod.ts";
import { relativePath, sortedSet } from "../../host/mod.ts";
import { hashFields } from "../hashing/blake3.ts";
import { type HashedFile, standIn } from "./content.ts";
import type { WorkingFiles } from "./working_files.ts";

/** A folder that git lists as one path. */
export interface NestedFolder {
  readonly path: string;
  /** The commit that the index records for it, if it is a submodule. */
  readonly recorded: string | undefined;
}

/** The state of a submodule or other repository inside this one. Undefined if the folder is neither. */
export async function submoduleAt(
  repo: Repository,
  disk: WorkingFiles,
  { path, recorded }: NestedFolder,
  hashWorkingTree: (repo: Repository) => Promise<Map<string, HashedFile>>,
): Promise<HashedFile | undefined> {
  const inner = repositoryAt(disk.absolute(path));
  if (inner === undefined) {
    if (recorded === undefined) return undefined;
    return stateOf(recorded, new Map(), await strayFiles(disk, path));
  }
  // Another work tree of this very repository is someone else's change.
  if (recorded === undefined && inner.commonDir === repo.commonDir) return undefined;
  const [head, files] = await Promise.all([resolveCommit(inner, "HEAD"), hashWorkingTree(inner)]);
  return stateOf(head ?? "", head === undefined ? new Map() : await treeEntries(inner, head), files);
}

/** The commit's id and, if the files differ from that commit, "+" and a hash of how they do. */
function stateOf(commit: string, committed: Map<string, GitEntry>, files: Map<string, HashedFile>): HashedFile {
  const edits = sortedSet([...committed.keys(), ...files.keys()]).filter(isProjectPath).flatMap((path) => {
    const [was, now] = [committed.get(path), files.get(path)];
    if (was?.kind === now?.kind && was?.objectId === now?.content.objectId) return [];
    return [path, now?.kind ?? "", now?.content.hash ?? ""];
  });
  return { kind: "submodule", content: standIn(edits.length ? `${commit}+${hashFields("edits", edits)}` : commit) };
}

/** Git does not look into a submodule that is not initialised, but a build would use whatever lies there. */
async function strayFiles(disk: WorkingFiles, top: string): Promise<Map<string, HashedFile>> {
  const files = new Map<string, HashedFile>();
  const folders = [top];
  for (const folder of folders) {
    const found = await disk.read([...Deno.readDirSync(disk.absolute(folder))].map(({ name }) => `${folder}/${name}`));
    found.files.forEach((file, path) => files.set(relativePath(top, path), file));
    folders.push(...found.folders);
  }
  return files;
}
