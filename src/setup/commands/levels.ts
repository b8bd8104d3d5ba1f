import { type ProjectOptions, workingPolicyText } from "../../gate/io/mod.ts";
import {
  type Change,
  changeBetween,
  type Level,
  type Obligation,
  obligationOf,
  parsePolicy,
  type Policy,
  POLICY_FILE,
  SHALLOW_NOTE,
} from "../../gate/mod.ts";
import type { ScanMemo } from "../../graph/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import {
  defaultBase,
  firstParentHistory,
  namedBase,
  type NamedCommit,
  openRepository,
  recentCommits,
  type Repository,
} from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, counted } from "../../host/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** Which commits to replay: the latest on the base's own line. */
export interface LevelsOptions extends ProjectOptions {
  /** How many. By default 100. */
  readonly last?: number;
}

/**
 * Whom a change waits for. `human` is a `human-approved`, and `reviewer` the accept that level 2 asks of a runner's
 * claims. What only a run can tell, such as a lost test, is not counted.
 */
export type Awaited = "nobody" | "reviewer" | "human";

/** What one commit would have owed, as a change to its first parent. */
export interface CommitLevel {
  readonly commit: string;
  readonly subject: string;
  readonly level: Level;
  /** Why it waits for a human, or else why it has that level. */
  readonly reason: string;
  readonly changedFiles: number;
  /** The number of modules that it reached. */
  readonly radius: number;
  readonly risk: number;
  /** The predicates that it owed. */
  readonly owed: readonly string[];
  readonly waitsFor: Awaited;
}

/** What a project's recent commits would have owed. */
export interface LevelsReport {
  readonly ref: string;
  /** Newest first. */
  readonly commits: readonly CommitLevel[];
  /** How many commits had each level, from 0 to 3. */
  readonly byLevel: readonly number[];
  readonly waitsFor: Readonly<Record<Awaited, number>>;
  readonly notes: readonly string[];
}

/**
 * Replays history under the working tree's policy, so that thresholds can be tried before they are committed.
 *
 * @example
 * ```ts
 * import { levels } from "@assay/cli";
 *
 * const { ref, commits } = await levels({ base: "main", last: 1 });
 * console.log(ref, commits.length); // main 1
 * ```
 */
export async function levels({ cwd = ".", base, last = 100 }: LevelsOptions = {}): Promise<LevelsReport> {
  if (!Number.isSafeInteger(last) || last < 1) {
    throw new AssayError(`Cannot replay the last ${last} commits`, "give a whole number above 0");
  }
  const repo = await openRepository(cwd);
  const { ref, tip } = await lineToReplay(repo, base);
  let latest = { commit: tip, snapshot: await snapshotCommit(repo, tip) };
  const written = workingPolicyText(repo);
  const policy = written === undefined ? await detectedPolicy(repo, latest.snapshot) : parsePolicy(written);
  const notes = new Set(
    written === undefined ? [`there is no ${POLICY_FILE}, so this is by what init would write`] : [],
  );

  const scans: ScanMemo = new Map();
  const commits: CommitLevel[] = [];
  const unread: AssayError[] = [];
  for (const { commit, parent, subject } of await firstParentHistory(repo, tip, last)) {
    try {
      const after = latest.commit === commit ? latest.snapshot : await snapshotCommit(repo, commit, latest.snapshot);
      const [before, churn] = await Promise.all([snapshotCommit(repo, parent, after), recentCommits(repo, parent)]);
      const change = changeBetween(policy, before, after, scans);
      commits.push({ commit, subject, ...summaryOf(change, obligationOf(change, churn)) });
      if (churn.cut) notes.add(SHALLOW_NOTE);
      latest = { commit: parent, snapshot: before };
    } catch (error) {
      // A partial clone lacks the files of some commits. The others still tell something.
      if (!(error instanceof AssayError)) throw error;
      unread.push(error);
    }
  }
  if (unread[0] && commits.length === 0) throw unread[0];
  if (unread[0]) notes.add(`${counted(unread.length, "commit")} could not be replayed. ${unread[0].message}`);

  const count = (test: (commit: CommitLevel) => boolean): number => commits.filter(test).length;
  const waiting = (whom: Awaited): number => count(({ waitsFor }) => waitsFor === whom);
  return {
    ref,
    commits,
    byLevel: [0, 1, 2, 3].map((wanted) => count(({ level }) => level === wanted)),
    waitsFor: { nobody: waiting("nobody"), reviewer: waiting("reviewer"), human: waiting("human") },
    notes: [...notes],
  };
}

/** No change is judged here, so a checkout with no default branch can use its own. */
function lineToReplay(repo: Repository, base: string | undefined): Promise<NamedCommit> {
  if (base !== undefined) return namedBase(repo, base);
  return defaultBase(repo).catch((error) => namedBase(repo, "HEAD").catch(() => Promise.reject(error)));
}

async function detectedPolicy({ root }: Repository, snapshot: Snapshot): Promise<Policy> {
  const { detectChecks } = await import("../../gate/checks/runners/mod.ts");
  const exists = (path: string): boolean => entryAt(join(root, path)) !== undefined;
  return parsePolicy(JSON.stringify({ checks: detectChecks(snapshot, { exists, os: Deno.build.os }).checks }));
}

function summaryOf({ impact }: Change, obligation: Obligation): Omit<CommitLevel, "commit" | "subject"> {
  const { level, reason, risk, requirements } = obligation;
  const approval = requirements.find(({ predicate }) => predicate === "human-approved");
  return {
    level,
    reason: requirements.length === 0 ? "it owes nothing" : level < 3 && approval ? approval.reason : reason,
    changedFiles: impact.changedFiles.length,
    radius: impact.radius.length,
    risk,
    owed: [...new Set(requirements.map(({ predicate }) => predicate))],
    waitsFor: approval ? "human" : level >= 2 && requirements.length > 0 ? "reviewer" : "nobody",
  };
}
