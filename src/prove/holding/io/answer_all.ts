import { type Batch, type Change, lookAt, type Question } from "../../../gate/mod.ts";
import { caseOf, type Session } from "../../../gate/io/mod.ts";
import { sortedSet } from "../../../host/mod.ts";
import type { Answer } from "../../../ledger/mod.ts";
import type { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import type { RunOptions } from "../../io/run_job.ts";
import { batchOf } from "../batches.ts";
import { type Listed, listedTests } from "../listed_tests.ts";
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
  const { change } = session;
  const listed = listedTests(caseOf(session));
  const unsteady = listed.now.filter(({ outcome }) => outcome === "flaky" || outcome === "failed").map(({ id }) => id);
  const lab = new Lab(session, copy, unsteady, signal);
  const all: Findings[] = [];
  for (const question of questions.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    const { kind, path, from, to } = question;
    const step = { kind, path, from, to, index: all.length + 1, count: questions.length };
    onHolding?.(step);
    const found = new Findings(question, (gap) => onHolding?.({ ...step, found: lookAt(question, gap) }));
    all.push(found);
    await answer(change, listed, lab, found).catch((error) => {
      if (!(error instanceof OutOfTime)) throw error;
      found.ranOutOfTime();
    });
  }
  await doubtUnsteadyCatches(change, all, lab);
  return all.map((found) => found.toAnswer(change));
}

async function answer(change: Change, listed: Listed, lab: Lab, found: Findings): Promise<void> {
  const { question } = found;
  if (question.kind === "stretch") await holdStretch(change, question.stretch, lab, found);
  else if (question.kind === "edited-tests") await weighTests(change, question.path, question.edits, lab, found);
  else found.newTests = await newTestsOf(change, question.path, listed, lab);
}

/** A test may have failed by chance, or because of what an earlier mutant left behind. So each must pass once more. */
async function doubtUnsteadyCatches(change: Change, all: readonly Findings[], lab: Lab): Promise<void> {
  const passing = new Set<string>();
  for (const [name, own] of Map.groupBy(all.flatMap(({ catches }) => catches), ({ batch }) => batch.check.name)) {
    const batch: Batch = {
      check: change.policy.checks.find((check) => check.name === name)!,
      files: sortedSet(own.flatMap(filesOf)),
    };
    (await lab.stillPassing(batchOf(change, batch))).forEach((id) => passing.add(id));
  }
  for (const found of all) {
    const isSteady = found.catches.every(({ by }) =>
      by.length === 0 ? passing.size > 0 : by.some(({ id }) => passing.has(id))
    );
    if (!isSteady) found.open({ kind: "unsteady", from: found.question.from, to: found.question.to });
  }
}
