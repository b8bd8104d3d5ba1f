import { ci } from "../../forge/commands/ci.ts";
import { AssayError } from "../../host/mod.ts";
import { asLogText, defused } from "../../render/annotations.ts";
import { runLines } from "../../render/runs.ts";
import { command } from "../command.ts";
import { EARLIER_WORK_FLAGS, earlierWorkOf, isInCi } from "../earlier_work.ts";
import { showProgressInLog } from "../github_log.ts";
import { showProgress } from "../progress.ts";
import { forReader } from "../reader.ts";
import { formatOf, reviewsOf, VERDICT_FLAGS, verdictOutput } from "../verdict.ts";

export default command({
  usage: "[--reviews FILE --author LOGIN] [--baseline DIR] [--earlier DIR] [--out DIR] [--format FORMAT] [--advisory]",
  about: "Needs no key and no committed ledger. Checks run in a scratch copy, or in the checkout if CI is set.",
  example: "assay ci --base origin/main --reviews /tmp/reviews.json --author octocat",
  flags: {
    ...VERDICT_FLAGS,
    ...EARLIER_WORK_FLAGS,
    out: { value: "DIR", help: "keep the entries and the runner's public key in DIR" },
  },
  async run(call) {
    const { flags: { out, advisory }, shared, progressStyle, path } = call;
    const format = formatOf(call);
    const isWatched = format === "github" || Deno.env.get("GITHUB_ACTIONS") === "true";
    using progress = isWatched ? showProgressInLog(progressStyle) : showProgress(progressStyle);
    const options = {
      ...shared,
      ...progress,
      ...reviewsOf(call),
      ...earlierWorkOf(call),
      out: out && path(out),
      inPlace: isInCi(),
    };
    const report = await ci(options).catch((error) => {
      // A message may quote a file's name, or a key of the change's policy.
      const isQuoted = isWatched && error instanceof AssayError;
      throw isQuoted ? Object.assign(error, { message: defused(error.message), hint: defused(error.hint) }) : error;
    });
    const told = format === "text" ? await forReader(report, shared, false) : report;
    const output = await verdictOutput(told, format, advisory, (style) => runLines(report.runs, style));
    return isWatched && format === "text" ? { ...output, text: (style) => asLogText(output.text(style)) } : output;
  },
});
