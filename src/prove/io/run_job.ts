// Runs one job, and makes sure that what ran is what the claim will be bound to.

import type { Session } from "../../gate/io/mod.ts";
import {
  bareClaim,
  changeBetween,
  type Check,
  checkNameOf,
  commandsOf,
  failingOf,
  type Invocation,
  type Job,
  type Look,
  setupOf,
  staleSubjects,
  withRun,
} from "../../gate/mod.ts";
import { requireTemporaryRoom } from "../../host/disk/mod.ts";
import { AssayError } from "../../host/mod.ts";
import {
  bind,
  type ClaimBody,
  isFresh,
  type Observation,
  type OtherTree,
  type Predicate,
  type StoredFile,
} from "../../ledger/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import { blake3, differingPaths, type Snapshot } from "../../snapshot/mod.ts";
import { ImpossibleTree, ScratchCopy, type ScratchTree } from "../../snapshot/scratch/mod.ts";
import { failedTrial } from "./prepare_trial.ts";
import { runCheck } from "./run_check.ts";
import { scanForSecrets } from "./secret_scan.ts";

/** A run that is about to start. */
export interface RunStart {
  readonly predicate: Predicate;
  /** The name of the policy's check, if it is one. */
  readonly check?: string;
  /** Set if it runs in a scratch copy: of the merge base, or of the new code with the base's tests. */
  readonly tree?: OtherTree;
  readonly modules: readonly string[];
  readonly commands: readonly (readonly string[])[];
}

/** How far holding has come. */
export interface HoldingStep {
  /** What is being tried: a changed stretch, an edited test file, or a file's new tests on the base's code. */
  readonly kind: "stretch" | "edited-tests" | "new-tests";
  readonly path: string;
  readonly from: number;
  readonly to: number;
  /** Counts from 1 to `count`. */
  readonly index: number;
  readonly count: number;
  /** Absent as the step starts. Set each time that it finds a place which no test holds. */
  readonly found?: Look;
}

/** How to follow and stop runs. */
export interface RunOptions {
  /** Called before each run. */
  onStart?(start: RunStart): void;
  /** Called with what a check prints, as it does. */
  onOutput?(chunk: Uint8Array): void | Promise<void>;
  /** Called as holding goes on. What its runs print is not passed on. */
  onHolding?(step: HoldingStep): void;
  /** Ends the run under way, which is then not recorded. */
  readonly signal?: AbortSignal;
}

/** A finished run, not yet signed. */
export interface Ran {
  readonly body: ClaimBody;
  readonly lists: readonly StoredFile[];
  readonly invocation: Invocation;
  readonly seen: Observation;
  /** Inputs that changed during the run. If there are any, it shows nothing. */
  readonly disturbed: readonly string[];
  /** New files that git does not ignore. */
  readonly leftBehind: readonly string[];
  /** Whether those are taken for inputs, so that the claim is stale for as long as they are there. */
  readonly spoiled: boolean;
}

/** Where a command's jobs run. */
export interface Site {
  /** For the jobs on other trees than the change's. */
  readonly copy: ScratchCopy;
  /** Whether the jobs on the change's own tree run in the copy too, and so leave the checkout alone. */
  readonly isolated?: boolean;
}

/** Runs a single job: by default with the commands that its check gives for its tests. */
export async function runJob(
  session: Session,
  job: Job,
  options: RunOptions,
  given?: RunStart["commands"],
): Promise<Ran> {
  await using copy = new ScratchCopy(session.repo);
  return await runJobAt({ copy }, session, job, options, given);
}

