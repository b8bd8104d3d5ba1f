// Tries failed tests again, to tell the flaky from the broken.

import { type Change, type Job, withRun } from "../../gate/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import type { TestResult } from "../../ledger/mod.ts";
import type { Ran } from "./run_job.ts";

/** Carries out a job, and signs nothing. */
export type Runner = (job: Job) => Promise<Ran>;

const MAX_RETRIES = 2;
/** More failures than this at once are not chance. */
const MAX_SUSPECTS = 20;

/**
 * Runs a job again while tests fail that are not `hopeless`. Their files alone go first, which is quick. A pass there
 * decides nothing, since a test may fail only after another: it is flaky only if it passes in the very same job.
 */
export async function retried(
  change: Change,
  job: Job,
  first: Ran,
  run: Runner,
  hopeless: ReadonlySet<string | undefined> = new Set(),
): Promise<Ran> {
  let ran = first;
  for (let retry = 0; retry < MAX_RETRIES; retry++) {
    const suspects = failedIn(ran).filter(({ id }) => !hopeless.has(id));
    if (suspects.length === 0 || suspects.length > MAX_SUSPECTS || !showsTests(ran)) break;
    const alone = narrowedTo(job, suspects);
    const stillFailing = new Set(alone ? failedIn(await run(alone)).map(({ id }) => id) : []);
    if (suspects.every(({ id }) => stillFailing.has(id))) continue;
    const again = await run(job);
    if (!showsTests(again)) break;
    ran = withFlakes(change, ran, again);
  }
  return ran;
}

function failedIn({ seen }: Ran): TestResult[] {
  return seen.tests?.filter(({ outcome }) => outcome === "failed") ?? [];
}

function showsTests({ seen, disturbed, spoiled }: Ran): boolean {
  return seen.tests !== undefined && seen.fault === undefined && disturbed.length === 0 && !spoiled;
}

function narrowedTo(job: Job, suspects: readonly TestResult[]): Job | undefined {
  const tests = sortedSet(suspects.map(({ file }) => file ?? ""));
  const selects = job.check?.run.some((word) => word.includes("{tests}"));
  const isFewer = tests.length < job.tests.length && tests.every((path) => job.tests.includes(path));
  return selects && isFewer ? { ...job, tests, whole: false } : undefined;
}

/** The later run, with the tests that failed before marked. One that did not run this time has still failed. */
function withFlakes(change: Change, earlier: Ran, later: Ran): Ran {
  const tests = new Map(later.seen.tests!.map((test) => [test.id, test]));
  for (const test of earlier.seen.tests!.filter(({ outcome }) => outcome === "failed" || outcome === "flaky")) {
    const { outcome = "skipped" } = tests.get(test.id) ?? {};
    if (outcome !== "failed") tests.set(test.id, outcome === "skipped" ? test : { ...test, outcome: "flaky" });
  }
  const said = [earlier, later].flatMap(({ seen }) => seen.diagnostics ?? []);
  const diagnostics = [...new Map(said.map((each) => [each.test, each])).values()];
  const seen = { ...later.seen, tests: [...tests.values()], diagnostics };
  return { ...later, ...withRun(change, later.body, later.invocation, seen), seen };
}
