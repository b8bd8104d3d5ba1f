import * as v from "../../host/libraries/valibot.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { jsonReport, saying, testIn, THROWN, timed } from "./reader.ts";

const TESTS = v.array(v.object({
  fullTitle: v.string(),
  file: v.nullish(v.string()),
  duration: v.optional(v.unknown()),
  err: THROWN,
  currentRetry: v.nullish(v.number(), 0),
}));
const REPORT = v.object({ passes: TESTS, pending: TESTS, failures: TESTS });

/** Reads the report of Mocha's `json` reporter. A hook that fails is among its failures. */
export function* readMochaJson(text: string, files: FileFinder): Generator<TestResult> {
  const { passes, pending, failures } = jsonReport("Mocha's JSON", REPORT, text);
  const resultOf = (test: typeof passes[number], outcome: Outcome): TestResult =>
    timed(testIn(files.file(test.file), [test.fullTitle], outcome), test.duration, "ms");
  for (const test of passes) yield resultOf(test, test.currentRetry ? "flaky" : "passed");
  for (const test of pending) yield resultOf(test, "skipped");
  for (const test of failures) yield saying(resultOf(test, "failed"), test.err?.message, test.err?.stack);
}
