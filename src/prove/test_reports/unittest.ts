import * as v from "../../host/libraries/valibot.ts";
import type { FileFinder } from "./file_finder.ts";
import { jsonReport, OUTSIDE_TESTS, type Reported, saying, testIn, timed } from "./reader.ts";

const REPORT = v.array(v.object({
  file: v.nullish(v.string()),
  /** Stands in for the file where a module did not load. */
  module: v.optional(v.string()),
  titles: v.array(v.string()),
  outcome: v.picklist(["passed", "skipped", "failed"]),
  seconds: v.optional(v.unknown()),
  said: v.optional(v.unknown()),
  trace: v.optional(v.unknown()),
}));

/** Reads what Assay's hook in unittest's runner wrote. */
export function* readUnittest(text: string, files: FileFinder): Generator<Reported> {
  for (const { module, outcome, seconds, said, trace, ...test } of jsonReport("a list of tests", REPORT, text)) {
    const file = files.file(module === undefined ? test.file : `${module.replaceAll(".", "/")}.py`);
    const titles = module === undefined ? test.titles : [file ? "" : module, OUTSIDE_TESTS];
    yield saying(timed(testIn(file, titles, outcome), seconds, "s"), said, trace);
  }
}
