// What is left of a failed run once the base has answered for its part.

import { type History, isFreshAt, isVouched } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import { compareWithBase, isExcused, shownBy, type Traced } from "./comparison.ts";

/** The `reason` of a failure that was taken from an earlier job. */
export const FROM_EARLIER_RUN = "taken from an earlier run";

/** The failed tests or findings of a run, without the tests whose code has changed since. */
export function itemsStillFailing({ change }: Situation, { claim }: History, items: readonly Traced[]): Traced[] {
  const { coneOf } = change.graphOf(claim.tree);
  const { files = {}, modules } = claim.run?.failing ?? {};
  return items.filter(({ test, path, origin }) =>
    test === undefined || path === undefined || modules !== undefined || isFreshAt(files, path, coneOf) ||
    (!Object.hasOwn(files, path) && isExcused(change, origin))
  );
}

/** Whether all that still fails of a run fails on the base too, on the word of more than a doer. */
export function isAnsweredByBase(situation: Situation, failure: History): boolean {
  const { change } = situation;
  const check = change.policy.checks.find(({ name }) => name === failure.claim.run?.check);
  // An earlier job made its own comparison. That the base fails by now may be an outage, and does not undo it.
  if (!check || change.policy.review !== "evidence" || failure.claim.reason === FROM_EARLIER_RUN) return false;
  const { origin, items, restsOn } = compareWithBase(situation, check, shownBy(situation, failure));
  if (!restsOn.every(isVouched)) return false;
  const { passed = 0, flaky = 0 } = failure.claim.run?.tests ?? {};
  const left = itemsStillFailing(situation, failure, items);
  return isExcused(change, origin) ||
    (passed + flaky > 0 && left.length > 0 && left.every((item) => isExcused(change, item.origin)));
}
