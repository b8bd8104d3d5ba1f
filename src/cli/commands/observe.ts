import { observe } from "../../prove/commands/observe.ts";
import { observeText, observingLine } from "../../render/observed.ts";
import { parseShard } from "../arguments.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";
import { printLine } from "../terminal.ts";

export default command({
  usage: "[--check] [--shard I/N] [--merge FILE]",
  about: "Runs each test file whose cone changed, alone and in a scratch copy. The files that it opens and that its " +
    "cone lacks go to assay.observed, which is to be committed.",
  example: "assay observe",
  flags: {
    check: { help: "write nothing, and exit 1 if assay.observed is out of date" },
    shard: { value: "I/N", help: "run the Ith of N parts of the tests" },
    merge: { value: "FILE", repeats: true, help: "take over what a shard wrote to its own assay.observed" },
  },
  async run({ flags: { check, shard, merge }, shared, progressStyle, path }) {
    using progress = showProgress(progressStyle);
    const report = await observe({
      ...shared,
      check,
      shard: parseShard(shard),
      merge: merge.map(path),
      signal: progress.signal,
      onTests: (step) => printLine(Deno.stderr, observingLine(step, progressStyle)),
    });
    return { json: report, text: (style) => observeText(report, style), exitCode: report.passed ? 0 : 1 };
  },
});
