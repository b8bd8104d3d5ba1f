import { claim } from "../../gate/commands/claims.ts";
import { claimText } from "../../render/claims.ts";
import { command } from "../command.ts";

export default command({
  usage: "ID",
  about: "Any unique start of the id will do.",
  example: "assay claim 7c1e90",
  arity: [1, 1],
  async run({ args: [id = ""], shared }) {
    const report = await claim(id, shared);
    return { json: report, text: (style) => claimText(report, style) };
  },
});
