import { module } from "../../agents/commands/modules.ts";
import { moduleText } from "../../render/modules.ts";
import { command } from "../command.ts";

export default command({
  usage: "NAME",
  about: "NAME is a module's folder, or any file in it.",
  example: "assay module shop/cart",
  arity: [1, 1],
  async run({ args: [name = ""], shared }) {
    const detail = await module(name, shared);
    return { json: detail, text: (style) => moduleText(detail, style) };
  },
});
