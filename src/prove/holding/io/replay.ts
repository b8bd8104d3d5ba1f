import type { Session } from "../../../gate/io/mod.ts";
import { isCurrent, isUnfinished, lookAt, questionsOf } from "../../../gate/mod.ts";
import { type Answer, disagreements, type Holding } from "../../../ledger/mod.ts";
import { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import type { RunOptions } from "../../io/run_job.ts";
import { answerAll } from "./answer_all.ts";

/** Asks a claim's questions again, and says how the answers differ. Undefined if none of its answers is current. */
export async function replayHolding(
  session: Session,
  { answers }: Holding,
  options: RunOptions,
): Promise<string[] | undefined> {
  const current = answers.filter((answer) => isCurrent(session.change, answer));
  const asked = questionsOf(session.change).filter(({ id }) => current.some(({ question }) => question === id));
  if (asked.length === 0) return undefined;
  await using copy = new ScratchCopy(session.repo);
  const again = await answerAll(session, asked, copy, options);

  return asked.flatMap((question) => {
    const [was, now] = [current, again].map((all) => all.find((answer) => answer.question === question.id)!);
    // Where the first run stopped short it claimed nothing. A replay that stops short confirms nothing.
    if (isUnfinished(was!)) return [];
    const openIn = ({ gaps }: Answer): Map<string, string> =>
      new Map(gaps.map((gap) => [`${question.path}:${gap.from}`, lookAt(question, gap).detail]));
    return disagreements(openIn(was!), openIn(now!)).filter((each) => !each.was || !each.now)
      .map(({ id, was = "held", now = "held" }) => `${id}: ${was} then; ${now} now`);
  });
}
