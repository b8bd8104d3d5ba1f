import { REQUIRED_FACTS } from "../../facts/commands/supplement.ts";
import { vouchedView } from "../../facts/mod.ts";
import { judgeWith } from "../../gate/commands/gate.ts";
import { caseOf, openProject, openSession, type Session, signerFor, type SignerOptions } from "../../gate/io/mod.ts";
import { joinJobs } from "../../gate/mod.ts";
import { AssayError, listed, Refusal } from "../../host/mod.ts";
import { sameAuthor, type Signer } from "../../ledger/mod.ts";
import { recordRun, runJob, type RunOptions } from "../../prove/io/mod.ts";
import { claimOn, filesNamedBy } from "../binding.ts";
import { coverageBy, inspect } from "../io/verifiers.ts";
import { workOn } from "../io/work.ts";
import type { Declaration, Task } from "../lineage.ts";
import { type ConditionResult, decideOutcome, type Ending, type TaskOutcome } from "../outcome.ts";
import { gateResult, inapplicable, judgeTerm, missingApprovals, type Work } from "../progress/progress.ts";
import { mayVerify, recordOf } from "../progress/records.ts";
import { needsInspection, reported, type Term, type TermResult, termsOf } from "../progress/terms.ts";
import type { Coverage } from "../reads/coverage.ts";
import { refusalsIn } from "./permit.ts";
import { filesMatching } from "./project_coverage.ts";
import { findTask } from "./task.ts";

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
 * Looks at the world, decides a task's outcome and signs it. The worker cannot. A check runs only if no fresh run
 * shows the same, of the verifier's own or with somebody other than the worker behind it.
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
  const { contract } = declared;
  const signer = await signerFor(session, options, ["reviewer", "runner", "human", "doer"]);
  checkVerifier(session, signer, declared);
  checkLedger(session);

  const [work, terms] = [workOn(session, declared), termsOf(contract, declared.agreed.contract)];
  const refusals = options.run === undefined ? [] : refusalsIn(session.repo, options.run);
  const context = contract.context.map((expectation) => coverageBy(declared, expectation, session));
  const found = await lookAtAll(terms, { ...options, session, signer, task: declared, work });
  const results = terms.filter(({ part }) => part !== "context").map((term) => reported(term, found[term.index]!));
  const evidence = {
    ended: options.ended ?? "finished",
    refusals,
    context,
    missingApprovals: missingApprovals(declared, caseOf(session), work),
    allowPartial: contract.allowPartial,
    results,
  };
  const { outcome, reason } = decideOutcome(evidence);
  const about = { contract: declared.id, work: work.hash };
  const records = [
    recordOf("inspection", { ...about, results: { ...found } }),
    recordOf("verification", { ...about, outcome, reason, results, context: context.map(({ summary }) => summary) }),
  ];
  const claims = outcome === "verified_complete" ? [claimOn(declared, session.change, session.base.mergeBase)] : [];
  const [, , claim] = await session.journal.append(signer, () => ({ bodies: [...records, ...claims] }));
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

function checkVerifier({ policy }: Session, signer: Signer, task: Task): void {
  if (mayVerify(signer, task, policy)) return;
  const party = { name: task.contract.worker, key: policy.identities.get(task.contract.worker)?.key };
  const hint = "leave it to a reviewer, human or runner who is not the worker";
  const why = sameAuthor(signer, party) ? "is the worker, and cannot verify its own task" : "may not verify a task";
  throw new Refusal(`${signer.name} ${why}`, hint);
}

/** Removing an amendment from the ledger would bring a weaker contract back. */
function checkLedger({ journal }: Session): void {
  const [problem] = journal.ledger.problems;
  if (problem) throw new Refusal(`The ledger is not sound: ${problem.message}`, problem.fix);
}

interface Verifying extends RunOptions {
  readonly session: Session;
  readonly signer: Signer;
  readonly task: Task;
  readonly work: Work;
}

/** Checks run after the files are looked at, so that nothing that they write is taken for the worker's doing. */
async function lookAtAll(terms: readonly Term[], at: Verifying): Promise<TermResult[]> {
  const { session, signer, task, work } = at;
  const judge = (term: Term): TermResult => {
    const { status, detail } = judgeTerm(term, vouchedView(caseOf(session), signer), work);
    return { status, detail };
  };
  const look = async (term: Term): Promise<TermResult | undefined> => {
    if (term.condition.kind === "gate") return gateResult(await judgeWith(session, [REQUIRED_FACTS]));
    if (needsInspection(term)) return await inspect(term, task, session);
    return term.ofRuns ? undefined : judge(term);
  };
  const early = await Array.fromAsync(terms, async (term) => inapplicable(term, work) ?? await look(term));
  const faults = await runWhatIsLacking(terms.filter(({ index }) => !early[index]), at);
  return terms.map((term) => early[term.index] ?? faults.get(term) ?? judge(term));
}

/** Runs and signs what these terms take. Gives a failure for each term of which a run could not be made. */
async function runWhatIsLacking(terms: readonly Term[], at: Verifying): Promise<Map<Term, TermResult>> {
  const { session, signer } = at;
  const view = vouchedView(caseOf(session), signer);
  const wanted = terms.flatMap((term) => term.ofRuns?.runs(view).map((job) => ({ term, job })) ?? [])
    .filter(({ job }) => (job.check?.platform ?? Deno.build.os) === Deno.build.os);
  const faults = new Map<Term, TermResult>();
  for (const job of joinJobs(wanted.map(({ job }) => job))) {
    try {
      const { result, reason } = await recordRun(session, signer, await runJob(session, job, at));
      if (result === "void") throw new AssayError(reason!, "verify again");
    } catch (error) {
      if (!(error instanceof AssayError)) throw error;
      for (const { term } of wanted.filter((each) => each.job.check === job.check)) {
        faults.set(term, { status: "fail", detail: error.message });
      }
    }
  }
  return faults;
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
