// The files that a contract watches, as they are now.

import type { Session } from "../../gate/io/mod.ts";
import { canonicalJson, memoize } from "../../host/mod.ts";
import { changedBetween, type Entry } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import { pathsOf } from "../binding.ts";
import { filesMatching } from "../commands/project_coverage.ts";
import { expectationsOf, globsOf } from "../contract.ts";
import type { Task } from "../lineage.ts";
import type { Work } from "../progress/progress.ts";
import { needsInspection, termsOf } from "../progress/terms.ts";
import { hashNow } from "./reads.ts";

/** The hash of each file that some globs match. */
export function hashesMatching(session: Session, globs: readonly string[]): Record<string, string> {
  const kindOf = (path: string): string => session.change.after.snapshot.files.get(path)?.kind ?? "file";
  return Object.fromEntries(
    filesMatching(session, globs).map((path) => [path, `${kindOf(path)} ${hashNow(session, path)}`]),
  );
}

/** The work on a task. Its hashes cover the project, and what the contract names even where git ignores that. */
export function workOn(session: Session, task: Task): Work {
  const { contract, baseline } = task;
  const { root } = session.change.after;
  const outputs = contract.postconditions.flatMap((one) => "path" in one ? hashNow(session, one.path) ?? "" : []);
  const inspected = [
    ...termsOf(contract, contract).filter(needsInspection).flatMap(({ condition }) => pathsOf(condition)),
    ...expectationsOf(contract).flatMap(globsOf),
  ];
  const changed = memoize((key: string): string[] => {
    const now = hashesMatching(session, JSON.parse(key));
    return changedBetween(baseline[key] ?? {}, now).filter((path) => isDoneHere(session, task, path));
  });
  return {
    approvalHash: hashFields("work", [root, ...outputs]),
    hash: hashFields("inspected", [root, canonicalJson(hashesMatching(session, inspected))]),
    changedSince: (globs) => changed(JSON.stringify(globs)),
  };
}

/** Whether a file that is not as at the declaration can be put down to this change. */
function isDoneHere({ change, base, policy, journal }: Session, { agreed, baseline }: Task, path: string): boolean {
  if (change.impact.changedFiles.includes(path)) return true;
  // A one-off runner judges a commit, and what git ignores is no part of that.
  const isOneOff = ({ id, by }: Entry): boolean => !journal.ledger.isMerged(id) && !policy.identities.has(by.name);
  if (journal.inMemory || journal.ledger.entries.values().some(isOneOff)) return false;
  // What the base has gained since went through the gate, which held it to this contract if it was the worker's.
  const { opening } = agreed;
  if (policy.review !== "evidence" || !opening || opening.base === base.mergeBase) return true;
  const isNew = !Object.values(baseline).some((files) => Object.hasOwn(files, path));
  return opening.ignored.includes(path) || (isNew && !change.after.snapshot.files.has(path));
}
