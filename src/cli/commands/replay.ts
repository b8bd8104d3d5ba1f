import { replay } from "../../facts/commands/replay.ts";
import { renderFactReplay } from "../../render/facts_replay.ts";
import { claimReplayText } from "../../render/runs.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";

export default command({
  usage: "ID|RECEIPT [--allow-code]",
  about: "Exits with 0 only if the outcome is the same. With --as, a claim's replay is signed into the ledger:\n" +
    "that is how a runner witnesses it. A claim's command is run as recorded, so look at `assay claim ID` first.",
  example: "assay replay 7c1e90 --as nightly",
  arity: [1, 1],
  flags: { "allow-code": { help: "let facts run code that they supply or name" } },
  async run({ args: [target = ""], flags, shared, progressStyle }) {
    using progress = showProgress(progressStyle);
    const report = await replay(target, { ...shared, ...progress, allowCode: flags["allow-code"] });
    if (report.of === "claim") {
      return { json: report, text: (style) => claimReplayText(report, style), exitCode: report.agrees ? 0 : 1 };
    }
    const exitCode = report.outcome === "same verdict" ? 0 : 1;
    return { json: report, text: (style) => renderFactReplay(report, style), exitCode };
  },
});
