// Whether tests hold every changed line that needs one.

import { currentAnswers, lookAt, questionsOf } from "../../gate/mod.ts";
import { counted, listed, sortedSet } from "../../host/mod.ts";
import type { Gap } from "../../ledger/mod.ts";
import { type ChangeView, doubt, isUndisputed, type Seen, unvouched } from "./view.ts";

/** The gaps that show lines not to be held. The others only leave it open. */
const SHOWN: readonly Gap["kind"][] = ["undone", "survivor", "not-run"];

/** Reads what holding found of each changed stretch. */
export function changeHeld(view: ChangeView): Seen {
  const { change } = view;
  if (change.policy.review !== "evidence") {
    return doubt('holding runs only under "review": "evidence"', "means");
  }
  if (change.impact.changedFiles.length === 0) return doubt("nothing has changed");
  const stretches = questionsOf(change).filter(({ kind }) => kind === "stretch")
    .map((question) => ({ question, answers: currentAnswers(view, question) }));
  if (stretches.length === 0) return { holds: true, detail: "no changed line needs a test" };

  const gaps = stretches.flatMap(({ question, answers }) =>
    answers[0]?.answer.gaps.map((gap) => ({ question, gap })) ?? []
  );
  const shown = gaps.filter(({ gap }) => SHOWN.includes(gap.kind));
  // What a survivor says quotes code, which may be a secret. The gate's places have that, masked.
  const addresses = listed(new Set(shown.map(({ question, gap }) => `${question.path}:${gap.from}`)));
  if (shown.length > 0) return { holds: false, detail: `no test holds ${addresses}` };
  if (gaps[0]) {
    const { path, from, detail } = lookAt(gaps[0].question, gaps[0].gap);
    return doubt(`${path}:${from}: ${detail}`, gaps.every(({ gap }) => gap.kind === "out-of-time") ? "run" : "means");
  }

  for (const { question: { path }, answers } of stretches) {
    if (answers.length === 0) {
      return doubt(`holding has not run on ${path}: run \`assay prove\``, "run");
    }
    const runs = answers.map(({ history }) => history).filter(isUndisputed);
    if (runs.length === 0 || view.news().rulingsOn({ predicate: "tests-hold" }, change.moduleOf(path)).length > 0) {
      return doubt(`what holding found of ${path} is disputed`);
    }
    if (!runs.some(view.counts)) return unvouched(runs);
  }
  const files = sortedSet(stretches.map(({ question }) => question.path));
  return { holds: true, detail: `tests hold ${counted(stretches.length, "stretch", "stretches")} in ${listed(files)}` };
}
