// The change and the ledger's runs of it, as facts about the change see them.

import { acceptanceOf, type BadNews, badNewsIn, type Case } from "../../gate/mod.ts";
import { once } from "../../host/mod.ts";
import { type Author, type History, isWitnessed, sameAuthor, standsAlone } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import type { StateInput } from "../fact.ts";

/** What facts about a change are judged by. Nothing is run for them. */
export interface ChangeView extends Case {
  news(): BadNews;
  /** Whether a claim's good news counts. Bad news counts from anywhere. */
  counts(history: History): boolean;
}

/** What was seen of a change. `holds` is undefined where there is doubt. */
export interface Seen {
  readonly holds: boolean | undefined;
  readonly detail: string;
  /** Set where no edit would end the doubt: it takes a `run`, or `means` that the policy or Assay does not have. */
  readonly lacks?: "run" | "means";
}

/** A view in which every signed run counts, reviewed or not. */
export function credulousView(judged: Case): ChangeView {
  return { ...judged, news: once(() => badNewsIn(judged)), counts: () => true };
}

/** A view in which a run counts only if it is the viewer's own, or needs nobody behind it, or has somebody. */
export function vouchedView(judged: Case, viewer?: Author): ChangeView {
  const isVouched = (history: History): boolean =>
    (standsAlone(history.claim.by) || acceptanceOf(judged, history).accepted) &&
    (!judged.witness || isWitnessed(history));
  return {
    ...credulousView(judged),
    counts: (history) => (viewer !== undefined && sameAuthor(history.claim.by, viewer)) || isVouched(history),
  };
}

/** Whether nobody has withdrawn, refuted or disputed a claim. */
export function isUndisputed({ status, replays }: History): boolean {
  return ["attested", "accepted", "failed"].includes(status) && replays.every(({ agrees }) => agrees);
}

/** What such a fact rests on: both trees, the change's runs, and all that was said against those. */
export function changeInput({ change, ledger }: Case): StateInput {
  const runs = [...ledger.histories.values()]
    .filter(({ claim }) => (claim.run ?? claim.holding) && !ledger.isMerged(claim.id))
    .map((history) => `${history.claim.id} ${isUndisputed(history)}`);
  return {
    type: "change",
    path: ".",
    hash: hashFields("change", [change.before.root, change.after.root, ...runs.sort()]),
  };
}

/** That nothing shows whether a statement holds. */
export function doubt(detail: string, lacks?: Seen["lacks"]): Seen {
  return { holds: undefined, detail, lacks };
}

/** The doubt that is left where only runs that do not count show a thing. */
export function unvouched(runs: readonly History[]): Seen {
  return doubt(`only ${runs[0]!.claim.by.name}'s run shows it, and that waits for a review`);
}
