// The part of `prove`, `ci` and `review` that looks after the contracts which a change answers to.

import { vouchedView } from "../../facts/mod.ts";
import { caseOf, type Session } from "../../gate/io/mod.ts";
import type { Case, Job } from "../../gate/mod.ts";
import { canonicalJson } from "../../host/mod.ts";
import type { Body, Signer } from "../../ledger/mod.ts";
import { claimOn } from "../binding.ts";
import { expectationsOf } from "../contract.ts";
import { decideOutcome } from "../outcome.ts";
import { type Answerable, answerableAmong, hasWork } from "../progress/answerable.ts";
import { inapplicable, progressOf } from "../progress/progress.ts";
import { mayVerify, recordOf, recordsOn, verificationsOf } from "../progress/records.ts";
import { isVerified } from "../progress/rows.ts";
import { needsInspection, reported, termsOf } from "../progress/terms.ts";
import { pendingReadRecords } from "./reads.ts";
import { unfinishedTasks } from "./unfinished.ts";
import { inspect } from "./verifiers.ts";
import { workOn } from "./work.ts";

/** The runs that the contracts' conditions take, and that the signer cannot rely on yet. */
export async function contractJobs(session: Session, judged: Case, signer: Signer): Promise<Job[]> {
  // A run that fails would count against the change, and under review by levels a contract decides nothing.
  if (session.policy.review !== "evidence") return [];
  const view = vouchedView(judged, signer);
  return (await underWay(session, signer)).flatMap((task) => {
    const work = workOn(session, task);
    const terms = termsOf(task.contract, task.agreed.contract).filter((term) => !inapplicable(term, work));
    return terms.flatMap(({ ofRuns }) => ofRuns?.runs(view) ?? []);
  });
}

/** Looks into the files that the contracts speak of, and gives what is new to sign, with a worker's reads. */
export async function inspectContracts(session: Session, signer: Signer): Promise<Body[]> {
  const tasks = await underWay(session, signer);
  const readers = tasks.filter(({ contract }) =>
    contract.worker === signer.name && expectationsOf(contract).length > 0
  );
  const bodies: Body[] = readers.length > 0 ? pendingReadRecords(session, signer.name, readers) : [];
  for (const task of tasks) {
    const work = workOn(session, task);
    const terms = termsOf(task.contract, task.agreed.contract).filter(needsInspection);
    const results = Object.fromEntries(
      await Array.fromAsync(
        terms,
        async (term) => [term.index, inapplicable(term, work) ?? await inspect(term, task, session)],
      ),
    );
    const isRepeat = recordsOn(session.journal.ledger, "inspection", task).some((earlier) =>
      earlier.by.key === signer.key && earlier.work === work.hash &&
      canonicalJson(earlier.results) === canonicalJson(results)
    );
    if (terms.length > 0 && !isRepeat) {
      bodies.push(recordOf("inspection", { contract: task.id, work: work.hash, results }));
    }
  }
  return bodies;
}

/** Signs, as their verifier, the contracts that are met. It looks at no file: the change's code may have run by now. */
export async function verifyMetContracts(session: Session, signer: Signer): Promise<void> {
  const { policy, change, base, journal } = session;
  if (policy.review !== "evidence" || journal.ledger.problems.length > 0) return;
  const bodies = (await underWay(session, signer)).flatMap((task): Body[] => {
    const work = workOn(session, task);
    const isRepeat = verificationsOf(journal.ledger, policy, task)
      .some((earlier) => earlier.work === work.hash && earlier.outcome === "verified_complete");
    if (!mayVerify(signer, task, policy) || (isRepeat && !journal.inMemory)) return [];
    const progress = progressOf(task, caseOf(session), work);
    if (!isVerified(task, progress)) return [];
    const results = progress.terms.filter(({ term }) => term.part !== "context").map((each) =>
      reported(each.term, each)
    );
    const { outcome, reason } = decideOutcome(
      { ended: "finished", refusals: [], results, context: [], missingApprovals: [], allowPartial: false },
    );
    if (outcome !== "verified_complete") return [];
    const record = recordOf("verification", { contract: task.id, work: work.hash, outcome, reason, results });
    // A rule may require `spec-satisfied`. A worker must not be able to meet that with terms of its own, and nobody.
    return task.isSelfImposed ? [record] : [record, claimOn(task, change, base.mergeBase)];
  });
  if (bodies.length > 0) await journal.append(signer, () => ({ bodies }));
}

async function underWay(session: Session, signer: Signer): Promise<Answerable[]> {
  return hasWork(session.change) ? answerableAmong(await unfinishedTasks(session), caseOf(session), signer) : [];
}
