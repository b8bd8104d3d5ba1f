import { approve } from "../../library/approve.ts";
import { approveText } from "../../render/review.ts";
import { command } from "../command.ts";

export default command({
  usage: "--reason TEXT",
  about: "An approval binds to the diff, line numbers aside: it survives a rebase, and no further edit.",
  example: 'assay approve --reason "the new greeting is intended" --as ada',
  flags: { reason: { value: "TEXT", help: "why the change is right" } },
  async run({ flags: { reason = "" }, shared }) {
    const report = await approve({ ...shared, reason });
    return { json: report, text: (style) => approveText(report, style) };
  },
});
