import { why } from "../../gate/commands/why.ts";
import { whyText } from "../../render/structure.ts";
import { command } from "../command.ts";

export default command({
  usage: "PATH|ID",
  about:
    "Prints a shortest chain from a file, a module or a stale claim to the change, with each edge's kind and line.",
  example: "assay why test/app.render.js",
  arity: [1, 1],
  async run({ args: [target = ""], shared }) {
    const report = await why(target, shared);
    return { json: report, text: (style) => whyText(report, style) };
  },
});
