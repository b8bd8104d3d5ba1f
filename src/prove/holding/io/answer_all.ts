import { caseOf, type Session } from "../../../gate/io/mod.ts";
import { type Change, lookAt, type Question } from "../../../gate/mod.ts";
import { sortedSet } from "../../../host/mod.ts";
import type { Answer } from "../../../ledger/mod.ts";
import type { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import type { RunOptions } from "../../io/run_job.ts";
import { batchOf } from "../batches.ts";
import { filesOf, Findings } from "./findings.ts";
import { holdStretch } from "./hold_stretch.ts";
import { Lab, OutOfTime } from "./lab.ts";
import { newTestsOf } from "./new_tests.ts";
import { weighTests } from "./weigh_tests.ts";

/** Cheap and telling first, since the budget may run out. */
const ORDER: readonly Question["kind"][] = ["new-tests", "stretch", "edited-tests"];

/** Finds the answers by running tests. What the budget leaves unjudged is a gap that says so. */
export async function answerAll(
  session: Session,
  questions: readonly Question[],
  copy: ScratchCopy,
  { signal, onHolding }: RunOptions,
): Promise<Answer[]> {
  const lab = new Lab(session, copy, signal);
  const inOrder = questions.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  const latest = new Map<Question, Findings>();

  /** Answers some questions, and gives those whose answer rests on a test that then failed with nothing broken. */
  const round = async (asked: readonly Question[]): Promise<Question[]> => {
    for (const question of asked) {
      const { kind, path, from, to } = question;
      const step = { kind, path, from, to, index: inOrder.indexOf(question) + 1, count: inOrder.length };
      onHolding?.(step);
      const found = new Findings(question, (gap) => onHolding?.({ ...step, found: lookAt(question, gap) }));
      latest.set(question, found);
      await answer(session, lab, found);
    }
    return unsteadyAmong(session.change, asked.map((question) => latest.get(question)!), lab);
  };
  // The second round does without the tests that the first showed to be unsteady.
  for (const question of await round(await round(inOrder))) {
    latest.get(question)!.open({ kind: "unsteady", from: question.from, to: question.to });
  }
  return [...latest.values()].map((found) => found.toAnswer(session.change));
}

async function answer(session: Session, lab: Lab, found: Findings): Promise<void> {
  const [{ change }, { question }] = [session, found];
  try {
    if (question.kind === "stretch") await holdStretch(change, question.stretch, lab, found);
    else if (question.kind === "edited-tests") await weighTests(change, question.path, question.edits, lab, found);
    else found.newTests = await newTestsOf(caseOf(session), question.path, lab);
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    found.ranOutOfTime();
  }
}

/** A test may fail by chance, in any scratch copy, or on what a mutant left behind. So each catcher must pass again. */
async function unsteadyAmong(change: Change, all: readonly Findings[], lab: Lab): Promise<Question[]> {
  const catches = all.flatMap((found) => found.catches);
  const passing = new Set<string>();
  for (const check of change.policy.checks) {
    const own = catches.filter(({ batch }) => batch.check.name === check.name);
    const batch = batchOf(change, { check, files: sortedSet(own.flatMap(filesOf)) });
    if (own.length > 0) (await lab.stillPassing(batch)).forEach((id) => passing.add(id));
  }
  const isSteady = ({ catches }: Findings): boolean =>
    catches.every(({ by }) => by.length === 0 ? passing.size > 0 : by.some(({ id }) => passing.has(id)));
  return all.filter((found) => !isSteady(found)).map(({ question }) => question);
}
