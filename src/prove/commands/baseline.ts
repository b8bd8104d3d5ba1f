import { oneOffRunner, openProject, openSession, type ProjectOptions, type Session } from "../../gate/io/mod.ts";
import { baseJobFor, durationsOf, type Job, type NamedCheck, testsAmong } from "../../gate/mod.ts";
import { ScratchCopy } from "../../snapshot/scratch/mod.ts";
import { saveArtifact } from "../io/artifact.ts";
import { recordRun, type RunResult } from "../io/record_run.ts";
import { retried } from "../io/retry.ts";
import { type Ran, runJobAt, type RunOptions } from "../io/run_job.ts";

/** How to make a baseline. */
export interface BaselineOptions extends Pick<ProjectOptions, "cwd">, RunOptions {
  /** The folder to write it to. What is there stays, so a test that ends differently in two runs is known as flaky. */
  readonly out: string;
  /** Run checks in the checkout if it has no changes, as `ci` does with this option. */
  readonly inPlace?: boolean;
}

/** What `baseline` saw. */
export interface BaselineReport {
  readonly commit: string;
  readonly runs: readonly RunResult[];
}

/**
 * Runs every check whole on the commit that is checked out, and keeps what passed, what failed and how long it took.
 *
 * @example
 * ```ts
 * import { baseline } from "@assay/cli";
 *
 * const { runs } = await baseline({ out: ".git/baseline" });
 * console.log(runs[0]?.predicate, runs[0]?.result); // tests-pass passed
 * ```
 */
export async function baseline(options: BaselineOptions): Promise<BaselineReport> {
  const runner = await oneOffRunner();
  const project = await openProject({ cwd: options.cwd, base: "HEAD" });
  const session = await openSession(project, { runners: [runner.key], inMemory: true, narrow: true });
  const { change } = session;
  await using copy = new ScratchCopy(session.repo);
  const tree = options.inPlace && change.impact.changedFiles.length === 0 ? undefined : "base";
  const run = async (job: Job): Promise<Ran> =>
    ofCommit(session, await runJobAt({ copy }, session, { ...job, tree }, options));

  const runs: RunResult[] = [];
  const runsHere = ({ platform = Deno.build.os }: { platform?: string }): boolean => platform === Deno.build.os;
  for (const job of change.policy.checks.filter(runsHere).map((check) => wholeJob(session, check))) {
    const ran = await retried(change, job, await run(job), run);
    const { body, seen } = ran;
    const timed = { ...body, run: { ...body.run!, slowest: seen.tests && durationsOf(seen.tests) } };
    runs.push(await recordRun(session, runner, { ...ran, body: timed }));
  }
  await saveArtifact(options.out, session.journal, runner.key);
  return { commit: session.base.mergeBase, runs };
}

function wholeJob({ change }: Session, check: NamedCheck): Job {
  const tests = testsAmong(change.before.snapshot.files.keys(), check, change.before);
  return { ...baseJobFor(change, check, tests, "every-module"), whole: true };
}

/** A run as one of the commit. A file that it adds is its output, and only a change to the commit's own voids it. */
function ofCommit({ change }: Session, ran: Ran): Ran {
  const disturbed = ran.disturbed.filter((path) => change.before.snapshot.files.has(path));
  return { ...ran, body: { ...ran.body, tree: "base" }, disturbed, spoiled: false };
}
