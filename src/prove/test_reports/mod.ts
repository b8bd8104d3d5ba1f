import type { ReportFormat } from "../../gate/mod.ts";
import type { TestResult } from "../../ledger/mod.ts";
import { FileFinder, type ReportContext } from "./file_finder.ts";
import { readGoJson } from "./go_json.ts";
import { readJestJson } from "./jest_json.ts";
import { readJunit } from "./junit.ts";
import { readLibtest } from "./libtest.ts";
import { mergeResults } from "./merge.ts";
import { readMochaJson } from "./mocha_json.ts";
import { readNextestJson } from "./nextest_json.ts";
import { readNodeJson } from "./node_json.ts";
import { badReport, type Reader } from "./reader.ts";
import { readRspecJson } from "./rspec_json.ts";
import { readTap } from "./tap.ts";

export type { ReportContext };

const MAX_CHARACTERS = 256 * 2 ** 20;

const READERS: Readonly<Record<ReportFormat, Reader>> = {
  "junit": readJunit,
  "tap": readTap,
  "go-json": readGoJson,
  "jest-json": readJestJson,
  "mocha-json": readMochaJson,
  "node-json": readNodeJson,
  "rspec-json": readRspecJson,
  "libtest": readLibtest,
  "nextest-json": readNextestJson,
};

/** The tests of one run, sorted by id. Throws if any of its reports is empty, cut short, too large or inconsistent. */
export function readReport(format: ReportFormat, texts: readonly string[], context: ReportContext): TestResult[] {
  if (texts.length === 0) throw badReport("is missing");
  const files = new FileFinder(context);
  const results = texts.flatMap((text) => [...READERS[format](withinLimits(text), files)]);
  return mergeResults(results.map((result) => ({ ...result, id: files.steady(result.id) })));
}

function withinLimits(text: string): string {
  if (text.length > MAX_CHARACTERS) {
    throw badReport("is larger than 256 MiB", "have the runner leave the tests' output out of it, or split the check");
  }
  if (text.trim() === "") throw badReport("is empty");
  return text.replace(/^\ufeff/, "");
}
