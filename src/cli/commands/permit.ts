import { entryAt } from "../../host/disk/mod.ts";
import { AssayError } from "../../host/mod.ts";
import { renderCalls, renderPermit } from "../../render/permit.ts";
import { judgedCalls, judgeToolCall } from "../../tasks/commands/permit.ts";
import { permitContract, permitFlags } from "../../tasks/commands/permit_flags.ts";
import { readNamedText } from "../../tasks/io/mod.ts";
import { flagsAmong, parseContract, type Permit } from "../../tasks/mod.ts";
import { command, type Output } from "../command.ts";

export default command({
  usage: ["-- DENO_FLAG…", "--contract FILE|TASK", "--effect EFFECT [--resource WHAT] [--run ID]", "--log [--run ID]"],
  about:
    "Judges against the effect rules in assay.json, and the rule of two. Exits 1 unless the run may go ahead alone.",
  example: "assay permit -- --allow-read=reports --allow-net",
  takesCommand: true,
  flags: {
    contract: { value: "FILE|TASK", help: "print the narrowest flags for a contract, and judge them" },
    effect: { value: "EFFECT", help: "judge one call: read, fetch, write, run, send or destroy" },
    resource: { value: "WHAT", help: "its path, URL or command" },
    worker: { value: "NAME", help: "who does the work" },
    principal: { value: "NAME", help: "on whose behalf" },
    run: { value: "ID", help: "the run that the call belongs to" },
    log: { help: "list the calls that were judged" },
  },
  async run({ rest, flags: { contract, effect, resource, worker, principal, run, log }, shared, path }) {
    if ([rest.length, contract, effect, log].filter(Boolean).length !== 1) {
      throw new AssayError("Cannot tell what to judge", "give one of -- DENO_FLAG…, --contract, --effect and --log");
    }
    if (log) {
      const calls = await judgedCalls(run, shared);
      return { json: { calls }, text: (style) => renderCalls(calls, style) };
    }
    if (effect) return outputOf(await judgeToolCall({ effect, resource, worker, principal, run }, shared));
    if (!contract) return outputOf(await permitFlags(flagsAmong(rest), { ...shared, worker, principal }));
    const isFile = entryAt(path(contract))?.isDirectory === false || /\.jsonc?$/.test(contract);
    const task = isFile ? parseContract(readNamedText(shared.cwd, contract), contract) : contract;
    const permit = await permitContract(task, { ...shared, principal });
    return outputOf(permit, permit.flags);
  },
});

function outputOf(permit: Permit, flags?: readonly string[]): Output {
  return { json: permit, text: (style) => renderPermit(permit, style, flags), exitCode: permit.proceed ? 0 : 1 };
}
