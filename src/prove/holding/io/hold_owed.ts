// The part of `prove` and `ci` that shows whether the tests hold the change.

import { type Session, withOverrides } from "../../../gate/io/mod.ts";
import {
  answersTo,
  bareClaim,
  type Case,
  currentAnswers,
  decide,
  isUnfinished,
  type Question,
  questionsOf,
  type Shard,
} from "../../../gate/mod.ts";
import { sortedSet } from "../../../host/mod.ts";
import { type Answer, type ClaimBody, sameAuthor, type Signer } from "../../../ledger/mod.ts";
import type { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import type { RunResult } from "../../io/record_run.ts";
import type { RunOptions } from "../../io/run_job.ts";
import { carriedOver, outlineOf } from "../carry_over.ts";
import { listedTests } from "../listed_tests.ts";
import { answerAll } from "./answer_all.ts";

/** The questions that have no complete answer for the code as it is now. */
export function questionsOwed(judged: Case): Question[] {
  return questionsOf(judged.change).filter((question) =>
    currentAnswers(judged, question).every(({ answer }) => isUnfinished(answer))
  );
}

/** Answers what is owed, and signs one claim. While a check fails there is nothing to hold, and nothing is run. */
export async function holdOwed(
  session: Session,
  judged: Case,
  signer: Signer,
  copy: ScratchCopy,
  options: RunOptions & { readonly shard?: Shard },
): Promise<RunResult[]> {
  const owed = questionsOwed(judged).filter(shareOf(judged, options.shard));
  if (
    owed.length === 0 || decide(judged).rows.some(({ status, needsApproval }) => status === "failed" && !needsApproval)
  ) {
    return [];
  }
  const started = performance.now();
  const kept = owed.flatMap((question) => {
    const own = answersTo(judged, question).filter(({ history }) => sameAuthor(history.claim.by, signer));
    return own.flatMap((earlier) => carriedOver(judged, session.base.mergeBase, earlier) ?? []).slice(0, 1);
  });
  const open = owed.filter(({ id }) => !kept.some(({ question }) => question === id));
  const answers = [...kept, ...await answerAll(session, open, copy, options)];

  const body = claimOf(session, answers);
  const [entry] = await session.journal.append(signer, (ledger) => (
    { bodies: [withOverrides(session, ledger, signer, body)] }
  ));
  return [{
    predicate: body.predicate,
    modules: Object.keys(body.subjects),
    result: "passed",
    claim: entry?.id ?? null,
    holding: {
      gaps: answers.flatMap(({ gaps }) => gaps).length,
      mutants: answers.reduce((sum, { mutants }) => sum + mutants, 0),
    },
    durationMs: Math.round(performance.now() - started),
    leftBehind: [],
    spoiled: false,
  }];
}

/** Questions go to the shards in turn. A file's new tests go to the shard that ran the file, which alone lists them. */
function shareOf(judged: Case, shard: Shard | undefined): (question: Question) => boolean {
  if (!shard) return () => true;
  const dealt = questionsOf(judged.change).filter(({ kind }) => kind !== "new-tests");
  const ranHere = new Set(listedTests(judged).map(({ file }) => file));
  return (question) =>
    question.kind === "new-tests"
      ? ranHere.has(question.path)
      : dealt.indexOf(question) % shard.count === shard.index - 1;
}

function claimOf({ change, base }: Session, answers: readonly Answer[]): ClaimBody {
  const { after } = change;
  const bound = sortedSet(answers.flatMap(({ cones }) => Object.keys(cones)));
  const outlines = bound.filter((path) => after.testRole(path) === "test").flatMap((path) => {
    const outline = outlineOf(change, path);
    return outline ? [[path, outline]] : [];
  });
  const paths = [...bound, ...answers.map(({ path }) => path)];
  const modules = sortedSet(paths.map(change.moduleOf)).filter((module) => after.modules.has(module));
  const claim = bareClaim(change, base.mergeBase, { predicate: "tests-hold", scope: "cone", modules });
  return { ...claim, holding: { answers, outlines: Object.fromEntries(outlines) } };
}
