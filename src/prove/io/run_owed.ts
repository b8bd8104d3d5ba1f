import { askEach, caseOf, type Session, type Supplement } from "../../gate/io/mod.ts";
import {
  allJobs,
  baseRunsOwed,
  type Case,
  type Change,
  extentOf,
  type Job,
  jobsOwed,
  joinJobs,
  type NamedCheck,
  type Shard,
  shareOf,
  testsAmong,
} from "../../gate/mod.ts";
import { AssayError } from "../../host/mod.ts";
import type { Signer } from "../../ledger/mod.ts";
import { ScratchCopy } from "../../snapshot/scratch/mod.ts";
import { consult, durationsIn, readBaseline } from "../baseline/io/baseline.ts";
import { takeEarlierFailures } from "../baseline/io/earlier.ts";
import { holdOwed } from "../holding/io/hold_owed.ts";
import { recordRun, type RunResult } from "./record_run.ts";
import { type Ran, runJobAt, type RunOptions } from "./run_job.ts";
import { type Bench, settled } from "./settle_failure.ts";

/** What other jobs wrote. Either folder may be missing. */
export interface EarlierWork {
  /** A folder that `baseline` wrote on the base branch. It is trusted, so the change must not be able to write it. */
  readonly baseline?: string;
  /** A folder that an earlier run wrote with `out`, or a folder of such. Only its failures are taken. */
  readonly earlier?: string;
}

/** Which of the work to do. */
export interface WorkOptions extends RunOptions, EarlierWork {
  /** Run every check whole, and name the failures that selection would have missed. */
  readonly all?: boolean;
  /** Run only this machine's part of the work. */
  readonly shard?: Shard;
}

/** What was run. */
export interface Runs {
  /** Whether every run that the change owes succeeded. */
  readonly passed: boolean;
  readonly runs: readonly RunResult[];
  /** The claims files that were checked, and whether all their facts hold. */
  readonly facts: readonly { readonly claimsFile: string; readonly hold: boolean }[];
  /** The checks that are tied to another system. */
  readonly elsewhere: readonly { readonly check: string; readonly platform: string }[];
  /** With `all`: the failing tests that a selective run would not have run. */
  readonly missedBySelection: readonly string[];
  /** Why a baseline was not used. */
  readonly notes?: readonly string[];
}

interface Manner {
  /** Whether only a runner's earlier pass saves a run. */
  readonly witness?: boolean;
  /** Whether every job runs in a scratch copy. */
  readonly isolated?: boolean;
}

/** Runs what the change owes and has no fresh pass, past any failure, and signs the runs into one ledger file. */
export function runOwed(
  session: Session,
  supplements: readonly Supplement[],
  signer: Signer,
  options: WorkOptions,
  manner: Manner = {},
): Promise<Runs> {
  return session.journal.asOneFile(() => runEach(session, supplements, signer, options, manner));
}

