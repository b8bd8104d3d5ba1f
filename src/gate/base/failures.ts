// A duty's failures as a reviewer needs them: what failed, where and why, and whether the change is to blame.

import { counted, listed } from "../../host/mod.ts";
import { barToVouching, bestVouched, failureOf, type History, isVouched } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import type { Cause } from "../cause.ts";
import type { BadNews } from "../evidence/bad_news.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { isFreshFor, staleSubjects } from "../evidence/freshness.ts";
import { checkNameOf } from "../obligation/duty.ts";
import type { Conclusion, Failure } from "../report.ts";
import { compareWithBase, type Comparison, shownBy, type Traced } from "./comparison.ts";
import { type Flake, flakesIn, hasAlsoPassed } from "./flaky.ts";
import { itemsStillFailing } from "./unexcused.ts";

/** What failed in the runs of one duty. */
export interface DutyFailures {
  /** The failed runs that block every pass. */
  readonly blocking: readonly History[];
  readonly flakes: readonly Flake[];
  /** What failed and is excused by the base. */
  readonly inherited: readonly Traced[];
  /** The runs on the base that excuse a failure, and that nobody stands behind yet. */
  readonly unvouched: readonly History[];
  readonly listed: readonly Failure[];
  /** Why a blocking run failed, with what the base has to do with it. */
  describe(failure: History): string;
  /** Adds what the base answers for to the conclusion of a pass. */
  qualify(found: Conclusion): Conclusion;
}

const MAX_LISTED = 50;

/** Sorts the failures of a duty's runs into those that block, those that the base answers for, and the flaky. */
export function failuresOf(judged: Case, news: BadNews, evidence: Evidence): DutyFailures {
  const { duty, duty: { check } } = evidence;
  const sticking = news.failuresOn({ ...duty, check: checkNameOf(duty) });
  const passedToo = sticking.filter((failure) => mayBeSetAside(judged, failure) && hasAlsoPassed(evidence, failure));
  const blocking = sticking.filter((failure) => !passedToo.includes(failure));
  const flakes = flakesIn(judged, evidence, passedToo);
  const compare = (run: History): Comparison | undefined =>
    check && compareWithBase(judged, check, shownBy(judged, run));

  const excused = [...new Set(duty.modules.flatMap((module) => bestVouched(evidence.sound(module))))]
    .flatMap((run) => run.claim.run?.inherited ? [{ run, ...compare(run)! }] : []);
  const inherited = distinct(excused.flatMap(({ run, items }) => items.filter((item) => isCurrent(judged, run, item))));
  const unclear = excused.find(({ origin }) => origin === "unclear");
  const blamed = blocking.flatMap((run) => itemsStillFailing(judged, run, compare(run)?.items ?? []));
  return {
    blocking,
    flakes,
    inherited,
    unvouched: [...new Set(excused.flatMap(({ restsOn }) => restsOn))].filter((run) => !isVouched(run)),
    listed: check ? listOf(check.name, [...blamed, ...inherited], flakes) : [],
    describe: (failure) => described(failure, compare(failure)),
    qualify(found) {
      if (found.cause.kind !== "passed" || excused.length === 0) return found;
      if (!unclear) return { ...found, cause: { ...found.cause, inherited: inherited.map(nameOf) } };
      const names = unclear.items.filter(({ origin }) => origin === "unclear").map(nameOf);
      const cause: Cause = { kind: "base-fails-too", check: check!.name, unclear: names };
      return { ...found, status: "weak", cause, remedy: { kind: "approve" }, needsApproval: true };
    },
  };
}

/** Under review by evidence a person is sent to a flaky test. Under levels, an approval on the forge must be there. */
function mayBeSetAside({ change, forge }: Case, { claim }: History): boolean {
  return change.policy.review === "evidence" ||
    (forge?.approvals.some((by) => !barToVouching(by, claim.by, "judging")) ?? false);
}

function isCurrent({ change }: Case, { claim }: History, { path }: Traced): boolean {
  const module = path === undefined ? undefined : change.graphOf(claim.tree).moduleOf(path);
  return staleSubjects(change, claim).length === 0 || (module !== undefined && isFreshFor(change, claim, module));
}

function described({ claim }: History, compared: Comparison | undefined): string {
  const whole = failureOf(claim) ?? "";
  const { items = [], baseFails = false } = compared ?? {};
  const own = items.filter(isOwn);
  const old = items.filter((item) => !isOwn(item));
  const findings = own.filter(({ test, path }) => test === undefined && path !== undefined).map(nameOf);
  if (findings.length > 0) {
    const head = `${counted(findings.length, baseFails ? "new finding" : "finding")}: ${listed(findings)}`;
    return baseFails ? `${head}; the base fails too` : head;
  }
  if (!baseFails) return whole;
  if (own.length > 0) {
    return `${counted(own.length, "test")} failed: ${listed(own.map(nameOf))}; ` +
      `the base fails too, at ${listed(old.map(nameOf))}`;
  }
  const { passed, flaky } = claim.run?.tests ?? {};
  return `${whole}; the base fails too${passed === 0 && flaky === 0 ? ", but no test passed" : ""}`;
}

function isOwn({ origin }: Traced): boolean {
  return origin === "new" || origin === "unknown";
}

function nameOf({ test, path, line, message = "" }: Omit<Traced, "origin">): string {
  return test ?? (path === undefined ? message : `${path}${line ? `:${line}` : ""} ${message}`);
}

function distinct<Item extends Omit<Traced, "origin">>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [nameOf(item), item])).values()];
}

function listOf(check: string, traced: readonly Traced[], flakes: readonly Flake[]): Failure[] {
  const as = (standing: Failure["standing"], items: readonly Omit<Traced, "origin">[]): Failure[] =>
    distinct(items.filter(({ test, path }) => (test ?? path) !== undefined)).slice(0, MAX_LISTED)
      .map(({ test, path, line, message }) => ({ check, standing, test, path, line, message }));
  // A finding that could not be paired with one of the base's is new to a reader, although it does not block.
  const isNew = (item: Traced): boolean => isOwn(item) || (item.origin === "unclear" && item.test === undefined);
  return [
    ...as("new", traced.filter(isNew)),
    ...as("flaky", flakes),
    ...as("inherited", traced.filter((item) => !isNew(item))),
  ];
}
