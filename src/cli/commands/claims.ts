import { claims } from "../../gate/commands/claims.ts";
import { claimsText } from "../../render/claims.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  example: "assay claims --json",
  async run({ shared }) {
    const report = await claims(shared);
    return { json: report, text: (style) => claimsText(report, style) };
  },
});
