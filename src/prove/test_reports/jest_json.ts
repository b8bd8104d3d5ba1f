import * as v from "../../host/libraries/valibot.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, jsonReport, OUTSIDE_TESTS, saying, testIn, timed } from "./reader.ts";

const ASSERTION = v.object({
  ancestorTitles: v.array(v.string()),
  title: v.string(),
  status: v.string(),
  failureMessages: v.nullish(v.array(v.unknown()), []),
  duration: v.optional(v.unknown()),
  invocations: v.nullish(v.number(), 1),
});
const REPORT = v.object({
  wasInterrupted: v.optional(v.boolean()),
  testResults: v.array(
    v.object({
      name: v.string(),
      status: v.string(),
      message: v.optional(v.unknown()),
      assertionResults: v.array(ASSERTION),
    }),
  ),
});

const SKIPS = ["pending", "skipped", "todo", "disabled"];

/** Reads the JSON report of Jest, which Vitest writes too. */
export function* readJestJson(text: string, files: FileFinder): Generator<TestResult> {
  const report = jsonReport("Jest's JSON", REPORT, text);
  if (report.wasInterrupted) throw badReport("is of a run that was interrupted");
  for (const { name, status, message, assertionResults } of report.testResults) {
    const file = files.file(name);
    const unplaced = file ? "" : name;
    const tests = assertionResults.map((test) =>
      saying(
        timed(testIn(file, [unplaced, ...test.ancestorTitles, test.title], outcomeOf(test)), test.duration, "ms"),
        test.failureMessages[0],
      )
    );
    yield* tests;
    if (status === "failed" && !tests.some(({ outcome }) => outcome === "failed")) {
      yield saying(testIn(file, [unplaced, OUTSIDE_TESTS], "failed"), message);
    }
  }
}

function outcomeOf({ status, invocations, failureMessages }: v.InferOutput<typeof ASSERTION>): Outcome {
  if (status !== "passed") return SKIPS.includes(status) ? "skipped" : "failed";
  // Jest counts the tries, and Vitest keeps the errors of the earlier ones.
  return invocations > 1 || failureMessages.length > 0 ? "flaky" : "passed";
}
