// Tests that failed and passed on the same code: within one run, or in two.

import { type History, isVouched, sameAuthor, standsAlone } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { isFreshFor, staleSubjects } from "../evidence/freshness.ts";
import { BaseRuns } from "./base_runs.ts";
import { compareWithBase, isExcused, shownBy, type Traced } from "./comparison.ts";
import { itemsStillFailing } from "./unexcused.ts";

/** A test that failed and then passed. Without a `test`, it is the check as a whole. */
export interface Flake extends Omit<Traced, "origin"> {
  readonly check: string;
  /** Whether the base is known to fail it too, always or now and then. */
  readonly known: boolean;
}

/** Whether all that a failed run failed has also passed. A doer's pass is no answer to somebody else's failure. */
export function hasAlsoPassed(evidence: Evidence, { claim }: History): boolean {
  const { check, modules } = evidence.duty;
  const passesIn = (module: string): History[] =>
    evidence.sound(module).filter(({ claim: { by } }) => standsAlone(by) || sameAuthor(by, claim.by));
  const passes = [...new Set(modules.flatMap(passesIn))];
  return check !== undefined && modules.every((module) => evidence.suffice(passesIn(module), module)) &&
    Object.keys(claim.run?.failing?.files ?? {}).every((file) => passes.some((pass) => evidence.takesIn(pass, file)));
}

/** The flaky tests of a duty, given the failures that have also passed. */
export function flakesIn(situation: Situation, evidence: Evidence, failures: readonly History[]): Flake[] {
  const { check } = evidence.duty;
  if (!check) return [];
  const withinRuns = evidence.claims.filter(({ claim }) =>
    claim.run?.tests?.flaky && !situation.ledger.isMerged(claim.id)
  )
    .flatMap((history) => flakyTestsOf(situation, history));
  const acrossRuns = failures.flatMap((failure) => {
    const { items } = compareWithBase(situation, check, shownBy(situation, failure));
    const own = itemsStillFailing(situation, failure, items)
      .filter(({ test, origin }) => test !== undefined && !isExcused(situation.change, origin));
    return own.length > 0 ? own.map(({ origin: _, ...test }) => test) : [{}];
  });
  const base = new BaseRuns(situation, check);
  return [...withinRuns, ...acrossRuns].map((flake: Omit<Traced, "origin">): Flake => {
    const outcomes = flake.test === undefined ? new Set() : base.outcomesOf({ id: flake.test, file: flake.path });
    const known = (outcomes.has("flaky") || outcomes.has("failed")) && base.of(flake.path).every(isVouched);
    return { ...flake, check: check.name, known };
  });
}

function flakyTestsOf(situation: Situation, history: History): Omit<Traced, "origin">[] {
  const { change } = situation;
  const { claim, tests = [], diagnostics = [] } = shownBy(situation, history);
  const isFresh = (file: string | undefined): boolean =>
    file === undefined
      ? staleSubjects(change, claim).length === 0
      : isFreshFor(change, claim, change.graphOf(claim.tree).moduleOf(file)) ||
        staleSubjects(change, claim).length === 0;
  return tests.filter(({ outcome, file }) => outcome === "flaky" && isFresh(file))
    .map(({ id, file }) => ({ test: id, path: file, ...diagnostics.find(({ test }) => test === id) }));
}
