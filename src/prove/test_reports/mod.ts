import type { ReportFormat } from "../../gate/mod.ts";
import type { Diagnostic, TestResult } from "../../ledger/mod.ts";
import { complaintOf } from "./complaint.ts";
import { FileFinder, type ReportContext } from "./file_finder.ts";
import { readGoJson } from "./go_json.ts";
import { readJestJson } from "./jest_json.ts";
import { readJunit } from "./junit.ts";
import { readLibtest } from "./libtest.ts";
import { mergeResults } from "./merge.ts";
import { readMochaJson } from "./mocha_json.ts";
import { readNextestJson } from "./nextest_json.ts";
import { readNodeJson } from "./node_json.ts";
import { badReport, type Reader, type Reported, type ReportText, wholeText } from "./reader.ts";
import { readRspecJson } from "./rspec_json.ts";
import { readTap } from "./tap.ts";
import { readUnittest } from "./unittest.ts";

export type { ReportContext, ReportText };

const MAX_COMPLAINTS = 200;

const READERS: Readonly<Record<Exclude<ReportFormat, "junit">, Reader>> = {
  "tap": readTap,
  "go-json": readGoJson,
  "jest-json": readJestJson,
  "mocha-json": readMochaJson,
  "node-json": readNodeJson,
  "rspec-json": readRspecJson,
  "libtest": readLibtest,
  "nextest-json": readNextestJson,
  "unittest": readUnittest,
};

/** The tests of one run, sorted by id. Throws if any of its reports is empty, cut short, too large or inconsistent. */
export function readReport(format: ReportFormat, texts: readonly ReportText[], context: ReportContext): TestResult[] {
  return mergeResults(reportedIn(format, texts, context));
}

/** What the runner said of the first tests that failed, in reports that `readReport` has read. */
export function readComplaints(
  format: ReportFormat,
  texts: readonly ReportText[],
  context: ReportContext,
): Diagnostic[] {
  return reportedIn(format, texts, context)
    .filter(({ outcome, said, trace }) => (outcome === "failed" || outcome === "flaky") && (said || trace))
    .slice(0, MAX_COMPLAINTS).map(complaintOf);
}

function reportedIn(format: ReportFormat, texts: readonly ReportText[], context: ReportContext): Reported[] {
  if (texts.length === 0) throw badReport("is missing");
  const files = new FileFinder(context);
  const results = texts.flatMap((text) => [
    // JUnit holds all that the tests printed, so it is read as it streams by.
    ...format === "junit"
      ? readJunit(typeof text === "string" ? [text] : text, files)
      : READERS[format](wholeText(text), files),
  ]);
  return results.map((result) => ({ ...result, id: files.steady(result.id) }));
}
