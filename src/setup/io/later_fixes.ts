// Finds the commits whose lines a later fix rewrote. The label is noisy: a fix is known only by its title, one that
// only adds lines blames nobody, and the last commit to touch a line need not be the one that broke it.

import { runsOf } from "../../gate/mod.ts";
import { records, type Repository } from "../../host/git/mod.ts";
import { type CodeEdit, codeEditsIn } from "./code_history.ts";

const FIX = /\b((bug|hot)?fix(e[sd])?|bug|regression|revert)\b/i;
/** A Conventional Commits type says what a commit is, whatever the rest of its title mentions. */
const OTHER_TYPE = /^(build|chore|ci|docs?|feat|perf|refactor|style|tests?)(\(.*?\))?!?:/i;
const COSMETIC = /\b(typos?|spelling|docs?|docstrings?|comments?|lint\w*|clippy|formatting|warnings?)\b/i;

/** Whether a commit's title says that it mends what the code does. */
export function isFix(title: string): boolean {
  return FIX.test(title) && !OTHER_TYPE.test(title) && !COSMETIC.test(title);
}

/**
 * Of the last commits on a ref's own line, those whose product code a later one of them fixed, each with its fixes,
 * newest first. A merge counts as one commit.
 */
export async function laterFixes(
  repo: Repository,
  ref: string,
  last: number,
  onFix?: (done: number, total: number) => void,
): Promise<Map<string, string[]>> {
  const titles = await titlesOf(repo, ref, last);
  const commits = [...titles.keys()];
  const fixes = commits.slice(0, -1).filter((commit) => isFix(titles.get(commit)!));
  const fixed = new Map<string, string[]>();
  for (const [done, fix] of fixes.entries()) {
    onFix?.(done, fixes.length);
    const edits = (await codeEditsIn(repo, ["--no-walk", fix])).get(fix) ?? [];
    const blamed = new Set<string>();
    for (const edit of edits) {
      for (const commit of await authorsOf(repo, edit, `${commits.at(-1)}^..${fix}^`)) blamed.add(commit);
    }
    for (const commit of blamed) if (titles.has(commit)) fixed.getOrInsert(commit, []).push(fix);
  }
  return fixed;
}

/** GitHub and GitLab put the title of a merged request into the first line of the merge's body. */
async function titlesOf(repo: Repository, ref: string, last: number): Promise<Map<string, string>> {
  const options = ["-z", "--first-parent", "--min-parents=1", `--max-count=${last}`, "--format=%H%n%s%n%b"];
  const log = await repo.git(["log", ...options, "--end-of-options", ref, "--"]);
  return new Map(
    records(log).map((record) => {
      const [commit = "", subject = "", body = ""] = record.split("\n");
      return [commit, subject.startsWith("Merge ") && body ? body : subject];
    }),
  );
}

/** The commits that last wrote the lines which an edit removed. What is older than the range falls to its start. */
async function authorsOf(repo: Repository, { formerPath, removed }: CodeEdit, range: string): Promise<string[]> {
  if (removed.length === 0) return [];
  const lines = runsOf(removed).map(({ from, to }) => `-L${from},${to}`);
  const options = ["--incremental", "--first-parent", "-w", "--no-textconv", "--no-ignore-revs-file"];
  const blame = await repo.git(["blame", ...options, ...lines, range, "--", formerPath]);
  return blame.match(/^[0-9a-f]{40,}(?= \d+ \d+ \d+$)/gm) ?? [];
}
