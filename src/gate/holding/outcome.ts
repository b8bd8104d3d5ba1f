// What holding comes to for the gate: what is held, where a person must look, and which claims that rests on.

import type { History, NewTest } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import { isAmong, numbersOf, runsOf } from "../change/versions.ts";
import { acceptanceOf } from "../evidence/acceptance.ts";
import type { BadNews } from "../evidence/bad_news.ts";
import { rulingConclusion } from "../evidence/judge_duty.ts";
import type { Held, Look } from "../look/look.ts";
import type { Conclusion } from "../report.ts";
import type { RowConclusion } from "../rows.ts";
import { type Answered, currentAnswers } from "./answers.ts";
import { type Question, questionsOf } from "./questions.ts";
import { lookAt } from "./wording.ts";

/** All that the gate takes from holding. */
export interface HoldingOutcome {
  readonly look: readonly Look[];
  readonly held: readonly Held[];
  readonly newTests: readonly NewTest[];
  /** One for each file whose answers spare a person a look, and so must be somebody else's word too. */
  readonly rows: readonly RowConclusion[];
}

/** Reads the answers in the ledger. It runs nothing. */
export function holdingOutcome(judged: Case, news: BadNews): HoldingOutcome {
  const answered = questionsOf(judged.change).map((question) => {
    const answers = currentAnswers(judged, question);
    return { question, given: answers.find(({ history }) => acceptanceOf(judged, history).accepted) ?? answers[0] };
  });
  const deciding = answered.filter(({ question }) => question.kind !== "new-tests");
  return {
    look: deciding.flatMap(({ question, given }) => given ? given.answer.gaps.map((gap) => lookAt(question, gap)) : []),
    held: deciding.flatMap(({ question, given }) =>
      given && question.kind === "stretch" ? heldIn(question, given) : []
    ),
    newTests: answered.flatMap(({ given }) => given?.answer.newTests ?? []),
    rows: deciding.map(({ question, given }) => rowFor(judged, news, question, given?.history)),
  };
}

function heldIn(question: Question, { answer: { gaps, heldBy } }: Answered): Held[] {
  const lines = numbersOf(question).filter((line) => !isAmong(line, gaps));
  return runsOf(lines).map((run) => ({ path: question.path, ...run, by: heldBy }));
}

function rowFor(judged: Case, news: BadNews, { path }: Question, history: History | undefined): RowConclusion {
  const about = { predicate: "tests-hold", module: judged.change.moduleOf(path) } as const;
  const [ruling] = news.rulingsOn(about, about.module);
  return { ...about, ...ruling ? rulingConclusion(ruling, history ? [history] : []) : reviewOf(judged, history) };
}

function reviewOf(judged: Case, history: History | undefined): Conclusion {
  if (!history) {
    const cause = { kind: "holding-not-run" } as const;
    return { status: "missing", claim: null, cause, remedy: { kind: "prove" }, needsApproval: true };
  }
  const [claim, review] = [history.claim.id, acceptanceOf(judged, history)];
  return review.accepted
    ? { status: "ok", claim, cause: { kind: "passed", backing: review.backing } }
    : { status: "unreviewed", claim, cause: review.cause, remedy: review.remedy };
}
