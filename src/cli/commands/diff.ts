import { graphDiff } from "../../gate/commands/graph_diff.ts";
import { graphDiffText } from "../../render/graph_diff.ts";
import { command } from "../command.ts";

export default command({
  usage: "",
  about: "Compares the working tree with the merge base. Each edge comes with a line that makes it.",
  example: "assay diff --base origin/main",
  async run({ shared }) {
    const diff = await graphDiff(shared);
    return { json: diff, text: (style) => graphDiffText(diff, style) };
  },
});
