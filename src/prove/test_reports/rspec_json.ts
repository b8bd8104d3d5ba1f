import * as v from "../../host/libraries/valibot.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { jsonReport, OUTSIDE_TESTS, saying, testIn, THROWN, timed } from "./reader.ts";

const REPORT = v.object({
  messages: v.optional(v.array(v.string()), []),
  examples: v.array(
    v.object({
      id: v.string(),
      full_description: v.string(),
      status: v.string(),
      run_time: v.optional(v.unknown()),
      exception: THROWN,
    }),
  ),
  summary: v.object({ errors_outside_of_examples_count: v.optional(v.number(), 0) }),
});

const STATUSES = new Map<string, Outcome>([["passed", "passed"], ["pending", "skipped"]]);

/** Reads the report of RSpec's `json` formatter. */
export function* readRspecJson(text: string, files: FileFinder): Generator<TestResult> {
  const { messages, examples, summary } = jsonReport("RSpec's JSON", REPORT, text);
  for (const { id, full_description, status, run_time, exception } of examples) {
    // The id names the spec that ran, where `file_path` may name the file of a shared example.
    const file = files.file(id.replace(/\[[\d:]+\]$/, ""));
    const title = full_description.replace(/example at \S+:\d+/, "example").trim();
    const result = timed(testIn(file, [title], STATUSES.get(status) ?? "failed"), run_time, "s");
    yield saying(result, exception?.message, [exception?.backtrace].flat().join("\n"));
  }
  const unloaded = messages.flatMap((message) =>
    /(?:occurred while|While) loading (.+?\.rb)\b/.exec(message)?.[1] ?? []
  );
  for (const path of unloaded) yield testIn(files.file(path), [OUTSIDE_TESTS], "failed");
  if (summary.errors_outside_of_examples_count > unloaded.length) yield testIn(undefined, [OUTSIDE_TESTS], "failed");
}
