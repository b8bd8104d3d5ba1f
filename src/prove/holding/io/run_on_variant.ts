import type { Session } from "../../../gate/io/mod.ts";
import { type Batch, commandsOf, testsAmong, type Variant } from "../../../gate/mod.ts";
import type { Observation } from "../../../ledger/mod.ts";
import { overlay, snapshotOf } from "../../../snapshot/mod.ts";
import { ImpossibleTree, type ScratchCopy, type ScratchTree } from "../../../snapshot/scratch/mod.ts";
import { runCheck } from "../../io/run_check.ts";
import { couldNotRun } from "../../io/run_job.ts";

/** Tests that need more than this with nothing broken are ended too, and so catch nothing. */
const MAX_MEMORY_BYTES = 4 * 2 ** 30;

/** Python would else compile every file for every mutant. The copy drops the bytecode of each file that it changes. */
const KEEPS_BYTECODE = { PYTHONDONTWRITEBYTECODE: "" };

/** Makes the scratch copy hold a variant of the change, and runs some tests there. */
export async function runOnVariant(
  session: Session,
  copy: ScratchCopy,
  { check, files }: Batch,
  variant: Variant,
  signal: AbortSignal | undefined,
): Promise<Observation> {
  const { change } = session;
  const whole = files.length === testsAmong(change.after.snapshot.files.keys(), check, change.after).length;
  const commands = commandsOf({ ...check, check, modules: [], tests: files, whole }, change);
  const tree = treeOf(session, variant);
  const request = {
    check: { ...check, env: { ...KEEPS_BYTECODE, ...check.env } },
    commands,
    snapshot: tree.snapshot,
    signal,
    trial: { maxMemoryBytes: MAX_MEMORY_BYTES },
  };
  try {
    return await runCheck({ ...request, ...await copy.hold(tree) }).catch(couldNotRun);
  } catch (error) {
    if (error instanceof ImpossibleTree) return couldNotRun(error);
    throw error;
  }
}

function treeOf({ base, change: { before, after } }: Session, variant: Variant): ScratchTree {
  const fromCommit = new Set(variant.keys().filter((path) => variant.get(path) === null));
  const composed = new Set(variant.keys()).difference(fromCommit);
  const texts = snapshotOf(Object.fromEntries(composed.values().map((path) => [path, variant.get(path)!])));
  // A script that could no longer be started would seem to be caught.
  const kept = texts.files.entries().map(([path, entry]) =>
    [path, { ...entry, kind: after.snapshot.files.get(path)?.kind ?? entry.kind }] as const
  );
  const snapshot = overlay(
    overlay(after.snapshot, before.snapshot, fromCommit),
    { ...texts, files: new Map(kept) },
    composed,
  );
  return { snapshot, commit: base.mergeBase, fromCommit, composed };
}
