import { levelsStepLine, levelsText } from "../../render/levels.ts";
import { levels } from "../../setup/commands/levels.ts";
import { wholeNumber } from "../arguments.ts";
import { command } from "../command.ts";
import { statusLine } from "../status_line.ts";

export default command({
  usage: "[--last N] [--fixes]",
  about: "Replays the base's latest commits under the working tree's assay.json, or what init would write. " +
    "It runs no check.",
  example: "assay levels --last 300 --fixes",
  flags: {
    last: { value: "N", help: "how many commits to replay (default: 100)" },
    fixes: { help: "compare policies on the commits whose lines a later fix rewrote" },
  },
  async run({ flags: { last, fixes }, shared, progressStyle }) {
    using status = statusLine(Deno.stderr);
    const report = await levels({
      ...shared,
      last: wholeNumber("last", last),
      fixes,
      onProgress: (step) => status.show(levelsStepLine(step, progressStyle)),
    });
    return { json: report, text: (style) => levelsText(report, style) };
  },
});
