// What the contracts in force come to for a change. The gate uses this, so it loads no verifier.

import type { Findings, Session } from "../../gate/io/mod.ts";
import type { Case } from "../../gate/mod.ts";
import { answerableAmong, hasWork } from "../progress/answerable.ts";
import { progressOf } from "../progress/progress.ts";
import { contractRows, contractState } from "../progress/rows.ts";
import { unfinishedTasks } from "./unfinished.ts";
import { workOn } from "./work.ts";

/** Each contract that the change answers to. Only under review by evidence do they decide anything. */
export async function contractFindings(session: Session, judged: Case): Promise<Findings> {
  const tasks = answerableAmong(await unfinishedTasks(session), judged)
    .map((task) => ({ task, progress: progressOf(task, judged, workOn(session, task)) }));
  const isBegun = hasWork(session.change);
  const decides = isBegun && session.policy.review === "evidence";
  return {
    rows: decides ? tasks.flatMap(({ task, progress }) => contractRows(task, progress, judged)) : [],
    contracts: tasks.map(({ task, progress }) => contractState(task, progress, isBegun)),
  };
}
