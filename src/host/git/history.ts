import { records } from "./output.ts";
import { resolveCommit } from "./refs.ts";
import type { Repository } from "./repository.ts";
import { cutsIn } from "./shallow.ts";
import { NOT_ASSAYS_OWN } from "./tree.ts";

const CHURN_WINDOW_SECONDS = 90 * 24 * 60 * 60;

/** Makes git list changed paths the same way under any configuration, without reading any file's content. */
const PLAIN_DIFF = ["-z", "--no-renames", "--no-relative", "--no-color", "--ignore-submodules=none", "-O/dev/null"];
const RAW_LOG = ["log", ...PLAIN_DIFF, "--raw", "--no-abbrev", "--root", "--format=%H"];

/** What was committed lately. */
export interface RecentCommits {
  /** The paths that each commit touched, merges aside. */
  readonly commits: string[][];
  /** Whether a shallow clone lacks part of the window. */
  readonly cut: boolean;
}

/** One version of a file. */
export interface FileVersion {
  readonly path: string;
  readonly objectId: string;
}

/** A commit and its first parent. */
export interface HistoryStep {
  readonly commit: string;
  readonly parent: string;
  readonly subject: string;
}

/** The commits that touched the project in the 90 days before the merge base's own date. */
export async function recentCommits(repo: Repository, mergeBase: string): Promise<RecentCommits> {
  const date = parseInt(await repo.git(["rev-list", "-1", "--timestamp", "--end-of-options", mergeBase, "--"]));
  const window = [`--max-age=${Math.max(0, date - CHURN_WINDOW_SECONDS)}`, "--end-of-options", mergeBase];
  const [changes, cuts] = await Promise.all([
    changesIn(repo, ["--no-merges", ...window, ...NOT_ASSAYS_OWN]),
    cutsIn(repo, window),
  ]);
  // Where history is cut, a commit seems to add every file.
  for (const commit of cuts) changes.delete(commit);
  const commits = [...changes.values()].map((files) => files.map(({ path }) => path));
  return { commits: commits.filter((paths) => paths.length > 0), cut: cuts.length > 0 };
}

/** The project's paths that differ between two commits. Undefined if this clone lacks either. */
export async function pathsChangedBetween(repo: Repository, a: string, b: string): Promise<string[] | undefined> {
  const [from, to] = await Promise.all([resolveCommit(repo, a), resolveCommit(repo, b)]);
  if (from === undefined || to === undefined) return undefined;
  const listing = await repo.git(["diff-tree", "-r", ...PLAIN_DIFF, "--name-only", from, to, ...NOT_ASSAYS_OWN]);
  return records(listing).map((path) => path.slice(repo.prefix.length)).sort();
}

/**
 * The project's paths, at or under these, that a commit after `a` and up to `b` touched. With `word`, only where it added
 * or removed that whole word. Where this clone lacks `a`, all the history that it has is searched.
 */
export async function pathsTouchedBetween(
  repo: Repository,
  a: string,
  b: string,
  under: readonly string[],
  word?: string,
): Promise<string[]> {
  const from = await resolveCommit(repo, a);
  const literal = word?.replace(/[\\^$.*+?()[{|]/g, "\\$&");
  const search = literal ? ["--no-textconv", "--pickaxe-regex", `-S(^|[^[:alnum:]_])${literal}([^[:alnum:]_]|$)`] : [];
  const paths = under.map((path) => `:(literal)${path}`);
  const changes = await changesIn(repo, [...search, "--end-of-options", from ? `${from}..${b}` : b, "--", ...paths]);
  return [...changes.values()].flat().map(({ path }) => path).filter((path) => !path.startsWith(".assay/"));
}

/** Every version of a file under a folder that a commit since the merge base brought in, on any side of any merge. */
export async function filesAddedBetween(
  repo: Repository,
  mergeBase: string,
  head: string,
  folder: string,
): Promise<FileVersion[]> {
  // With -c, a merge lists only what none of its parents had.
  const changes = await changesIn(repo, [
    "-c",
    "--end-of-options",
    `${mergeBase}..${head}`,
    "--",
    `:(literal)${folder}`,
  ]);
  const versions = [...changes.values()].flat().filter(({ objectId }) => !/^0+$/.test(objectId));
  return [...new Map(versions.map((version) => [version.objectId + version.path, version])).values()];
}

/** The latest commits on a ref's own line, newest first. A commit with no parent here is left out. */
export async function firstParentHistory(repo: Repository, ref: string, count: number): Promise<HistoryStep[]> {
  const options = ["-z", "--first-parent", "--min-parents=1", `--max-count=${count}`, "--format=%H %P%n%s"];
  return records(await repo.git(["log", ...options, "--end-of-options", ref, "--"])).map((record) => {
    const [ids = "", subject = ""] = record.split("\n");
    const [commit = "", parent = ""] = ids.split(" ");
    return { commit, parent, subject };
  });
}

/** What each commit of a walk did to its paths. A removed file's id is all zeros. */
async function changesIn(repo: Repository, walk: string[]): Promise<Map<string, FileVersion[]>> {
  const fields = records(await repo.git([...RAW_LOG, "--full-history", ...walk])).values();
  const changes = new Map<string, FileVersion[]>();
  let files: FileVersion[] = [];
  for (const field of fields) {
    if (field.includes(":")) {
      // ":MODES… IDS… STATUS", and then the path as a field of its own.
      files.push({ path: fields.next().value!.slice(repo.prefix.length), objectId: field.split(" ").at(-2)! });
    } else if (field !== "") {
      changes.set(field.trim(), files = []);
    }
  }
  return changes;
}
