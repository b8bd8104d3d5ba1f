import type { VerdictKind } from "../../ledger/mod.ts";
import { review } from "../../library/review.ts";
import { reviewText } from "../../render/review.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";
import { forReader } from "../reader.ts";

export default command({
  usage: "ID|pending accept|counter|refute|escalate [--reason TEXT] [--replay] [--override]",
  about:
    "A counter asks the author for an answer, a refutation is final, and an escalation hands the claim to a human.",
  example: 'assay review pending accept --reason "read the diff, tried empty input" --as ada',
  arity: [2, 2],
  flags: {
    reason: { value: "TEXT", help: "what you checked, or found" },
    replay: { help: "run the claim's command again, and accept only if the outcomes agree" },
    override: { help: "accept although the same check also failed on the same code" },
  },
  async run({ args: [id = "", verdict], flags, shared, progressStyle }) {
    using progress = showProgress(progressStyle);
    const done = await review({ ...shared, ...progress, ...flags, id, verdict: verdict as VerdictKind });
    const report = { ...done, gate: await forReader(done.gate, shared) };
    return { json: report, text: (style) => reviewText(report, style), exitCode: report.refused.length > 0 ? 1 : 0 };
  },
});