/** Like `runJob`, for one of several jobs that share a scratch copy. */
export async function runJobAt(
  site: Site,
  session: Session,
  job: Job,
  options: RunOptions,
  given?: RunStart["commands"],
): Promise<Ran> {
  const { change, base } = session;
  const { predicate, tree, modules, shard } = job;
  const commands = given ?? commandsOf(job, change);
  const check: Check = job.check ?? { predicate, run: commands[0] ?? [] };
  const name = job.check || !given ? checkNameOf(job) : undefined;
  const invocation = { check: name, commands, setup: setupOf(check), platform: Deno.build.os, shard };
  const claim = bareClaim(change, base.mergeBase, job);
  options.signal?.throwIfAborted();
  options.onStart?.({ predicate, check: name, tree, modules, commands });

  if (commands.length === 0) {
    const { seen, findings } = await scanForSecrets(change, modules);
    const failing = findings.length > 0 ? failingOf(findings, claim, change.after) : undefined;
    const body = { ...claim, run: { ...invocation, ...seen, tests: undefined, diagnostics: undefined, failing } };
    return { body, lists: [], invocation, seen, disturbed: [], leftBehind: [], spoiled: false };
  }
  await requireTemporaryRoom();
  const unprepared = tree ? undefined : await failedTrial(session, check, options);
  const seen = unprepared ?? await observeIn(site, session, tree, check, commands, options);
  if (seen.exitCode !== 0 || seen.fault) await requireTemporaryRoom();
  const left = await treeAfterRun(site, session, tree);
  return {
    ...withRun(change, claim, invocation, seen),
    invocation,
    seen,
    ...aftermath(session, left, claim, job.tests),
  };
}

async function observeIn(
  { copy, isolated }: Site,
  session: Session,
  tree: OtherTree | undefined,
  check: Check,
  commands: RunStart["commands"],
  { onOutput, signal }: RunOptions,
): Promise<Observation> {
  const wanted = scratchTreeOf(session, tree);
  // Diagnostics take ledger format 2. Under review by levels they stay out of a ledger that older releases may read.
  const explains = session.policy.review === "evidence" || session.journal.inMemory;
  const request = { check, commands, snapshot: wanted.snapshot, explains, onOutput, signal };
  if (!tree) return runCheck({ ...request, ...isolated ? await copy.hold(wanted) : { root: session.repo.root } });
  try {
    return await runCheck({ ...request, ...await copy.hold(wanted) }).catch(couldNotRun);
  } catch (error) {
    if (error instanceof ImpossibleTree) return couldNotRun(error);
    throw error;
  }
}

function scratchTreeOf({ base, change }: Session, tree: OtherTree | undefined): ScratchTree {
  return {
    snapshot: change.graphOf(tree).snapshot,
    commit: base.mergeBase,
    fromCommit: new Set(tree && (tree === "base" ? change.impact.changedFiles : change.editedTests)),
    composed: tree === "base-tests" ? change.splicedTests : undefined,
  };
}

/** That another tree's tests cannot run is itself the finding, and a person decides what it means. */
export function couldNotRun(error: unknown): Observation {
  if (!(error instanceof AssayError)) throw error;
  const output = { hash: blake3(new Uint8Array()), size: 0, tail: "" };
  return { exitCode: -1, durationMs: 0, output, tools: {}, fault: `it could not run: ${error.message}` };
}

/** The change's files as a run has left them. An isolated run on another tree never had them. */
async function treeAfterRun({ copy, isolated }: Site, { repo, change }: Session, tree?: OtherTree): Promise<Snapshot> {
  if (!isolated) return await snapshotWorkingTree(repo);
  return tree ? change.after.snapshot : await copy.snapshot();
}

/** Compares the files that a run has left with those that its claim is bound to. */
function aftermath(
  { change, scans }: Session,
  snapshot: Snapshot,
  claim: ClaimBody,
  tests: readonly string[],
): Pick<Ran, "disturbed" | "leftBehind" | "spoiled"> {
  const touched = differingPaths(change.after.snapshot, snapshot);
  if (touched.length === 0) return { disturbed: [], leftBehind: [], spoiled: false };

  const later = changeBetween(change.policy, change.before.snapshot, snapshot, scans);
  const [was, now] = [change.graphOf(claim.tree), later.graphOf(claim.tree)];
  const spoiled = staleSubjects(later, claim).length > 0 || !isFresh(bind(tests, was.coneOf), now.coneOf);
  // A new report or log is output. A new source file may have been loaded, so it counts as a changed input.
  const isOutput = (path: string): boolean =>
    !change.after.snapshot.files.has(path) && !(spoiled && later.after.languageOf(path));
  const inputs = touched.filter((path) => !isOutput(path) && (claim.scope === "repo" || !later.after.isInert(path)));
  return { disturbed: spoiled ? inputs : [], leftBehind: touched.filter(isOutput), spoiled };
}
