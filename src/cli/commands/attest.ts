import type { Scope } from "../../ledger/mod.ts";
import { attest } from "../../prove/commands/attest.ts";
import { attestText } from "../../render/runs.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";

export default command({
  usage: "PREDICATE --subject MODULE [--scope SCOPE] [--supersedes ID] [-- COMMAND…]",
  about: "The claim counts only if the command is the policy's check, which is also what runs if none is given.",
  example: "assay attest tests-pass --subject shop/mail --subject tests/mail -- python3 -m pytest tests/mail",
  arity: [1, 1],
  takesCommand: true,
  flags: {
    subject: { value: "MODULE", repeats: true, help: "what the claim is about" },
    scope: { value: "SCOPE", help: "what it binds to: self, cone, repo or change" },
    supersedes: { value: "ID", help: "your earlier claim that this one replaces" },
  },
  async run({ args: [predicate = ""], rest, flags: { subject, scope, supersedes }, shared, progressStyle }) {
    using progress = showProgress(progressStyle);
    const options = { predicate, subjects: subject, command: rest, scope: scope as Scope | undefined, supersedes };
    const report = await attest({ ...shared, ...progress, ...options });
    return { json: report, text: (style) => attestText(report, style), exitCode: report.result === "passed" ? 0 : 1 };
  },
});
