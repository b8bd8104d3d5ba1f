// The gate on a pull request. Only `ci`, and a `gate` that is asked for it, load this.

import { type GateOptions, judgeWith, openForGate, type ReviewsOptions } from "../../gate/commands/gate.ts";
import { caseOf, type Session, summarized } from "../../gate/io/mod.ts";
import type { ForgeVerdicts, GateReport, VoidRun } from "../../gate/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { askGit, resolveCommit } from "../../host/git/mod.ts";
import { relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, listed, memoize } from "../../host/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import { differingPaths } from "../../snapshot/mod.ts";
import { SUPPLEMENTS } from "../../supplements/mod.ts";
import { ANSWER_HINT } from "../answer.ts";
import { withForgeFixes } from "../fixes.ts";
import { type Mark, marksOf } from "../marks.ts";
import { readReviews } from "../read_reviews.ts";
import { standingOf } from "../standing.ts";

/** The gate's decision, with each finding at its place in the diff. */
export interface PullRequestReport extends GateReport {
  readonly marks: readonly Mark[];
}

/** What was said on the forge that counts, and why the rest does not. */
export interface CountedReviews extends ForgeVerdicts {
  readonly notes: readonly string[];
}

/** Gates as `gate` does, and words and places the findings for a pull request. */
export async function gatePullRequest(options: GateOptions = {}): Promise<PullRequestReport> {
  const session = await openForGate(options);
  return judgePullRequest(session, await countReviews(session, options));
}

/** The decision on an open session. Without reviews, approvals come from the ledger alone. */
export async function judgePullRequest(
  session: Session,
  reviews: CountedReviews | undefined,
  voidRuns: readonly VoidRun[] = [],
): Promise<PullRequestReport> {
  const judged = { ...caseOf(session), forge: reviews, voidRuns };
  const decided = await summarized(session, await judgeWith(session, SUPPLEMENTS, judged));
  const report = reviews
    ? withForgeFixes({ ...decided, notes: [...reviews.notes, ...decided.notes] }, judged)
    : decided;
  return { ...report, marks: marksOf(judged, report, session.repo.prefix) };
}

/** Reads the reviews, if there are any, and keeps the approvals that are of this very change. */
export async function countReviews(
  session: Session,
  { reviews, author }: ReviewsOptions,
): Promise<CountedReviews | undefined> {
  if (reviews === undefined && author === undefined) return undefined;
  if (!reviews) throw new AssayError("An author is named, and no file of reviews", "add --reviews FILE");
  if (!author?.trim()) {
    throw new AssayError(
      "The pull request's author is not named, so their own approval could not be told from others",
      "add --author LOGIN",
    );
  }
  const said = readReviews(await reviewsText(session, reviews), reviews);
  const { approvals, objections, authorship, notes } = standingOf(said, author, session.policy);
  const doubtAbout = memoize((commit: string) => whyNotThisChange(session, commit));
  const doubts = await Promise.all(
    approvals.map(async ({ commit, head = commit }) => await doubtAbout(head) ?? doubtAbout(commit)),
  );
  return {
    approvals: approvals.filter((_, index) => doubts[index] === undefined),
    objections,
    authorship,
    notes: [
      ...approvals.flatMap(({ name }, index) =>
        doubts[index] ? `${name}'s approval does not count: ${doubts[index]}` : []
      ),
      ...notes,
    ],
  };
}

async function reviewsText({ repo, change }: Session, path: string): Promise<string> {
  if (entryAt(path)?.isDirectory ?? true) throw new AssayError(`There is no file ${path}`, ANSWER_HINT);
  const real = await Deno.realPath(path).catch(() => resolve(path)); // A pipe has no real path.
  if (change.after.snapshot.files.has(relative(repo.root, real).replaceAll(sep, "/"))) {
    throw new AssayError(
      `${path} is in the working tree, so it is part of the change that it would approve`,
      "save it outside the checkout, or under .git/",
    );
  }
  return decodeText(await Deno.readFile(path));
}

/** A commit stands for its difference from the base, so that its approval outlives a rebase, a merge or a queue. */
async function whyNotThisChange({ repo, base, change }: Session, commit: string): Promise<string | undefined> {
  const short = commit.slice(0, 10);
  if (await resolveCommit(repo, commit) !== commit) {
    return `this clone lacks commit ${short}, which it was for; run \`git fetch origin ${commit}\`, or approve again`;
  }
  const fork = (await askGit(repo, ["merge-base", base.tip, commit]))?.trim();
  if (fork === undefined) return `this clone has no history that joins commit ${short} to ${base.ref}`;
  const [before, after] = await Promise.all([
    fork === base.mergeBase ? change.before.snapshot : snapshotCommit(repo, fork, change.before.snapshot),
    snapshotCommit(repo, commit, change.after.snapshot),
  ]);
  if (change.isSameChange(before, after)) return undefined;
  const touched = new Set([...differingPaths(before, after), ...change.impact.changedFiles]);
  const since = differingPaths(after, change.after.snapshot).filter((path) => touched.has(path));
  return `it was for commit ${short}, and ${listed(since) || "the base"} changed since`;
}
