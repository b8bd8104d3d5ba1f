import type { ScanMemo } from "../../graph/mod.ts";
import { pathsChangedBetween, recentCommits } from "../../host/git/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import { Journal, type JournalOptions } from "../../ledger/io/mod.ts";
import type { Ledger } from "../../ledger/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import type { Case, Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { bearingOn } from "../evidence/bearing.ts";
import { type Obligation, obligationOf } from "../obligation/obligation.ts";
import { withGrammars } from "./grammars.ts";
import { openChange } from "./open_change.ts";
import type { Project } from "./project.ts";

/** All that one command reads before it decides or signs anything. */
export interface Session extends Project {
  readonly change: Change;
  readonly obligation: Obligation;
  readonly journal: Journal;
  readonly movedSince: Situation["movedSince"];
  /** Kept so that the tree can be hashed again, after a run, without being scanned again. */
  readonly scans: ScanMemo;
}

/** How to open a session. */
export interface SessionOptions extends Omit<JournalOptions, "only"> {
  /** Leave out of the ledger what was merged and has no bearing on the change. The gate's decision is the same. */
  readonly narrow?: boolean;
}

/** Reads the change, its history and the ledger, side by side. */
export function openSession(project: Project, options: SessionOptions = {}): Promise<Session> {
  const scans: ScanMemo = new Map();
  return sessionOn(project, openChange(project, scans), options, scans);
}

/** Like `openSession`, for a change that is being opened in another way. */
export async function sessionOn(
  project: Project,
  opening: Promise<Change>,
  options: SessionOptions,
  scans: ScanMemo = new Map(),
): Promise<Session> {
  const [journal, churn, change] = await Promise.all([
    Journal.open(project, { ...options, only: options.narrow ? opening.then(bearingOn) : undefined }),
    recentCommits(project.repo, project.base.mergeBase),
    opening.then(withGrammars),
  ]);
  const movedSince = await baseMoves(project, journal.ledger);
  return { ...project, change, obligation: obligationOf(change, churn), journal, movedSince, scans };
}

/** What the gate would judge, with the ledger as it is by now. */
export function caseOf(
  { change, obligation, journal, movedSince, policy }: Session,
  ledger: Ledger = journal.ledger,
): Case {
  return { change, obligation, ledger, movedSince, witness: policy.witness };
}

/** The files at the tip of the base. */
export async function baseTip({ repo, base, change }: Session): Promise<Snapshot> {
  return base.tip === base.mergeBase
    ? change.before.snapshot
    : await snapshotCommit(repo, base.tip, change.after.snapshot);
}

/** Each costs a call to git, and serves only to name the file that made a claim stale. */
const MAX_EARLIER_BASES = 4;

async function baseMoves({ repo, base }: Project, ledger: Ledger): Promise<Map<string, string[]>> {
  const own = [...ledger.histories.values()].filter(({ claim }) => !ledger.isMerged(claim.id));
  const bases = own.flatMap(({ claim }) => claim.change?.base ?? []).filter((commit) => commit !== base.mergeBase);
  const latest = [...new Set(bases.reverse())].slice(0, MAX_EARLIER_BASES);
  return new Map(
    await Promise.all(latest.map(async (commit): Promise<[string, string[]]> => {
      return [commit, sortedSet(await pathsChangedBetween(repo, commit, base.mergeBase) ?? [])];
    })),
  );
}
