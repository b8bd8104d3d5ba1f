import { type Entry, failureOf } from "../../ledger/mod.ts";
import type { Change } from "../change/change.ts";
import { failureHolds } from "./bad_news.ts";
import { isFreshFor, isFreshOnBase } from "./freshness.ts";

/**
 * Tells whether a merged entry could play a part in judging a change: as evidence, as the state of the base's tests,
 * or as bad news. What was said of a claim plays a part only through that claim.
 */
export function bearingOn(change: Change): (entry: Entry) => boolean {
  const { radius, changedFiles } = change.impact;
  const concerned = new Set([...radius, ...changedFiles.map(change.moduleOf)]);
  return (entry) => {
    if (entry.type !== "claim") return entry.type === "record";
    if (failureOf(entry) && failureHolds(change, entry)) return true;
    return Object.keys(entry.subjects).some((module) =>
      concerned.has(module) &&
      (isFreshFor(change, entry, module) || isFreshOnBase(change, entry, module))
    );
  };
}
