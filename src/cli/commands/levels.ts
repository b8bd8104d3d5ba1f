import { levelsText } from "../../render/levels.ts";
import { levels } from "../../setup/commands/levels.ts";
import { wholeNumber } from "../arguments.ts";
import { command } from "../command.ts";

export default command({
  usage: "[--last N]",
  about: "Replays the base's latest commits under the working tree's assay.json. It runs no check.",
  example: "assay levels --last 200",
  flags: { last: { value: "N", help: "how many commits to replay (default: 100)" } },
  async run({ flags: { last }, shared }) {
    const report = await levels({ ...shared, last: wholeNumber("last", last) });
    return { json: report, text: (style) => levelsText(report, style) };
  },
});
