import { brief } from "../../agents/commands/brief.ts";
import { briefNext, DEFAULT_BRIEF_BUDGET, modulesWithin, renderBrief } from "../../render/brief.ts";
import { estimateTokens } from "../../render/tokens.ts";
import { wholeNumber } from "../arguments.ts";
import { command } from "../command.ts";

export default command({
  usage: "[--budget TOKENS]",
  about: "The checks, the change and what it owes, then the modules by importance. The next step is never cut.",
  example: "assay brief --budget 1200",
  flags: { budget: { value: "TOKENS", help: `the most tokens to write (default ${DEFAULT_BRIEF_BUDGET})` } },
  async run({ flags, shared }) {
    const budget = wholeNumber("budget", flags.budget) ?? DEFAULT_BRIEF_BUDGET;
    const content = await brief({ ...shared, modules: modulesWithin(budget) });
    const text = renderBrief(content, budget);
    const json = { text, tokens: estimateTokens(text), budget, next: briefNext(content), ...content };
    return { json, text: () => text };
  },
});
