import { blast } from "../../agents/commands/structure.ts";
import { blastText } from "../../render/structure.ts";
import { command } from "../command.ts";

export default command({
  usage: "[PATH…]",
  about: "With no path, this is the real change. With some, it supposes that those files or folders changed.",
  example: "assay blast lib/view.js",
  arity: [0, Infinity],
  async run({ args, shared }) {
    const report = await blast(args, shared);
    return { json: report, text: (style) => blastText(report, style) };
  },
});
