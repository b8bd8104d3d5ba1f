import { giveUp } from "../../agents/commands/give_up.ts";
import { giveUpText } from "../../render/give_up.ts";
import { command } from "../command.ts";
import { forReader } from "../reader.ts";

export default command({
  usage: "--reason TEXT",
  about: "The hooks then let the agent stop. The gate shows the reason, and stays shut until the change is edited\n" +
    "or a person approves it. Whatever evidence was owed is still owed.",
  example: 'assay give-up --reason "the tests need a database that I cannot reach"',
  flags: { reason: { value: "TEXT", help: "what stands in the way, for the person who takes over" } },
  async run({ flags: { reason = "" }, shared }) {
    const given = await giveUp({ ...shared, reason });
    const report = { ...given, gate: await forReader(given.gate, shared, true) };
    return { json: report, text: (style) => giveUpText(report, style) };
  },
});
