import { verify } from "../../gate/commands/verify.ts";
import { verifyText } from "../../render/claims.ts";
import { command } from "../command.ts";
import { TRUST_FLAG, trustedKeys } from "../trust.ts";

export default command({
  usage: "[--strict] [--trust KEY|PATH]",
  example: "assay verify --strict",
  flags: { strict: { help: "also fail on a stale claim that no fresh one has replaced" }, trust: TRUST_FLAG },
  async run(call) {
    const report = await verify({
      ...call.shared,
      strict: call.flags.strict,
      trust: trustedKeys(call.flags.trust, call),
    });
    return { json: report, text: (style) => verifyText(report, style), exitCode: report.verdict === "pass" ? 0 : 1 };
  },
});
