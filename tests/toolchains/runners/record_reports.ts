// Writes the reports that the default suite reads: deno run -A tests/toolchains/runners/record_reports.ts [RUNNER…]

import { join } from "../../../src/host/libraries/os_path.ts";
import { checkEnvironment } from "../../../src/prove/io/environment.ts";
import { wholeText } from "../../../src/prove/test_reports/reader.ts";
import { runCommand } from "../../../src/prove/io/run_command.ts";
import { RECORDED, RECORDED_ROOT, SAMPLES } from "../../prove/runners_samples.ts";
import { requestFor, sampleRepo } from "./sample_repo.ts";

/** Takes out what tells of the machine, and the stack traces that make up most of a report. */
function tidy(report: string, root: string) {
  return report.replaceAll(root, RECORDED_ROOT)
    .replace(/^ *<property name="(?!basedir").*\n| hostname="[^"]*"/gm, "")
    .replace(/\n\s+at [^\n<\]]*(?=\n|<|\]\])|\\n\s+at (?:[^\\"]|\\u001b)*/g, "")
    .replace(/"backtrace":\[.*?\]/g, '"backtrace":[]');
}

for (const runner of Deno.args.length > 0 ? Deno.args : Object.keys(SAMPLES)) {
  const sample = SAMPLES[runner]!;
  await using repo = await sampleRepo(sample);
  const { check, commands, env } = await requestFor(repo, sample.check);
  const cwd = repo.path(check.cwd ?? ".");
  const inherited = { ...repo.env, RUST_BACKTRACE: "0" };
  const process = {
    argv: commands[0]!,
    cwd,
    env: checkEnvironment(cwd, inherited, check.env, env),
    timeoutMs: 600_000,
  };
  const run = await runCommand(check, process, await Deno.makeTempDir({ dir: repo.scratch }), () => {});
  const folder = join(RECORDED, runner);
  await Deno.remove(folder, { recursive: true }).catch(() => {});
  await Deno.mkdir(folder, { recursive: true });
  for (const [index, report] of run.readReports().map(wholeText).entries()) {
    await Deno.writeTextFile(join(folder, `${index + 1}.txt`), tidy(report, repo.root));
  }
}
