import { gate } from "../../library/gate.ts";
import { command } from "../command.ts";
import { forReader } from "../reader.ts";
import { TRUST_FLAG, trustedKeys } from "../trust.ts";
import { formatOf, reviewsOf, VERDICT_FLAGS, verdictOutput } from "../verdict.ts";

export default command({
  usage: "[--reviews FILE --author LOGIN] [--trust KEY|PATH] [--format FORMAT] [--advisory]",
  about:
    "Passes only if fresh, signed, accepted evidence covers all that the change owes. It runs nothing, and writes nothing.",
  example: "assay gate --base origin/main",
  flags: { ...VERDICT_FLAGS, trust: TRUST_FLAG },
  async run(call) {
    const format = formatOf(call);
    const options = { ...call.shared, ...reviewsOf(call), trust: trustedKeys(call.flags.trust, call) };
    const decide = format === "github"
      ? (await import("../../forge/commands/gate_pull_request.ts")).gatePullRequest
      : gate;
    const report = await decide(options);
    return verdictOutput(
      format === "text" ? await forReader(report, call.shared) : report,
      format,
      call.flags.advisory,
    );
  },
});
