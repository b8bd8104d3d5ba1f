// What is left to run. It asks the same evidence that the gate judges by, so that the two cannot disagree.

import { sortedSet } from "../host/mod.ts";
import { isWitnessed } from "../ledger/mod.ts";
import { baseDuty } from "./base/base_runs.ts";
import type { Case } from "./case.ts";
import type { Change } from "./change/change.ts";
import { affectedTests, appliesTo, testsAmong } from "./change/check_reach.ts";
import { evidenceFor } from "./checked.ts";
import { commandsFor, wholeCommandFor } from "./checks/selection/selection.ts";
import { ownCommandIn, whyUnnamed } from "./evidence/extent.ts";
import { monotonicityOf } from "./evidence/monotonicity.ts";
import type { Duty } from "./obligation/duty.ts";
import type { NamedCheck } from "./policy/policy.ts";

/** One run that leads to one claim. */
export interface Job extends Duty {
  /** The test files to select. */
  readonly tests: readonly string[];
  /** Whether the project's own command runs, where the check has one, in place of the tests that it collects. */
  readonly whole?: boolean;
  /** "2/3" where other runs take the rest of the tests. */
  readonly shard?: string;
}

/** One of several machines that share the work. `index` counts from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** The runs that the change owes and has no fresh pass for. With `witness`, only a runner's pass will do. */
export function jobsOwed(judged: Case): Job[] {
  return evidenceFor(judged).flatMap((evidence) => {
    const { duty } = evidence;
    if (!duty.check && duty.predicate !== "no-secrets") return [];
    const modules = duty.modules.filter((module) => {
      const passes = evidence.sound(module).filter((history) => !judged.witness || isWitnessed(history));
      return !evidence.suffice(passes, module);
    });
    return modules.length > 0
      ? [{ ...duty, modules, tests: evidence.testsFor(modules), whole: evidence.extent().isWhole }]
      : [];
  });
}

/** The runs on the merge base that would explain skipped and missing tests. Ask once the change's own runs are done. */
export function baseRunsOwed(judged: Case): Job[] {
  const evidence = evidenceFor(judged);
  const checks = new Set(evidence.flatMap(({ duty: { check } }) => check?.predicate === "tests-pass" ? [check] : []));
  return [...checks].flatMap((check) => {
    const { baseRun } = monotonicityOf(judged, check, evidence);
    if (!baseRun || baseRun.duty.modules.length === 0) return [];
    const job = { ...baseRun.duty, tests: baseRun.tests };
    return [{ ...job, whole: needsOwnCommand(job, judged.change) }];
  });
}

/** A check's run on the merge base, of those of these tests that it has. It speaks of their modules, or of every one. */
export function baseJobFor(change: Change, check: NamedCheck, files: readonly string[], reach?: "every-module"): Job {
  const { before } = change;
  const affected = reach ? affectedTests(change, check, "base") : [];
  const tests = sortedSet([...files.filter((path) => before.snapshot.files.has(path)), ...affected]);
  const modules = reach ? [...before.modules.keys()] : sortedSet(tests.map((path) => before.moduleOf(path)));
  const job = { ...baseDuty(check, modules), tests };
  return { ...job, whole: needsOwnCommand(job, change) };
}

/** Every check, whole, on all that it covers; and what else is owed. */
export function allJobs(judged: Case): Job[] {
  const { after, policy } = judged.change;
  const whole = policy.checks.map((check): Job => ({
    predicate: check.predicate,
    scope: check.scope,
    check,
    modules: [...after.modules.keys().filter(appliesTo(check, after))],
    tests: testsAmong(after.snapshot.files.keys(), check, after),
    whole: true,
  }));
  return [
    ...whole.filter(({ modules }) => modules.length > 0),
    ...jobsOwed(judged).filter(({ check, tree }) => !check || tree),
  ];
}

