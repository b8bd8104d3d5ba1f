// Where each term of a contract stands, by the ledger alone.

import { type ChangeView, credulousView, type Seen, vouchedView } from "../../facts/mod.ts";
import { type Case, decide, type Row } from "../../gate/mod.ts";
import { listed } from "../../host/mod.ts";
import type { History } from "../../ledger/mod.ts";
import type { Task } from "../lineage.ts";
import type { TaskOutcome } from "../outcome.ts";
import { mayVerify, recordsOn, verificationsOf } from "./records.ts";
import { needsInspection, resultOf, type Term, type TermResult, termsOf } from "./terms.ts";

/** What must be read from the disk to tell how a task stands. */
export interface Work {
  /** What an approval is bound to. */
  readonly approvalHash: string;
  /** What inspections and verifications are bound to. */
  readonly hash: string;
  /** The files that match a watched list of globs, and are not as at the declaration. */
  changedSince(globs: readonly string[]): string[];
}

/** Where one term stands. */
export interface TermProgress extends TermResult, Pick<Seen, "lacks"> {
  readonly term: Term;
  /** Set if it passes on the worker's word alone. */
  readonly isUnvouched?: boolean;
}

/** Where a task stands. */
export interface Progress {
  readonly terms: readonly TermProgress[];
  readonly missingApprovals: readonly string[];
  /** Why the harness or a verifier says that the run which led to this work did not finish. */
  readonly stopped?: string;
  /** A verification of this work that was refuted or escalated. */
  readonly ruling?: History;
}

const STOPPED: readonly TaskOutcome[] = ["blocked_by_policy", "stopped_on_budget", "failed"];

/** Judges what the runs and the hashes decide, and takes the rest from fresh inspections. */
export function progressOf(task: Task, judged: Case, work: Work): Progress {
  const { change: { policy }, ledger } = judged;
  const [anybodys, vouched] = [credulousView(judged), vouchedView(judged)];
  const inspections = recordsOn(ledger, "inspection", task).filter((record) => record.work === work.hash);
  const terms = termsOf(task.contract, task.agreed.contract).map((term): TermProgress => {
    const said = inspections.flatMap(({ by, results }) => {
      const result = results[term.index];
      return result ? [{ ...result, isIndependent: mayVerify(by, task, policy) }] : [];
    });
    const found = inapplicable(term, work) ??
      (needsInspection(term) ? inspected(term, said) : judgeTerm(term, anybodys, work));
    const isVouched = found.status !== "pass" || said.some((each) => each.isIndependent && each.status === "pass") ||
      (!needsInspection(term) && (!term.ofRuns || judgeTerm(term, vouched, work).status === "pass"));
    return { term, ...found, ...!isVouched && { isUnvouched: true } };
  });
  const verifications = verificationsOf(ledger, policy, task).filter((record) => record.work === work.hash);
  const stopped = verifications.some(({ outcome }) => outcome === "verified_complete")
    ? undefined
    : verifications.find(({ outcome }) => STOPPED.includes(outcome))?.reason;
  const [ruling] = [...ledger.histories.values()].filter(({ claim }) => claim.contract === task.id)
    .flatMap(({ claim }) => Object.keys(claim.subjects).flatMap((module) => anybodys.news().rulingsOn(claim, module)))
    .filter(({ claim }) => claim.contract === task.id);
  return { terms, missingApprovals: missingApprovals(task, judged, work), stopped, ruling };
}

/** Those who have yet to approve the work as it is now, in the ledger or on the forge. */
export function missingApprovals(task: Task, { ledger, forge }: Case, { approvalHash }: Work): string[] {
  const signed = recordsOn(ledger, "approval", task).filter(({ work }) => work === approvalHash).map(({ by }) => by);
  const given = [...signed, ...forge?.approvals ?? []];
  return task.contract.approvals.filter((name) => !given.some((by) => by.name === name));
}

/** The result of a term whose `when` has not come about. */
export function inapplicable({ condition: { when } }: Term, work: Work): TermResult | undefined {
  if (!when || work.changedSince(when).length > 0) return undefined;
  return { status: "not_applicable", detail: `nothing in ${listed(when)} has changed` };
}

/** Judges a term that needs no inspection. */
export function judgeTerm(term: Term, view: ChangeView, work: Work): Omit<TermProgress, "term"> {
  const { condition, ofRuns } = term;
  if (ofRuns) {
    const { holds, detail, lacks } = ofRuns.see(view);
    return { ...resultOf(term, holds, detail), lacks };
  }
  if (condition.kind === "gate") return gateResult(decide(view));
  if (condition.kind !== "changed" && condition.kind !== "untouched") {
    return { status: "unsupported", detail: "no verifier can look at this", lacks: "means" };
  }
  const changed = work.changedSince(condition.paths);
  const detail = `${listed(changed) || "nothing"} changed since the declaration`;
  return resultOf(term, changed.length > 0 === (condition.kind === "changed"), detail);
}

/** The verification is what gives `spec-satisfied`, so the condition that the gate passes cannot wait for that. */
export function gateResult(
  { rows, problems }: { rows: readonly Row[]; problems: readonly { message: string }[] },
): TermResult {
  const owed = rows.filter(({ predicate }) => predicate !== "spec-satisfied");
  const open = [
    ...problems.map(({ message }) => message),
    ...owed.filter(({ status }) => status !== "ok").map((row) => `${row.predicate} of ${row.module} is ${row.status}`),
  ];
  if (open.length > 0) return { status: "fail", detail: listed(open) };
  return owed.length > 0
    ? { status: "pass", detail: "all that is owed is ok" }
    : { status: "not_applicable", detail: "nothing is owed" };
}

/** On the same work a failure sticks. Only a gap in reading closes without an edit. */
function inspected(
  { condition }: Term,
  said: readonly (TermResult & { isIndependent: boolean })[],
): Omit<TermProgress, "term"> {
  const latest = (status: TermResult["status"]): TermResult | undefined =>
    said.findLast((each) => each.status === status);
  const isPassed = said.some(({ status, isIndependent }) => status === "pass" && isIndependent);
  // A verifier who could not look leaves it to a person, whatever the worker saw.
  const unseen = isPassed
    ? undefined
    : said.find(({ status, isIndependent }) => status === "unsupported" && isIndependent);
  const ranked = condition.kind === "coverage"
    ? [latest("pass"), latest("fail")]
    : [latest("fail"), unseen, latest("pass")];
  const found = ranked.find(Boolean) ?? latest("unsupported");
  if (!found) return { status: "unsupported", detail: "nobody has looked since the last edit", lacks: "run" };
  return { status: found.status, detail: found.detail, ...found.status === "unsupported" && { lacks: "means" } };
}
