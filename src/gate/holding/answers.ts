// What the ledger says to a question of holding.

import { type Answer, type History, isFresh, isWitnessed } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import type { Change } from "../change/change.ts";
import { type Question, suiteHash } from "./questions.ts";

/** An answer, and the claim that gave it. */
export interface Answered {
  readonly answer: Answer;
  readonly history: History;
}

/** Whether all that an answer rests on is as it was. */
export function isCurrent(change: Change, { path, cones, suite, gaps }: Answer): boolean {
  const isBound = Object.hasOwn(cones, path) || !change.after.snapshot.files.has(path);
  return isBound && isFresh(cones, change.after.coneOf) &&
    (gaps.length === 0 || suite === suiteHash(change, path));
}

/** Whether the time ran out before the answer was complete. */
export function isUnfinished({ gaps }: Answer): boolean {
  return gaps.some(({ kind }) => kind === "out-of-time");
}

/** Every answer that was given to a question and that nobody has taken back, current or not. Newest first. */
export function answersTo({ ledger }: Pick<Case, "ledger">, { id }: Question): Answered[] {
  const standing = [...ledger.histories.values()].reverse().filter(({ status, replays }) =>
    status !== "refuted" && status !== "superseded" && replays.every(({ agrees }) => agrees)
  );
  return standing.flatMap((history) =>
    (history.claim.holding?.answers ?? []).filter(({ question }) => question === id).map((answer) => ({
      answer,
      history,
    }))
  );
}

/**
 * The current answers that count, the deciding ones first. A gap counts from anybody and outweighs any "held", so that
 * running again until a flaky test happens to fail gains nothing.
 */
export function currentAnswers(judged: Case, question: Question): Answered[] {
  const current = answersTo(judged, question).filter(({ answer }) => isCurrent(judged.change, answer));
  const { open = [], held = [], unfinished = [] } = Object.groupBy(
    current,
    ({ answer }) => isUnfinished(answer) ? "unfinished" : answer.gaps.length > 0 ? "open" : "held",
  );
  if (open.length > 0) return open;
  const counting = held.filter(({ history }) => !judged.witness || isWitnessed(history));
  return counting.length > 0 ? counting : unfinished;
}
