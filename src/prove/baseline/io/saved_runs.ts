// Reads back the runs that `--out` wrote to a folder.

import { entryAt } from "../../../host/disk/mod.ts";
import { join } from "../../../host/libraries/os_path.ts";
import { readStored } from "../../../ledger/io/mod.ts";
import {
  type Claim,
  type ClaimBody,
  type Diagnostic,
  isOfOneKind,
  LEDGER_FOLDER,
  runLists,
  type StoredFile,
  type StoredRun,
  type TestResult,
  unpackEntries,
} from "../../../ledger/mod.ts";

/** A run from another process, ready to be signed again. */
export interface SavedRun {
  readonly claim: ClaimBody & { readonly run: StoredRun };
  readonly tests?: readonly TestResult[];
  readonly diagnostics?: readonly Diagnostic[];
  /** The files of its lists. */
  readonly lists: readonly StoredFile[];
}

/** What a folder holds. */
export interface SavedRuns {
  readonly runs: readonly SavedRun[];
  /** The files that could not be read. */
  readonly damaged: readonly string[];
}

/** Reads a folder, and those directly in it, as several artifacts are downloaded. One that is not there holds nothing. */
export function readSavedRuns(folder: string): SavedRuns {
  const all = [folder, ...namesIn(folder).map((name) => join(folder, name))].map(runsIn);
  return { runs: all.flatMap(({ runs }) => runs), damaged: all.flatMap(({ damaged }) => damaged) };
}

function runsIn(folder: string): SavedRuns {
  const within = (path: string): string => path.replace(".assay/", "");
  const runs: SavedRun[] = [];
  const damaged: string[] = [];
  for (const name of namesIn(join(folder, within(LEDGER_FOLDER))).filter((name) => name.endsWith(".jsonl"))) {
    const path = `${LEDGER_FOLDER}/${name}`;
    const entries = unpackEntries({ path, bytes: readStored(folder, within(path)) ?? new Uint8Array() });
    if (!Array.isArray(entries)) damaged.push(join(folder, within(path)));
    for (const entry of Array.isArray(entries) ? entries : []) {
      if (entry.type !== "claim" || !isOfOneKind(entry) || !entry.run) continue;
      const run = withLists(entry, entry.run, (list) => readStored(folder, within(list)));
      if (typeof run === "string") damaged.push(join(folder, within(run)));
      else runs.push(run);
    }
  }
  return { runs, damaged };
}

/** A claim's run with its lists, or the path of one that is damaged. */
function withLists(claim: Claim, run: StoredRun, read: (path: string) => Uint8Array | undefined): SavedRun | string {
  const lists: StoredFile[] = [];
  const reader = runLists((path) => {
    const bytes = read(path);
    if (bytes) lists.unshift({ path, bytes });
    return bytes;
  });
  const { type, predicate, scope, subjects, tree, change } = claim;
  return reader.damagedListOf(claim) ?? {
    claim: { type, predicate, scope, subjects, tree, change, run },
    tests: reader.testsOf(claim),
    diagnostics: reader.diagnosticsOf(claim),
    lists,
  };
}

function namesIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  } catch (error) {
    if (entryAt(folder)?.isDirectory) throw error;
    return [];
  }
}
