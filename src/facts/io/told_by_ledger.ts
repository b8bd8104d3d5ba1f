import { listLedger, readStored } from "../../ledger/io/mod.ts";
import { unpackEntries } from "../../ledger/mod.ts";
import { batchesIn, FACTS_RECORD, NOTE_RECORD, notesIn } from "../recorded.ts";
import type { Told } from "../weigh.ts";
import { projectRootAround } from "./folder.ts";

/**
 * All that a hand-off could have told someone who works in a folder. Signatures are not checked, as that takes git,
 * and a forged entry could only lower a weight.
 */
export function toldByLedger(cwd: string): Told {
  const root = projectRootAround(cwd);
  const records = (root === undefined ? [] : listLedger(root)).flatMap((path) => {
    const bytes = readStored(root!, path);
    const entries = bytes && unpackEntries({ path, bytes });
    return Array.isArray(entries) ? entries.filter((entry) => entry.type === "record") : [];
  });
  const batches = batchesIn(records.filter(({ kind }) => kind === FACTS_RECORD));
  return {
    spans: batches.flatMap(({ receipt }) => receipt.results).flatMap(({ revealed }) => revealed),
    text: notesIn(records.filter(({ kind }) => kind === NOTE_RECORD)).map(({ text }) => text).join("\n"),
  };
}
