import { handoff } from "../../facts/commands/handoff.ts";
import { AssayError } from "../../host/mod.ts";
import { DEFAULT_HANDOFF_BUDGET, renderHandoff } from "../../render/handoff.ts";
import { estimateTokens } from "../../render/tokens.ts";
import { command } from "../command.ts";

const LEAST_BUDGET = 20;

export default command({
  usage: "[--budget TOKENS]",
  about: "It is built from the ledger alone: facts, constraints, what to check again, and unverified notes.",
  example: "assay handoff --budget 800 > handoff.md",
  flags: { budget: { value: "TOKENS", help: `the most tokens to write (default ${DEFAULT_HANDOFF_BUDGET})` } },
  async run({ flags, shared }) {
    const budget = Number(flags.budget ?? DEFAULT_HANDOFF_BUDGET);
    if (!Number.isInteger(budget) || budget < LEAST_BUDGET) {
      throw new AssayError(`"${flags.budget}" is no budget`, `give a whole number of tokens, at least ${LEAST_BUDGET}`);
    }
    const content = await handoff(shared);
    const text = renderHandoff(content, budget);
    return { json: { text, tokens: estimateTokens(text), budget, ...content }, text: () => text };
  },
});
