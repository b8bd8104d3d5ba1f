import { respond, type RespondOptions } from "../../gate/commands/respond.ts";
import { respondText } from "../../render/review.ts";
import { command } from "../command.ts";

export default command({
  usage: "ID accept-finding|contest --reason TEXT",
  about:
    "Accepting a finding withdraws the claim. A contest names the harm that following it would do. The third counter escalates.",
  example: 'assay respond 7c1e90 contest --reason "rejecting empty names would break guest orders"',
  arity: [2, 2],
  flags: { reason: { value: "TEXT", help: "your answer" } },
  async run({ args: [id = "", response], flags: { reason }, shared }) {
    const report = await respond({ ...shared, id, response: response as RespondOptions["response"], reason });
    return { json: report, text: (style) => respondText(report, style) };
  },
});
