// The bad news of an earlier job, so that running a job again is no way round a failure.

import type { Session } from "../../../gate/io/mod.ts";
import {
  type Change,
  failingOf,
  failureHolds,
  FROM_EARLIER_RUN,
  isFreshFor,
  staleSubjects,
} from "../../../gate/mod.ts";
import { AssayError, listed } from "../../../host/mod.ts";
import { failureOf, packTests, type Signer, type TestResult } from "../../../ledger/mod.ts";
import { readSavedRuns, type SavedRun } from "./saved_runs.ts";
import { takeOver } from "./take_over.ts";

/** Signs into the ledger the failures in a folder that still hold. Its passes count for nothing. */
export async function takeEarlierFailures(session: Session, signer: Signer, folder: string): Promise<void> {
  const { change, change: { policy } } = session;
  const { runs, damaged } = readSavedRuns(folder);
  if (damaged.length > 0) {
    throw new AssayError(
      `Cannot tell what failed in the earlier run: ${listed(damaged)} cannot be read`,
      "fetch the folder again, or leave out --earlier",
    );
  }
  const failures = runs
    .filter(({ claim }) => claim.tree !== "base" && policy.checks.some(({ name }) => name === claim.run.check))
    .flatMap((
      run,
    ) => [...failureOf(run.claim) ? [run] : [], ...policy.review === "evidence" ? firstTry(change, run) : []])
    .filter(({ claim }) => failureHolds(change, claim));
  await takeOver(session, signer, failures, FROM_EARLIER_RUN);
}

/** A run's flaky tests as the failures that they were at first, if their code is still the same. */
function firstTry(change: Change, { claim, tests = [], lists }: SavedRun): SavedRun[] {
  const graph = change.graphOf(claim.tree);
  const isFresh = (file: string | undefined): boolean =>
    staleSubjects(change, claim).length === 0 ||
    (file !== undefined && isFreshFor(change, claim, graph.moduleOf(file)));
  const failed = tests.filter(({ outcome, file }) => outcome === "flaky" && isFresh(file))
    .map((test): TestResult => ({ ...test, outcome: "failed" }));
  if (failed.length === 0) return [];
  const list = packTests(failed);
  const counts = { passed: 0, flaky: 0, skipped: 0, failed: failed.length, list: list.hash };
  const run = { ...claim.run, inherited: undefined, tests: counts, failing: failingOf(failed, claim, graph) };
  return [{ claim: { ...claim, run }, lists: [...lists, ...list.files] }];
}
