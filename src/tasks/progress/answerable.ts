// Which of the unfinished contracts a change answers to.

import { writesTitle } from "../../facts/mod.ts";
import type { Case, Change } from "../../gate/mod.ts";
import { treeMatcher } from "../../host/mod.ts";
import { type Author, mayReview } from "../../ledger/mod.ts";
import { filesNamedBy } from "../binding.ts";
import { isContractFile } from "../contract_schema.ts";
import type { Task } from "../lineage.ts";
import { type Awaited, isNew } from "../opening.ts";
import { verificationsOf } from "./records.ts";

/** A task that a change answers to. */
export interface Answerable extends Task {
  /** Whether it does so only because nothing tells whose change it is. A person can then say that it does not. */
  readonly isPresumed: boolean;
}

/**
 * A change answers to a contract that it declares, and to one on the base unless it is shown to be other work.
 * `signer` is somebody who is about to sign its runs.
 */
export function answerableAmong(unfinished: readonly Task[], judged: Case, signer?: Author): Answerable[] {
  const { change, ledger } = judged;
  const isOwn = (task: Task): boolean =>
    !ledger.isMerged(task.id) || verificationsOf(ledger, change.policy, task).some(({ id }) => !ledger.isMerged(id));
  // The worker's own contracts do not count here, or it could declare an easy one to put off a hard one.
  const begun = unfinished.filter((task) =>
    !task.isSelfImposed && mayReview(task.agreed.by.roles) && (isOwn(task) || startsOn(task, change))
  );
  const waitsItsTurn = (task: Task): boolean =>
    Boolean(task.agreed.opening?.goals.length) && !begun.includes(task) &&
    begun.some(({ contract }) => contract.worker === task.contract.worker);

  return unfinished.flatMap((task) => {
    if (isOwn(task)) return [{ ...task, isPresumed: false }];
    // A declaration merges with nobody, so one doer must not be able to hold up another with it.
    if (!task.isSelfImposed && !mayReview(task.agreed.by.roles)) return [];
    const isWorkers = isWorkOf(task.contract.worker, judged, signer);
    return isWorkers === false || waitsItsTurn(task) || !isInScope(task, change)
      ? []
      : [{ ...task, isPresumed: isWorkers === undefined && !bringsAny(newThingsOf(task), change) }];
  });
}

/** Whether a change is more than the files of contracts. One that only declares a task is not held to it. */
export function hasWork({ impact, after }: Change): boolean {
  return impact.changedFiles.some((path) => !isContractFile(path, after.snapshot));
}

/** Undefined if nothing tells. Only those who write code count: a runner or a reviewer runs anybody's change. */
function isWorkOf(worker: string, { ledger, forge }: Case, signer: Author | undefined): boolean | undefined {
  const claims = [...ledger.histories.values()].map(({ claim }) => claim);
  const hands = claims.filter(({ id, run }) => run && !ledger.isMerged(id)).map(({ by }) => by).concat(signer ?? []);
  const isAuthor = forge?.authorship?.get(worker);
  if (isAuthor || hands.some(({ name }) => name === worker)) return true;
  return hands.some(({ roles }) => roles.includes("doer") || roles.includes("human")) ? false : isAuthor;
}

function isInScope(task: Task, change: Change): boolean {
  const { subjects } = task.contract;
  if (!subjects || !hasWork(change) || startsOn(task, change)) return true;
  return change.impact.changedFiles.some(treeMatcher([...subjects, ...filesNamedBy(task.contract)]));
}

/** Work on any task may edit a file that is there, such as a changelog. So that tells only where nothing new can. */
function startsOn(task: Task, change: Change): boolean {
  const newThings = newThingsOf(task);
  return bringsAny(newThings.length > 0 ? newThings : task.agreed.opening?.goals ?? [], change);
}

/** The tests and files that a task is to add. */
function newThingsOf({ agreed }: Task): Awaited[] {
  return agreed.opening?.goals.filter(isNew) ?? [];
}

function bringsAny(goals: readonly Awaited[], { impact, after }: Change): boolean {
  return goals.some(({ paths, title }) =>
    impact.changedFiles.filter(treeMatcher(paths))
      .some((path) => title === undefined || writesTitle(after.snapshot, path, title))
  );
}
