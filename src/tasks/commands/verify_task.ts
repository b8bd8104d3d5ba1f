import { openProject, openSession, type Session, signerFor, type SignerOptions } from "../../gate/io/mod.ts";
import { bareClaim } from "../../gate/mod.ts";
import { listed, Refusal, sortedSet } from "../../host/mod.ts";
import { barToVouching, sameAuthor, type Signer, type TaskClaim } from "../../ledger/mod.ts";
import type { RunOptions } from "../../prove/io/mod.ts";
import { bindingFor, filesNamedBy } from "../binding.ts";
import type { Contract } from "../contract.ts";
import { readerOf } from "../io/reads.ts";
import { type Inspection, verifyCondition } from "../io/verifiers.ts";
import { type Declaration, isSame } from "../lineage.ts";
import { type ConditionResult, decideOutcome, type Ending, type TaskOutcome } from "../outcome.ts";
import type { Coverage } from "../reads/coverage.ts";
import type { Reader } from "./coverage.ts";
import { refusalsIn } from "./permit.ts";
import { coverExpectation, filesMatching } from "./project_coverage.ts";
import { agreedTerms, findTask, missingApprovals, recordOf } from "./task.ts";

/** What the harness knows of the run. */
export interface VerifyTaskOptions extends SignerOptions, RunOptions {
  /** By default, `finished`. */
  readonly ended?: Ending;
  /** The run's id, as given to `judgeToolCall`. A call of it that the rules stopped blocks the task. */
  readonly run?: string;
}

/** How a task stands, and all that led to it. */
export interface TaskReport {
  readonly task: string;
  /** The id of its declaration. */
  readonly contract: string;
  readonly worker: string;
  readonly declaredBy: string;
  readonly verifiedBy: string;
  readonly outcome: TaskOutcome;
  readonly reason: string;
  readonly results: readonly ConditionResult[];
  readonly context: readonly Coverage[];
  readonly missingApprovals: readonly string[];
  /** The id of the `spec-satisfied` claim. Only `verified_complete` earns one. */
  readonly claim: string | null;
  readonly notes: readonly string[];
}

/**
 * Looks at the world, decides a task's outcome and signs it. The worker cannot.
 *
 * @example
 * ```ts
 * import { declareTask, verifyTask } from "@assay/cli/tasks";
 *
 * const task = await declareTask({
 *   name: "readme",
 *   goal: "Describe the shop",
 *   worker: "agent",
 *   postconditions: [{ kind: "file", path: "README.md" }],
 * }, { as: "ada" });
 * const { results } = await verifyTask(task.id, { as: "critic" });
 * console.log(results[0]?.status); // pass
 * ```
 */
export async function verifyTask(task: string | undefined, options: VerifyTaskOptions = {}): Promise<TaskReport> {
  const session = await openSession(await openProject(options));
  const declared = findTask(session.journal.ledger, task);
  const { contract, baseline } = declared;
  const signer = await signerFor(session, options, ["reviewer", "runner", "human", "doer"]);
  checkVerifier(session, signer, contract);
  checkLedger(session);

  const reader = workerOf(session, declared);
  const evidence = {
    ended: options.ended ?? "finished",
    refusals: options.run === undefined ? [] : refusalsIn(session.repo, options.run),
    context: contract.context.map((expectation) => coverExpectation(session, expectation, reader)),
    missingApprovals: missingApprovals(session, declared),
    allowPartial: contract.allowPartial,
    results: await verifyAll(contract, agreedTerms(session.journal.ledger, declared), {
      ...options,
      session,
      signer,
      baseline,
      reader,
    }),
  };
  const { outcome, reason } = decideOutcome(evidence);
  const { results, context } = evidence;
  const summaries = context.map(({ summary }) => summary);
  const record = recordOf("verification", { contract: declared.id, outcome, reason, results, context: summaries });
  const claims = outcome === "verified_complete" ? [claimFor(session, declared)] : [];
  const [, claim] = await session.journal.append(signer, () => ({ bodies: [record, ...claims] }));
  return {
    task: contract.name,
    contract: declared.id,
    worker: contract.worker,
    declaredBy: declared.by.name,
    verifiedBy: signer.name,
    outcome,
    reason,
    results,
    context,
    missingApprovals: evidence.missingApprovals,
    claim: claim?.id ?? null,
    notes: notesOn(session, declared, context),
  };
}

function checkVerifier({ policy }: Session, signer: Signer, { worker }: Contract): void {
  const party = { name: worker, key: policy.identities.get(worker)?.key };
  if (!barToVouching(signer, party, "checking")) return;
  const hint = "use --as with a reviewer, human or runner who is not the worker";
  const why = sameAuthor(signer, party) ? "is the worker, and cannot verify its own task" : "may not verify a task";
  throw new Refusal(`${signer.name} ${why}`, hint);
}

/** Removing an amendment from the ledger would bring a weaker contract back. */
function checkLedger({ journal }: Session): void {
  const [problem] = journal.ledger.problems;
  if (problem) throw new Refusal(`The ledger is not sound: ${problem.message}`, problem.fix);
}

function workerOf(session: Session, { contract, baseline }: Declaration): Reader {
  const known = sortedSet(Object.values(baseline).flatMap(Object.keys));
  return { ...readerOf(session, contract.worker), known, admission: contract.admission };
}

/** Checks run last, so that nothing that they write is taken for the worker's doing. */
async function verifyAll(
  { postconditions, forbidden }: Contract,
  agreed: Contract,
  at: Inspection,
): Promise<ConditionResult[]> {
  const all = [...postconditions, ...forbidden];
  const results: ConditionResult[] = [];
  for (const isCheck of [false, true]) {
    for (const [index, condition] of all.entries()) {
      if (isCheck !== (condition.kind === "check")) continue;
      const result = await verifyCondition(condition, index >= postconditions.length, at);
      const wasAgreed = (result.forbidden ? agreed.forbidden : agreed.postconditions).some((one) =>
        isSame(one, condition)
      );
      results[index] = wasAgreed ? result : { ...result, addedByWorker: true };
    }
  }
  return results;
}

function claimFor({ change, base }: Session, { id, contract }: Declaration): TaskClaim {
  const duty = { predicate: "spec-satisfied", ...bindingFor(contract, change.after, change.impact) } as const;
  const { run: _run, tree: _tree, ...bare } = bareClaim(change, base.mergeBase, duty);
  return { ...bare, holding: undefined, predicate: duty.predicate, contract: id, reason: contract.goal };
}

function notesOn(session: Session, { by, contract }: Declaration, context: readonly Coverage[]): string[] {
  const { files } = session.change.after.snapshot;
  const ignored = filesMatching(session, filesNamedBy(contract)).filter((path) => !files.has(path));
  const toReview = context.flatMap(({ toReview }) => toReview);
  return [
    ...session.notes,
    by.name === contract.worker && `the worker, ${by.name}, declared this contract itself`,
    toReview.length > 0 && `the admission rules ask for a review of ${listed(toReview)}`,
    ignored.length > 0 && `git ignores ${listed(ignored)}, so a later change there makes no claim stale`,
  ].filter((note) => note !== false);
}
