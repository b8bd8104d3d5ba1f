import { isWithin } from "../path.ts";
import { records } from "./output.ts";
import type { Repository } from "./repository.ts";

/** What git can hold at a path. */
export type EntryKind = "file" | "executable" | "link" | "submodule";

/** A path as a commit or the index records it. */
export interface GitEntry {
  readonly kind: EntryKind;
  /** A blob's id, or a submodule's commit. */
  readonly objectId: string;
}

const KINDS: Readonly<Record<string, EntryKind>> = {
  "100755": "executable",
  "120000": "link",
  "160000": "submodule",
};

/** The kind of file that one of git's modes stands for. */
export function kindOfMode(mode: string): EntryKind {
  return KINDS[mode] ?? "file";
}

/** Whether a path belongs in a snapshot. Assay's own records do not, or each claim would make the others stale. */
export function isProjectPath(path: string): boolean {
  return !isWithin(".assay", path);
}

/** The same for git, which then need not look at thousands of ledger files. */
export const NOT_ASSAYS_OWN = ["--", ".", ":(exclude).assay"];

/** All that a commit has at or below a path of the project. */
export async function treeEntries(repo: Repository, commit: string, within = "."): Promise<Map<string, GitEntry>> {
  const listing = await repo.git(["--literal-pathspecs", "ls-tree", "-rz", "--", commit, within]);
  const entries = new Map<string, GitEntry>();
  for (const record of records(listing)) {
    // "MODE TYPE ID\tPATH"
    const tab = record.indexOf("\t");
    const objectId = record.slice(record.indexOf(" ", 7) + 1, tab);
    entries.set(record.slice(tab + 1), { kind: kindOfMode(record.slice(0, 6)), objectId });
  }
  return entries;
}