/** Makes one job of those that run the same check on the same tree. */
export function joinJobs(jobs: readonly Job[]): Job[] {
  return [...Map.groupBy(jobs, ({ check, predicate, tree }) => `${predicate} ${tree} ${check?.name}`).values()]
    .map((alike) =>
      alike.reduce((a, b) => ({
        ...a,
        modules: sortedSet([...a.modules, ...b.modules]),
        tests: sortedSet([...a.tests, ...b.tests]),
        whole: a.whole || b.whole,
      }))
    );
}

/** The commands of a job's check. */
export function commandsOf({ check, tests, tree, whole }: Job, change: Change): string[][] {
  if (!check) return [];
  const graph = change.graphOf(tree);
  const own = whole ? ownCommandIn(graph, check) : undefined;
  const command = own && wholeCommandFor(check, graph.snapshot);
  if (!command) return commandsFor(check, tests, graph.snapshot);
  // The policy may name tests that the runner would not find by itself.
  const others = tests.filter((path) => !own.answersFor(path));
  return [command, ...others.length > 0 ? commandsFor(check, others, graph.snapshot) : []];
}

/** How many milliseconds each test file of a check took, by the check's name. */
export type Durations = (check: string) => Readonly<Record<string, number>>;

/** One shard's part of the jobs. Every machine works out the same split, from the base's ledger and `durations`. */
export function shareOf(jobs: readonly Job[], { index, count }: Shard, judged: Case, durations?: Durations): Job[] {
  // Lists of files add up to a whole run only where the runner's settings are understood.
  const unlisted = new Set(jobs.filter((job) => needsOwnCommand(job, judged.change)).map(({ check }) => check));
  const splits = ({ check, tests }: Job): boolean =>
    tests.length > 0 && !unlisted.has(check) && (check?.run.some((word) => word.includes("{tests}")) ?? false);
  const whole = jobs.filter((job) => !splits(job));
  const turns = sortedSet(whole.map(({ check }) => check?.name ?? ""));
  return jobs.flatMap((job) => {
    // A check's runs on the new tests and on the base's stay together, since they are compared file by file.
    if (!splits(job)) return turns.indexOf(job.check?.name ?? "") % count === index - 1 ? [job] : [];
    const mine = split(jobs.filter(({ check }) => check === job.check), count, judged, durations)[index - 1];
    const tests = job.tests.filter((path) => mine?.has(path));
    return tests.length > 0 ? [{ ...job, tests, whole: false, shard: `${index}/${count}` }] : [];
  });
}

function needsOwnCommand({ check, tests, tree }: Job, change: Change): boolean {
  const own = check && ownCommandIn(change.graphOf(tree), check);
  return own !== undefined && whyUnnamed(own, tests) !== undefined;
}

/** A file with no recorded duration counts as this many milliseconds. */
const USUAL_MS = 100;

/** Deals out one check's tests, slowest first, each to the shard with the least so far. */
function split(jobs: readonly Job[], count: number, { change, ledger }: Case, durations?: Durations): Set<string>[] {
  const check = jobs[0]!.check!;
  const recorded = new Map(
    ledger.histories.values().flatMap(({ claim: { id, run } }) => {
      return ledger.isMerged(id) && run?.check === check.name ? Object.entries(run.slowest ?? {}) : [];
    }),
  );
  for (const [path, ms] of Object.entries(durations?.(check.name) ?? {})) recorded.set(path, Math.max(ms, 1));
  // Files that one argument selects together, such as a Go package's, cannot be parted.
  const paths = sortedSet(jobs.flatMap(({ tests }) => tests));
  const units = Map.groupBy(paths, (path) => JSON.stringify(commandsFor(check, [path], change.after.snapshot)));
  const weighed = [...units.values()].map((files) => (
    { files, ms: files.reduce((sum, path) => sum + (recorded.get(path) ?? USUAL_MS), 0) }
  ));
  const shards = Array.from({ length: count }, () => ({ files: new Set<string>(), ms: 0 }));
  for (const { files, ms } of weighed.sort((a, b) => b.ms - a.ms)) {
    const lightest = shards.reduce((a, b) => b.ms < a.ms ? b : a);
    files.forEach((path) => lightest.files.add(path));
    lightest.ms += ms;
  }
  return shards.map(({ files }) => files);
}
