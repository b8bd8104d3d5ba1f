import type { Step } from "../../graph/mod.ts";
import type { Base } from "../../host/git/mod.ts";
import { basename } from "../../host/libraries/os_path.ts";
import { sortedSet } from "../../host/mod.ts";
import type { Case } from "../case.ts";
import type { Change } from "../change/change.ts";
import { type FileDiff, fileDiffOf } from "../change/file_diffs.ts";
import { badNewsIn } from "../evidence/bad_news.ts";
import { openProject } from "../io/project.ts";
import { caseOf, openSession, type Session } from "../io/session.ts";
import { shownLines, summarized } from "../io/summarize.ts";
import type { Supplement } from "../io/supplement.ts";
import { type GateReport, type RowStatus, worstOf } from "../report.ts";
import { type ClaimDetail, detailOf } from "./claims.ts";
import { type GateOptions, judgeWith } from "./gate.ts";
import { type GraphDiff, graphDiffOf } from "./graph_diff.ts";
import { explainFiles } from "./why.ts";

/** A module that the change reaches, or that owes something. */
export interface ReportedModule {
  readonly name: string;
  readonly changed: boolean;
  /** The worst of its rows. Null if it owes nothing. */
  readonly status: RowStatus | null;
  /** The changed file that makes it affected. */
  readonly cause: string | null;
  /** A shortest chain from the module to that file. */
  readonly steps: readonly Step[];
  /** The next module along that chain. */
  readonly via: string | null;
  /** The modules of the radius whose code it uses directly. */
  readonly deps: readonly string[];
}

/** All that a reviewer is shown of a change. */
export interface ChangeReport {
  /** The name of the project's folder. */
  readonly project: string;
  readonly base: Base;
  readonly gate: GateReport;
  readonly modules: readonly ReportedModule[];
  readonly files: readonly FileDiff[];
  readonly structure: GraphDiff;
  /** The claims that decided a row, then the others that the base does not have, newest first. */
  readonly claims: readonly ClaimDetail[];
}

/** Gathers the gate's verdict and all that led to it. Like the gate, it only reads. */
export async function reportWith(options: GateOptions, supplements: readonly Supplement[]): Promise<ChangeReport> {
  return reportOn(await openSession(await openProject(options), { runners: options.trust }), supplements);
}

/** The same, for a session that is open already. */
export async function reportOn(
  session: Session,
  supplements: readonly Supplement[],
  judged: Case = caseOf(session),
): Promise<ChangeReport> {
  const { change } = session;
  const gate = await summarized(session, await judgeWith(session, supplements, judged));
  const diffOf = async (path: string): Promise<FileDiff> =>
    fileDiffOf(change, path, await shownLines(change, gate, path));
  return {
    project: basename(session.repo.root),
    base: session.base,
    gate,
    modules: modulesOf(change, gate),
    files: await Array.fromAsync(gate.changedFiles, diffOf),
    structure: graphDiffOf(change),
    claims: claimsOf(judged, gate),
  };
}

function modulesOf(change: Change, { rows, radius, changedFiles }: GateReport): ReportedModule[] {
  const rowsOf = Map.groupBy(rows, ({ module }) => module);
  const changedIn = Map.groupBy(changedFiles, change.moduleOf);
  const [reached, changed] = [new Set(radius), new Set(change.impact.changed)];
  return sortedSet([...radius, ...rowsOf.keys()]).map((name) => {
    const [now, was] = [change.after.modules.get(name), change.before.modules.get(name)];
    const { cause, steps } = explainFiles(change, [...now?.files ?? [], ...was?.files ?? []]);
    const way = [...steps.map(({ to }) => to), ...cause === null ? [] : [cause]].map(change.moduleOf);
    const own = rowsOf.get(name);
    return {
      name,
      // Outside the radius, a module owes something only for a file of its own that no code reads, such as the policy.
      changed: changed.has(name) || !reached.has(name) && changedIn.has(name),
      status: own ? worstOf(own).status : null,
      cause: cause ?? changedIn.get(name)?.[0] ?? null,
      steps,
      via: way.find((module) => module !== name) ?? null,
      deps: now?.deps.filter((used) => reached.has(used)) ?? [],
    };
  });
}

function claimsOf(judged: Case, { rows }: GateReport): ClaimDetail[] {
  const { histories, isMerged } = judged.ledger;
  const own = [...histories.keys()].filter((id) => !isMerged(id)).reverse();
  const ids = new Set([...rows.flatMap(({ claim }) => claim ?? []), ...own]);
  const news = badNewsIn(judged);
  return [...ids].flatMap((id) => histories.get(id) ?? []).map((history) => detailOf(judged, news, history));
}
