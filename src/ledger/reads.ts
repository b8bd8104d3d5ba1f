import { isRecord } from "../host/mod.ts";
import type { Binding } from "./binding.ts";
import type { Ledger } from "./ledger.ts";

/** What an identity has signed that it read: for each record, the files with the hashes that they had. */
export function signedReads(ledger: Ledger, name: string): Binding[] {
  return ledger.records("read").flatMap(({ by, data }) =>
    by.name === name && isRecord(data) && isRecord(data.files) ? [data.files as Binding] : []
  );
}
