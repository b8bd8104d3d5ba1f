import { hook } from "../../agents/commands/hook.ts";
import { eventNamed, HOOK_EVENTS } from "../../agents/hooks/events.ts";
import { decodeText } from "../../host/mod.ts";
import { agentReply, pushText } from "../../render/hook.ts";
import { PLAIN } from "../../render/style.ts";
import { command, type Output } from "../command.ts";
import { explain } from "../failure.ts";
import { printLine } from "../terminal.ts";

/** Any other exit code would let the tool call go ahead unjudged. */
const BLOCKS = 2;

export default command({
  usage: `${HOOK_EVENTS.join("|")} [--principal NAME]`,
  about: "Reads what Claude Code, Codex, Cursor or git sends on standard input, and answers in the same format.\n" +
    "`assay init --agents --hook` sets these up.",
  example: `echo '{"session_id": "1"}' | assay hook stop`,
  arity: [1, 1],
  flags: { principal: { value: "NAME", help: "on whose behalf the agent works, for the effect rules" } },
  async run({ args: [name = ""], flags: { principal }, shared }): Promise<Output> {
    const event = eventNamed(name);
    try {
      const input = Deno.stdin.isTerminal() ? "" : decodeText(await new Response(Deno.stdin.readable).bytes());
      const report = await hook(event, input, {
        ...shared,
        principal,
        cwd: shared.cwd === "." ? undefined : shared.cwd,
      });
      if (report.harness === "git") {
        return { json: report, text: () => pushText(report), exitCode: report.kind === "hold" ? 1 : 0 };
      }
      const reply = agentReply(report.harness, report);
      return { json: reply, text: () => JSON.stringify(reply) };
    } catch (error) {
      if (event !== "pre-tool-use") throw error;
      const failure = explain(error, undefined, ["hook", name]);
      printLine(Deno.stderr, failure.text(PLAIN));
      return { json: { error: failure.message, hint: failure.hint }, text: () => "", exitCode: BLOCKS };
    }
  },
});
