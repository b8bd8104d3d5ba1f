import * as v from "../../host/libraries/valibot.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, jsonLines, saying, testIn, timed } from "./reader.ts";
import { best, crateName, rustTargets, rustTracer } from "./rust_targets.ts";

const EVENT = v.object({
  type: v.string(),
  event: v.string(),
  name: v.optional(v.string(), ""),
  exec_time: v.optional(v.unknown()),
  stdout: v.optional(v.unknown()),
});

/** A test's full name is package::target$path, with #N after it if it took N tries. */
const NAME = /^(?:(.*?)::(.*?)\$)?(.*?)(#\d+)?$/s;

/** Reads the `libtest-json` messages of cargo-nextest. */
export function* readNextestJson(text: string, files: FileFinder): Generator<TestResult> {
  const events = [...jsonLines("nextest's libtest-json", EVENT, text, "event")];
  const unfinished = new Set<string>();
  const targets = Map.groupBy(rustTargets(files), ({ packageName, name }) => keyOf(packageName, name));
  const trace = rustTracer(files);
  for (const { event, name, exec_time, stdout } of events.filter(({ type }) => type === "test")) {
    const [, packageName = "", targetName = "", test = "", tries] = NAME.exec(name) ?? [];
    const key = keyOf(packageName, targetName);
    if (event === "started") {
      unfinished.add(`${key} ${test}`);
      continue;
    }
    unfinished.delete(`${key} ${test}`);
    // A library and a program can have one name.
    const traces = best((targets.get(key) ?? []).map((target) => trace(target, test)), ({ declared }) => declared);
    const file = traces.length === 1 ? traces[0]?.file : undefined;
    const result = testIn(file, [file ? "" : key, test], outcomeOf(event, tries !== undefined));
    yield saying(timed(result, exec_time, "s"), stdout);
  }
  if (unfinished.size > 0 || events.at(-1)?.type !== "suite") throw badReport("is cut short");
}

function keyOf(packageName: string, targetName: string): string {
  return `${packageName}::${crateName(targetName)}`;
}

function outcomeOf(event: string, retried: boolean): Outcome {
  if (event === "ok") return retried ? "flaky" : "passed";
  return event === "ignored" ? "skipped" : "failed";
}
