import { listFacts } from "../../facts/commands/list.ts";
import { renderFacts } from "../../render/facts.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  about: "Each distinct claim is listed once, with the result that stands. `assay replay ID` judges one again.",
  example: "assay facts --json",
  async run({ shared }) {
    const facts = await listFacts(shared);
    return { json: { facts }, text: (style) => renderFacts(facts, style) };
  },
});
