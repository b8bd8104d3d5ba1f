import { prove } from "../../library/prove.ts";
import { proveText } from "../../render/runs.ts";
import { parseShard } from "../arguments.ts";
import { command } from "../command.ts";
import { EARLIER_WORK_FLAGS, earlierWorkOf } from "../earlier_work.ts";
import { showProgress } from "../progress.ts";
import { forReader } from "../reader.ts";

export default command({
  usage: "[--all] [--shard I/N] [--baseline DIR] [--earlier DIR] [--out DIR]",
  about:
    "Runs each check that is owed and has no fresh pass, on the affected tests only, and goes on past a failure.\n" +
    "Without a terminal it prints what failed and the result, and not the log of the checks.",
  example: "assay prove --as agent",
  flags: {
    all: { help: "run everything, and name any failure that selection would have missed" },
    shard: { value: "I/N", help: "run the Ith of N parts of the work" },
    ...EARLIER_WORK_FLAGS,
    out: { value: "DIR", help: "sign as a one-off runner, and write the entries and its public key to DIR" },
  },
  async run(call) {
    const { flags: { all, shard, out }, shared, progressStyle, path } = call;
    using progress = showProgress(progressStyle);
    // A pipe is most often an agent, which pays for each line. A runner's log is for people to look up.
    const shown = Deno.stderr.isTerminal() || out !== undefined ? progress : { signal: progress.signal };
    const work = { all, shard: parseShard(shard), ...earlierWorkOf(call) };
    const proved = await prove({ ...shared, ...shown, ...work, out: out && path(out) });
    // With no name a doer signs if one can, at a terminal too.
    const report = { ...proved, gate: await forReader(proved.gate, shared, true) };
    return { json: report, text: (style) => proveText(report, style), exitCode: report.passed ? 0 : 1 };
  },
});
