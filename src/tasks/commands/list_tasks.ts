import { caseOf, openProject, openSession, type ProjectOptions } from "../../gate/io/mod.ts";
import type { ConditionState } from "../../gate/mod.ts";
import { asksNothing } from "../contract.ts";
import { unfinishedTasks } from "../io/unfinished.ts";
import { workOn } from "../io/work.ts";
import { tasksIn } from "../lineage.ts";
import { answerableAmong, hasWork } from "../progress/answerable.ts";
import { progressOf } from "../progress/progress.ts";
import { contractState, isVerified } from "../progress/rows.ts";
import { type DeclaredTask, summaryOf } from "./task.ts";

/**
 * How far a task has come. It is `met` on its worker's word, `verified` on somebody else's, and `finished` once the
 * base has the work.
 */
export type TaskState = "open" | "broken" | "met" | "verified" | "finished" | "withdrawn";

/** A task, and how far it has come. */
export interface ListedTask extends DeclaredTask {
  readonly state: TaskState;
  /** Empty once it is finished or withdrawn. They are all open unless the change at hand answers to it. */
  readonly conditions: readonly ConditionState[];
}

/** The latest contract of each task, with its state. It only reads. */
export async function listTasks(options: ProjectOptions = {}): Promise<ListedTask[]> {
  const session = await openSession(await openProject(options));
  const [judged, unfinished] = [caseOf(session), await unfinishedTasks(session)];
  const underWay = hasWork(session.change) ? answerableAmong(unfinished, judged) : [];
  return tasksIn(judged.ledger).map((task): ListedTask => {
    const isAmong = (tasks: readonly { id: string }[]): boolean => tasks.some(({ id }) => id === task.id);
    if (!isAmong(unfinished)) {
      return { ...summaryOf(task), state: asksNothing(task.contract) ? "withdrawn" : "finished", conditions: [] };
    }
    const progress = progressOf(task, judged, workOn(session, task));
    const { conditions } = contractState(task, progress, isAmong(underWay));
    const worst = (["broken", "open"] as const).find((worst) => conditions.some(({ state }) => state === worst));
    return { ...summaryOf(task), state: worst ?? (isVerified(task, progress) ? "verified" : "met"), conditions };
  });
}
