import {
  failureOf,
  findClaim,
  type History,
  type Move,
  type OtherTree,
  type Predicate,
  type Problem,
  type Replay,
  type Run,
  type Scope,
  type Status,
  type TestResult,
} from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import { type BadNews, badNewsIn } from "../evidence/bad_news.ts";
import { changedSince, staleSubjects } from "../evidence/freshness.ts";
import { openProject, type ProjectOptions } from "../io/project.ts";
import { caseOf, openSession } from "../io/session.ts";

/** A claim at a glance. */
export interface ClaimSummary {
  readonly id: string;
  readonly predicate: Predicate;
  readonly subjects: readonly string[];
  readonly status: Status;
  /** Whether every subject is as it was. */
  readonly fresh: boolean;
  /** The subjects that are not. */
  readonly stale: readonly string[];
  readonly by: string;
  readonly at: string;
  /** Whether the base has it. */
  readonly merged: boolean;
  /** Set if it is about the merge base, or about the new code with the base's tests. */
  readonly tree?: OtherTree;
}

/** A claim, what was seen, and all that was said of it. */
export interface ClaimDetail extends ClaimSummary {
  readonly scope: Scope;
  /** The hash that each subject had. */
  readonly bindings: Readonly<Record<string, string>>;
  readonly reason?: string;
  readonly run?: Run;
  /** Why its run is no evidence. */
  readonly failure?: string;
  readonly tests: readonly TestResult[];
  /** The files that have changed since, if it is stale. */
  readonly changedSince: readonly string[];
  readonly history: readonly {
    readonly id: string;
    readonly move: Move["move"] | "replay-agrees" | "replay-disagrees";
    readonly by: string;
    readonly at: string;
    readonly reason?: string;
  }[];
}

/**
 * Lists the ledger's claims, oldest first, and any files of it that cannot be used.
 *
 * @example
 * ```ts
 * import { claims, prove } from "@assay/cli";
 *
 * await prove({ as: "agent" });
 * const [first] = (await claims()).claims;
 * console.log(first?.by, first?.fresh); // agent true
 * ```
 */
export async function claims(
  options: ProjectOptions = {},
): Promise<{ claims: ClaimSummary[]; problems: readonly Problem[] }> {
  const situation = caseOf(await openSession(await openProject(options)));
  return { claims: summariesIn(situation), problems: situation.ledger.problems };
}

/**
 * Shows one claim, named by any unique start of its id.
 *
 * @example
 * ```ts
 * import { claim, prove } from "@assay/cli";
 *
 * const { runs } = await prove({ as: "agent" });
 * const { tests } = await claim(runs[0]!.claim!);
 * console.log(tests.map(({ outcome }) => outcome).join(", ")); // passed, passed
 * ```
 */
export async function claim(id: string, options: ProjectOptions = {}): Promise<ClaimDetail> {
  const situation = caseOf(await openSession(await openProject(options)));
  return detailOf(situation, badNewsIn(situation), findClaim(situation.ledger, id));
}

/** Every claim at a glance. */
export function summariesIn(situation: Situation): ClaimSummary[] {
  const news = badNewsIn(situation);
  return [...situation.ledger.histories.values()].map((history) => summaryOf(situation, news, history));
}

/** All that is known of one claim. */
export function detailOf(situation: Situation, news: BadNews, history: History): ClaimDetail {
  const { claim, moves, replays } = history;
  const summary = summaryOf(situation, news, history);
  const moveOf = (entry: Move | Replay): ClaimDetail["history"][number]["move"] => {
    if (entry.type !== "replay") return entry.move;
    return entry.agrees ? "replay-agrees" : "replay-disagrees";
  };
  return {
    ...summary,
    scope: claim.scope,
    bindings: claim.subjects,
    reason: claim.reason,
    run: claim.run && { ...claim.run, commands: situation.ledger.commandsOf(claim) ?? [] },
    failure: failureOf(claim),
    tests: situation.ledger.testsOf(claim) ?? [],
    changedSince: summary.fresh ? [] : changedSince(situation, claim),
    history: [...replays, ...moves].map((entry) => (
      { id: entry.id, move: moveOf(entry), by: entry.by.name, at: entry.at, reason: entry.reason }
    )),
  };
}

function summaryOf({ change, ledger }: Situation, news: BadNews, history: History): ClaimSummary {
  const { id, predicate, subjects, by, at, tree } = history.claim;
  const stale = staleSubjects(change, history.claim);
  return {
    id,
    predicate,
    subjects: Object.keys(subjects),
    status: news.statusOf(history),
    fresh: stale.length === 0,
    stale,
    by: by.name,
    at,
    merged: ledger.isMerged(id),
    tree,
  };
}
