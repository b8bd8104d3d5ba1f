// A *finding* is one complaint of a linter, a type checker or a compiler.

import type { Diagnostic } from "../../ledger/mod.ts";
import { FileFinder, type ReportContext } from "../test_reports/file_finder.ts";
import { readPrinted } from "./printed.ts";
import { readSarif } from "./sarif.ts";

const MAX_FINDINGS = 50_000;

/** The findings in what a check printed, without colours, on each stream. None, if there are too many to keep all. */
export function readFindings(streams: readonly string[], context: ReportContext): Diagnostic[] {
  const files = new FileFinder(context);
  const findings = streams.flatMap((text) => readSarif(text, files) ?? readPrinted(text, files));
  return findings.length > MAX_FINDINGS ? [] : findings;
}
