import { index } from "../../agents/commands/structure.ts";
import { indexText } from "../../render/structure.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  example: "assay index --json",
  async run({ shared }) {
    const report = await index(shared);
    return { json: report, text: (style) => indexText(report, style) };
  },
});
