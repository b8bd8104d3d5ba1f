import { type ProjectOptions, withGrammars, workingPolicyText } from "../../gate/io/mod.ts";
import {
  changeBetween,
  LOOK_REASONS,
  type LookReason,
  obligationOf,
  parsePolicy,
  type Policy,
  POLICY_FILE,
  SHALLOW_NOTE,
} from "../../gate/mod.ts";
import type { ScanMemo } from "../../graph/mod.ts";
import {
  defaultBase,
  firstParentHistory,
  type HistoryStep,
  namedBase,
  type NamedCommit,
  openRepository,
  recentCommits,
  type Repository,
} from "../../host/git/mod.ts";
import { AssayError, counted } from "../../host/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { laterFixes } from "../io/later_fixes.ts";
import { type Awaited, type CommitLevel, forecastOf, waitByEvidence, waitByLevels } from "../past_commit.ts";
import { type PolicyTrial, policyTrials } from "../policy_trials.ts";

/** Which commits to replay: the latest on the base's own line. */
export interface LevelsOptions extends ProjectOptions {
  /** How many. By default 100. */
  readonly last?: number;
  /** Also find the commits whose lines a later fix rewrote, and compare policies on them. */
  readonly fixes?: boolean;
  /** Called before each commit is replayed, and before each fix is traced. */
  readonly onProgress?: (step: LevelsStep) => void;
}

/** How far a replay has come. */
export interface LevelsStep {
  readonly of: "commits" | "fixes";
  readonly done: number;
  readonly total: number;
}

/** What a project's recent commits would have owed. */
export interface LevelsReport {
  readonly ref: string;
  /** The policy that they were replayed under. Unless it `isWritten` in assay.json, it is what `init` would write. */
  readonly policy: Pick<Policy, "review" | "maxLines"> & { readonly isWritten: boolean };
  /** Newest first. */
  readonly commits: readonly CommitLevel[];
  /** How many commits had each level, from 0 to 3. */
  readonly byLevel: readonly number[];
  /** How many would have waited for whom, whatever their tests show. */
  readonly waitsFor: Readonly<Record<Awaited, number>>;
  /** Under review by evidence: how many wait for each reason, and how many of the others pass only if held. */
  readonly evidence?: { readonly byReason: Readonly<Partial<Record<LookReason, number>>>; readonly ifHeld: number };
  /** With `fixes`: how many commits a later fix rewrote, and what each policy would have done with them. */
  readonly fixes?: { readonly fixed: number; readonly trials: readonly PolicyTrial[] };
  readonly notes: readonly string[];
}

/** A commit under the policy, and whether review by levels would have made it wait. */
interface Replayed extends CommitLevel {
  readonly waitsByLevels: boolean;
}

/**
 * Replays history under the working tree's policy, so that a policy can be tried before it is committed. It runs no check.
 *
 * @example
 * ```ts
 * import { levels } from "@assay/cli";
 *
 * const { ref, commits } = await levels({ base: "main", last: 1 });
 * console.log(ref, commits.length); // main 1
 * ```
 */
export async function levels(options: LevelsOptions = {}): Promise<LevelsReport> {
  const { cwd = ".", base, last = 100, fixes, onProgress } = options;
  if (!Number.isSafeInteger(last) || last < 1) {
    throw new AssayError(`Cannot replay the last ${last} commits`, "give a whole number above 0");
  }
  const repo = await openRepository(cwd);
  const { ref, tip } = await lineToReplay(repo, base);
  const [snapshot, steps] = await Promise.all([snapshotCommit(repo, tip), firstParentHistory(repo, tip, last)]);
  const written = workingPolicyText(repo);
  const policy = written === undefined ? await detectedPolicy(repo, snapshot, tip) : parsePolicy(written);
  const notes = new Set(
    written === undefined ? [`there is no ${POLICY_FILE}, so this is by what init would write`] : [],
  );
  const replayed = await replay(repo, policy, { commit: tip, snapshot }, steps, notes, options);
  const onFix = (done: number, total: number): void => onProgress?.({ of: "fixes", done, total });
  const fixed = fixes ? await laterFixes(repo, tip, last, onFix) : undefined;

  const commits = replayed.map(({ waitsByLevels: _, ...commit }): CommitLevel =>
    fixed ? { ...commit, fixedBy: fixed.get(commit.commit) ?? [] } : commit
  );
  const count = (test: (commit: CommitLevel) => boolean): number => commits.filter(test).length;
  const waiting = (whom: Awaited): number => count(({ waitsFor }) => waitsFor === whom);
  const tried = replayed.flatMap(({ commit, waitsByLevels, evidence }) =>
    fixed && evidence ? [{ waitsByLevels, evidence, isFixed: fixed.has(commit) }] : []
  );
  return {
    ref,
    policy: { review: policy.review, maxLines: policy.maxLines, isWritten: written !== undefined },
    commits,
    byLevel: [0, 1, 2, 3].map((wanted) => count(({ level }) => level === wanted)),
    waitsFor: { nobody: waiting("nobody"), reviewer: waiting("reviewer"), human: waiting("human") },
    ...policy.review === "evidence" && { evidence: evidenceCounts(commits) },
    ...fixed && { fixes: { fixed: count(({ commit }) => fixed.has(commit)), trials: policyTrials(policy, tried) } },
    notes: [...notes],
  };
}

