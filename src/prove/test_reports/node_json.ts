import * as v from "../../host/libraries/valibot.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, jsonLines, MAX_DEPTH, OUTSIDE_TESTS, saying, testIn, THROWN, timed } from "./reader.ts";

const EVENT = v.object({
  type: v.string(),
  data: v.object({
    name: v.optional(v.string(), ""),
    nesting: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_DEPTH)), 0),
    file: v.optional(v.string()),
    line: v.optional(v.unknown()),
    skip: v.optional(v.unknown()),
    todo: v.optional(v.unknown()),
    details: v.optional(
      v.object({ type: v.optional(v.string()), duration_ms: v.optional(v.unknown()), error: THROWN }),
    ),
  }),
});
type Event = v.InferOutput<typeof EVENT>;

/** Reads the events of Node's test runner, one JSON object to a line. */
export function* readNodeJson(text: string, files: FileFinder): Generator<TestResult> {
  const path: Event["data"][] = [];
  const failedWithin = new Set<Event["data"] | undefined>();
  let finished = false;
  for (const event of jsonLines("the events of node --test", EVENT, text, "type")) {
    const { type, data } = event;
    if (type === "test:start") path.splice(data.nesting, Infinity, data);
    if (type === "test:start" || type === "test:plan") finished = type === "test:plan" && data.nesting === 0;
    if (type !== "test:pass" && type !== "test:fail") continue;

    const tests = [...path.slice(0, data.nesting), data];
    const file = files.file(tests[0]?.file);
    const outcome = outcomeOf(event);
    // Node reports a file as a test of its own when it does not load, or declares no test.
    const isFile = data.nesting === 0 && file !== undefined && files.file(data.name) === file;
    if (isFile && outcome === "failed") yield testIn(file, [OUTSIDE_TESTS], outcome);
    // A suite is no test. It counts only where it failed or was skipped, and no test in it shows that.
    const isShown = outcome === "passed" || (outcome === "failed" && failedWithin.has(path[data.nesting]));
    if (outcome === "failed") tests.slice(0, -1).forEach((outer) => failedWithin.add(outer));
    if (isFile || (data.details?.type === "suite" && isShown)) continue;
    const result = timed(testIn(file, tests.map(({ name }) => name), outcome), data.details?.duration_ms, "ms");
    const { message } = data.details?.error ?? {};
    yield message ? saying(result, message, `${data.file}:${data.line}`) : result;
  }
  if (!finished) throw badReport("is cut short");
}

function outcomeOf({ type, data }: Event): Outcome {
  if (data.todo !== undefined && data.todo !== false) return "skipped";
  if (type === "test:fail") return "failed";
  return data.skip === undefined || data.skip === false ? "passed" : "skipped";
}