async function runEach(
  session: Session,
  supplements: readonly Supplement[],
  signer: Signer,
  options: WorkOptions,
  { witness = session.policy.witness && signer.roles.includes("runner"), isolated }: Manner,
): Promise<Runs> {
  const baseline = await readBaseline(session, options.baseline);
  if (options.earlier !== undefined) await takeEarlierFailures(session, signer, options.earlier);
  await using copy = new ScratchCopy(session.repo);
  const run = async (job: Job): Promise<Ran> => {
    const ran = await runJobAt({ copy, isolated }, session, job, options);
    // A one-off runner's entries are judged by the files as they were before it ran.
    return session.journal.inMemory ? withOutputExcused(ran, job, session.change) : ran;
  };
  const judged = (): Case => ({ ...caseOf(session), witness });
  const asked = await askEach(supplements, session, (supplement) => supplement.jobs?.(session, judged(), signer));
  const planned = joinJobs([...options.all ? allJobs(judged()) : jobsOwed(judged()), ...asked]);
  const runsHere = ({ check }: Job): boolean => (check?.platform ?? Deno.build.os) === Deno.build.os;
  const elsewhere = new Map(planned.flatMap((job) => runsHere(job) ? [] : [[job.check!.name, job.check!.platform!]]));
  const here = planned.filter(runsHere);

  const afterwards = (options.shard?.index ?? 1) === 1
    ? await askEach(supplements, session, (supplement) => supplement.establish?.(session, signer, witness))
    : [];
  const runs: RunResult[] = [];
  const missedBySelection: string[] = [];
  const unavailable = new Map<Job["check"], AssayError>();
  const tools = new Map<Job["check"], Ran["seen"]["tools"]>();
  const bench: Bench = {
    judged,
    run,
    record: async (ran) => void runs.push(await recordRun(session, signer, ran)),
    consult: (check: NamedCheck) => consult(session, signer, baseline, check, tools.get(check)),
  };
  const attempt = async (job: Job): Promise<void> => {
    if (unavailable.has(job.check)) return;
    try {
      const first = await runWidening(session, job, run);
      tools.set(job.check, first.ran.seen.tools);
      const place = runs.length;
      const ran = await settled(bench, first.job, first.ran);
      // It is signed after the runs on the base that explain it, and listed before them, as it ran.
      runs.splice(place, 0, await recordRun(session, signer, ran));
      if (options.all) missedBySelection.push(...missedFailures(session, job, ran));
    } catch (error) {
      if (!(error instanceof AssayError)) throw error;
      unavailable.set(job.check, error);
    }
  };
  const share = options.shard ? shareOf(here, options.shard, judged(), (check) => durationsIn(baseline, check)) : here;
  for (const job of share) await attempt(job);
  if (baseline.runs.length > 0) { for (const { check } of baseRunsOwed(judged())) await bench.consult(check!); }
  for (const job of baseRunsOwed(judged()).filter(runsHere)) await attempt(job);
  for (const error of unavailable.values()) throw error;
  if (runs.every(({ result, spoiled }) => result !== "void" && !spoiled)) {
    runs.push(...await holdOwed(session, judged(), signer, copy, options));
  }
  const facts = (await Array.fromAsync(afterwards, (finish) => finish())).flat();

  // A run on the merge base only explains the others. It is not this change's failure if the base is broken.
  const passed = runs.every(({ result, tree, spoiled }) => tree === "base" || (result === "passed" && !spoiled));
  return {
    passed: passed && facts.every(({ hold }) => hold),
    runs,
    facts,
    elsewhere: [...elsewhere].map(([check, platform]) => ({ check, platform })),
    missedBySelection,
    ...baseline.notes.length > 0 && { notes: baseline.notes },
  };
}

/** Files that a run adds are its output, and no part of the change. Only a change to its inputs voids the run. */
function withOutputExcused(ran: Ran, { scope, tree, modules, tests }: Job, change: Change): Ran {
  const graph = change.graphOf(tree);
  const inputs = scope === "repo" || ran.disturbed.length === 0
    ? graph.snapshot.files
    : graph.reachedFrom([...tests, ...modules.flatMap((module) => graph.modules.get(module)?.files ?? [])]);
  return { ...ran, spoiled: false, disturbed: ran.disturbed.filter((path) => inputs.has(path)) };
}

/** If none of the chosen tests could run, as on a system that skips them all, the whole check is the evidence. */
async function runWidening(session: Session, job: Job, run: Bench["run"]): Promise<{ job: Job; ran: Ran }> {
  const ran = await run(job);
  const nothingRan = ran.seen.tests?.every(({ outcome }) => outcome === "skipped");
  if (!nothingRan || job.tree === "base" || !job.check?.run.some((word) => word.includes("{tests}"))) {
    return { job, ran };
  }
  const graph = session.change.graphOf(job.tree);
  const tests = testsAmong(graph.snapshot.files.keys(), job.check, graph);
  if (new Set(tests).isSubsetOf(new Set(job.tests)) || job.whole) return { job, ran };
  const wider = { ...job, tests, whole: true };
  return { job: wider, ran: await run(wider) };
}

function missedFailures({ change, obligation }: Session, { check, tree }: Job, { seen }: Ran): string[] {
  if (!check || tree) return [];
  const isOwed = obligation.requirements.some(({ checks }) => checks.includes(check.name));
  const { tests, isWhole } = extentOf(change, check);
  const selected = new Set(tests);
  if (isOwed && (isWhole || !check.run.some((word) => word.includes("{tests}")))) return [];
  const missed = seen.tests?.filter(({ outcome, file }) =>
    outcome === "failed" && !(isOwed && (!file || selected.has(file)))
  );
  return missed?.map(({ id }) => id) ?? [];
}
