import { obligation } from "../../agents/commands/structure.ts";
import { obligationText } from "../../render/structure.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  example: "assay obligation --base origin/main",
  async run({ shared }) {
    const report = await obligation(shared);
    return { json: report, text: (style) => obligationText(report, style) };
  },
});
