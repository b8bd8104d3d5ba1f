import { AssayError, counted } from "../../host/mod.ts";
import { baseline } from "../../prove/commands/baseline.ts";
import { runLines } from "../../render/runs.ts";
import { paragraphs } from "../../render/style.ts";
import { command } from "../command.ts";
import { isInCi } from "../earlier_work.ts";
import { showProgress } from "../progress.ts";

export default command({
  usage: "--out DIR",
  about:
    "Runs every check on the commit that is checked out, for `ci --baseline`. It exits with 0 even if checks fail.",
  example: "assay baseline --out /tmp/baseline",
  flags: { out: { value: "DIR", help: "the folder to write the baseline to" } },
  async run({ flags: { out }, shared: { cwd }, progressStyle, path }) {
    if (!out) throw new AssayError("A baseline needs a folder", "add --out DIR");
    using progress = showProgress(progressStyle);
    const report = await baseline({ cwd, ...progress, out: path(out), inPlace: isInCi() });
    const head = `Baseline of ${report.commit.slice(0, 10)}: ${counted(report.runs.length, "run")}`;
    return { json: report, text: (style) => paragraphs(style.bold(head), runLines(report.runs, style)) };
  },
});
