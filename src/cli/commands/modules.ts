import { modules } from "../../agents/commands/modules.ts";
import { modulesText } from "../../render/modules.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  about: "Source comes before tests and examples. Then a module counts by its users, its size and its recent commits.",
  example: "assay modules --json",
  async run({ shared }) {
    const report = await modules(shared);
    return { json: report, text: (style) => modulesText(report.modules, style) };
  },
});
