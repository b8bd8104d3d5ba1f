// Before a failure is signed, finds out whether it is chance, and whether the base has it too.

import {
  baseJobFor,
  type Case,
  compareWithBase,
  type Comparison,
  failingOf,
  isExcused,
  type Job,
  type NamedCheck,
} from "../../gate/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import { failureOf } from "../../ledger/mod.ts";
import { retried, type Runner } from "./retry.ts";
import { wasEnded } from "./run_check.ts";
import type { Ran } from "./run_job.ts";

/** What settling a failure needs from the command that runs the jobs. */
export interface Bench {
  /** The case as the ledger now has it. */
  judged(): Case;
  readonly run: Runner;
  /** Signs a run on the merge base. */
  record(ran: Ran): Promise<void>;
  /** Brings into the ledger what a baseline knows of a check. */
  consult(check: NamedCheck): Promise<void>;
}

/** The run as it is to be signed. Only what failed costs further runs, and the base runs only where it is not known. */
export async function settled(bench: Bench, job: Job, first: Ran): Promise<Ran> {
  const { check } = job;
  if (!check || job.tree === "base" || first.disturbed.length > 0 || wasEnded(first.seen)) return first;
  if (failureOf(first.body) || first.body.run?.tests?.flaky) await bench.consult(check);
  if (!failureOf(first.body)) return first;

  const { change } = bench.judged();
  const compare = ({ body, seen }: Ran): Comparison => compareWithBase(bench.judged(), check, { claim: body, ...seen });
  const old = compare(first).items.filter(({ origin }) => isExcused(change, origin)).map(({ test }) => test);
  const ran = change.policy.review === "evidence" ? await retried(change, job, first, bench.run, new Set(old)) : first;
  if (!failureOf(ran.body)) return ran;

  // Under levels, a person is asked about the base's tests whatever the base does.
  if (compare(ran).origin === "unknown" && (change.policy.review === "evidence" || !job.tree)) {
    await runBase(bench, { ...job, check }, () => compare(ran));
  }
  return withOrigin(bench.judged(), ran, compare(ran));
}

/** The files that failed go first, which is quick. A test may fail only when alone, so an excuse takes the whole job. */
async function runBase(bench: Bench, job: Job & { check: NamedCheck }, compare: () => Comparison): Promise<void> {
  const { change } = bench.judged();
  const unknown = compare().items.filter(({ origin }) => origin === "unknown");
  const files = sortedSet(unknown.flatMap(({ test, path }) => test !== undefined && path !== undefined ? [path] : []));
  const wide = baseJobFor(change, job.check, [...job.tests, ...files], "every-module");
  const isNarrowable = unknown.length > 0 &&
    unknown.every(({ test, path }) => test !== undefined && path !== undefined);
  if (isNarrowable && files.length < wide.tests.length && job.check.run.some((word) => word.includes("{tests}"))) {
    const narrow = baseJobFor(change, job.check, files);
    const tried = narrow.whole ? undefined : await bench.run(narrow);
    const failed = new Set(tried?.seen.tests?.filter(({ outcome }) => outcome === "failed").map(({ id }) => id));
    const mayExcuse = change.policy.review === "evidence" && unknown.some(({ test }) => failed.has(test!));
    if (tried && !mayExcuse) return bench.record(tried);
  }
  await bench.record(await bench.run(wide));
}

/** Marks a run that the base answers for. Any other is held against the change only while its own failures last. */
export function withOrigin({ change }: Case, ran: Ran, { origin, items }: Comparison): Ran {
  const { body, body: { run }, seen } = ran;
  if (isExcused(change, origin)) {
    return { ...ran, body: { ...body, run: { ...run!, inherited: true, failing: undefined } } };
  }
  const own = new Set(items.filter((item) => !isExcused(change, item.origin)).map(({ test }) => test));
  const tests = seen.tests?.filter(({ id }) => own.has(id)) ?? [];
  if (tests.length === 0) return ran;
  return { ...ran, body: { ...body, run: { ...run!, failing: failingOf(tests, body, change.graphOf(body.tree)) } } };
}
