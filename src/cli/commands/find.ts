import { find } from "../../agents/commands/find.ts";
import { matchesText } from "../../render/modules.ts";
import { command } from "../command.ts";

export default command({
  usage: "WORD",
  about: "Case, `_` and `-` do not count, so parse_url also finds parseUrl and parse-url.ts.",
  example: "assay find total",
  arity: [1, 1],
  async run({ args: [word = ""], shared }) {
    const report = await find(word, shared);
    return { json: report, text: (style) => matchesText(word, report.matches, style) };
  },
});
