// Where a change edits what tests were seen to use.

import type { ObservedUses } from "../../graph/mod.ts";
import { attempt, counted } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import { wholeSpan } from "../change/edits.ts";
import { versionIn } from "../change/versions.ts";
import { OBSERVED_FILE, parseObserved, usesOnlyIn } from "../policy/observed.ts";
import type { Look } from "./look.ts";

/** One place for the whole file. A program writes it, so a person needs to know only what is no longer in it. */
export function observedPlace(change: Change): Look {
  const detail = `this file says what tests were seen to use, and ${lossIn(change)}`;
  return { reason: "policy", path: OBSERVED_FILE, ...wholeSpan(change, OBSERVED_FILE), detail };
}

function lossIn(change: Change): string {
  const { files } = change.after.snapshot;
  if (!files.has(OBSERVED_FILE)) return "is removed";
  const [was, now] = [change.before, change.after].map(({ snapshot }): readonly ObservedUses[] | undefined => {
    if (!snapshot.files.has(OBSERVED_FILE)) return [];
    const text = versionIn(snapshot, OBSERVED_FILE, change.parse)?.lines.join("");
    return text === undefined ? undefined : attempt(() => parseObserved(text).uses);
  });
  if (!was || !now) return "cannot be compared with the base's";
  const [first, ...more] = usesOnlyIn(was, now).filter(({ test, file }) => files.has(test) && files.has(file));
  if (!first) return "drops no use";
  return `drops that ${first.test} uses ${first.file}${
    more.length > 0 ? `, and ${counted(more.length, "other use")}` : ""
  }`;
}