/** Goes back through history, so that each commit's snapshot and graph start from those of the one after it. */
async function replay(
  repo: Repository,
  policy: Policy,
  latest: { commit: string; snapshot: Snapshot },
  steps: readonly HistoryStep[],
  notes: Set<string>,
  { fixes, onProgress }: LevelsOptions,
): Promise<Replayed[]> {
  const byEvidence = policy.review === "evidence";
  const scans: ScanMemo = new Map();
  const replayed: Replayed[] = [];
  const unread: AssayError[] = [];
  for (const [done, { commit, parent, subject }] of steps.entries()) {
    onProgress?.({ of: "commits", done, total: steps.length });
    try {
      const after = latest.commit === commit ? latest.snapshot : await snapshotCommit(repo, commit, latest.snapshot);
      const [before, churn] = await Promise.all([snapshotCommit(repo, parent, after), recentCommits(repo, parent)]);
      const change = changeBetween(policy, before, after, scans);
      const under = (review: Policy["review"]): typeof change => ({ ...change, policy: { ...change.policy, review } });
      const obligation = obligationOf(change, churn);
      const byLevels = waitByLevels(byEvidence && fixes ? obligationOf(under("levels"), churn) : obligation);
      const evidence = byEvidence || fixes ? forecastOf(await withGrammars(under("evidence"))) : undefined;
      replayed.push({
        commit,
        subject,
        level: obligation.level,
        changedFiles: change.impact.changedFiles.length,
        radius: change.impact.radius.length,
        risk: obligation.risk,
        owed: [...new Set(obligation.requirements.map(({ predicate }) => predicate))],
        ...byEvidence ? waitByEvidence(evidence!) : byLevels,
        ...evidence && { evidence },
        waitsByLevels: byLevels.waitsFor !== "nobody",
      });
      if (churn.cut && (!byEvidence || fixes)) notes.add(SHALLOW_NOTE);
      latest = { commit: parent, snapshot: before };
    } catch (error) {
      // A partial clone lacks the files of some commits. The others still tell something.
      if (!(error instanceof AssayError)) throw error;
      unread.push(error);
    }
  }
  if (unread[0] && replayed.length === 0) throw unread[0];
  if (unread[0]) notes.add(`${counted(unread.length, "commit")} could not be replayed. ${unread[0].message}`);
  return replayed;
}

function evidenceCounts(commits: readonly CommitLevel[]): LevelsReport["evidence"] {
  const places = Map.groupBy(commits.flatMap(({ evidence }) => evidence?.look ?? []), ({ reason }) => reason);
  const reasons = LOOK_REASONS.filter((reason) => places.has(reason));
  return {
    byReason: Object.fromEntries(reasons.map((reason) => [reason, places.get(reason)!.length])),
    ifHeld: commits.filter(({ waitsFor, evidence }) => waitsFor === "nobody" && evidence?.needsHolding).length,
  };
}

/** No change is judged here, so a checkout with no default branch can use its own. */
function lineToReplay(repo: Repository, base: string | undefined): Promise<NamedCommit> {
  if (base !== undefined) return namedBase(repo, base);
  return defaultBase(repo).catch((error) => namedBase(repo, "HEAD").catch(() => Promise.reject(error)));
}

async function detectedPolicy(repo: Repository, snapshot: Snapshot, tip: string): Promise<Policy> {
  const { proposedPolicy } = await import("../io/proposed_policy.ts");
  return parsePolicy(JSON.stringify((await proposedPolicy(repo, snapshot, tip)).settings));
}
