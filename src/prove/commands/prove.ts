import { judgeWith } from "../../gate/commands/gate.ts";
import {
  askEach,
  ATTESTORS,
  caseOf,
  oneOffRunner,
  openProject,
  openSession,
  signerFor,
  type SignerOptions,
  summarized,
  type Supplement,
} from "../../gate/io/mod.ts";
import { baseRunsOwed, type GateReport, jobsOwed } from "../../gate/mod.ts";
import { questionsOwed } from "../holding/io/hold_owed.ts";
import { saveArtifact } from "../io/artifact.ts";
import { runOwed, type Runs, type WorkOptions } from "../io/run_owed.ts";
import { requireShard } from "../shard.ts";

/** How to prove. */
export interface ProveOptions extends SignerOptions, WorkOptions {
  /** Sign as a one-off runner, and write the entries and its public key to this folder, not to the ledger. */
  readonly out?: string;
}

/** What `prove` did. */
export interface ProveReport extends Runs {
  /** With `out`: the public key that the gate must be told to trust. */
  readonly runner?: string;
  /** Where the gate stands afterwards. */
  readonly gate: GateReport;
}

const NOTHING: Runs = { passed: true, runs: [], facts: [], elsewhere: [], missedBySelection: [] };

/** Runs every check that is owed and has no fresh pass, past any failure, and signs what it saw. */
export async function proveWith(options: ProveOptions, supplements: readonly Supplement[]): Promise<ProveReport> {
  requireShard(options.shard);
  const project = await openProject(options);
  if (options.out === undefined) {
    const session = await openSession(project, { narrow: true });
    await session.journal.recover();
    // With nothing to run, no key is needed.
    const signer = () => signerFor(project, options, ATTESTORS);
    const idle = !options.all && options.earlier === undefined && !project.policy.witness &&
      !(await askEach(supplements, session, (supplement) => supplement.wantsProof?.(session))).includes(true) &&
      [jobsOwed, baseRunsOwed, questionsOwed].every((plan) => plan(caseOf(session)).length === 0);
    const runs = idle ? NOTHING : await runOwed(session, supplements, await signer(), options);
    return { ...runs, gate: await summarized(session, await judgeWith(session, supplements)) };
  }
  const runner = await oneOffRunner();
  const session = await openSession(project, { runners: [runner.key], inMemory: true, narrow: true });
  const runs = await runOwed(session, supplements, runner, options, { witness: true });
  await saveArtifact(options.out, session.journal, runner.key);
  return { ...runs, runner: runner.key, gate: await summarized(session, await judgeWith(session, supplements)) };
}
