// Runners that report success although the code under test ended the run. Other runners leave a report that shows it.

import { listingOf } from "../../gate/checks/mod.ts";
import type { Check } from "../../gate/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { childOf } from "../../host/mod.ts";
import type { Environment } from "../../host/process/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

const SWITCH = "ASSAY_EXIT_GUARD";
/** The time that a test file's process gets to send its last events. */
const FLUSH_MS = 500;

/**
 * Node runs each test file in a process of its own, and takes exit code 0 for a pass. This is loaded there, and takes
 * itself out of the environment, since the programs that a test starts may exit as they like. An exit from an
 * `after` hook is how suites close what they leave open: that is put off until the file's last test has been reported.
 */
const NODE_GUARD = `const { env } = process;
if (env.NODE_TEST_CONTEXT && env.${SWITCH}) {
  env.NODE_OPTIONS = (env.NODE_OPTIONS ?? "").replace(env.${SWITCH}, "").trim();
  if (!env.NODE_OPTIONS) delete env.NODE_OPTIONS;
  delete env.${SWITCH};
  const { exit } = process;
  let isEnding = false;
  process.prependListener("exit", () => isEnding = true);
  const test = require("node:test");
  const { after } = test;
  let isClosing = false;
  let onExitAsked;
  const exitAsked = new Promise((resolve) => onExitAsked = resolve);
  const leave = () => void exitAsked.then(() => setTimeout(() => exit.call(process), ${FLUSH_MS}).unref());
  let watchRoot = require("node:async_hooks").AsyncResource.bind(() => after(leave));
  test.after = (...args) => {
    watchRoot?.();
    watchRoot = undefined;
    after(() => void (isClosing = true));
    return after(...args);
  };
  process.exit = function guarded(...args) {
    const call = new Error("process.exit() ended the tests early. To close what they leave open, use --test-force-exit");
    Error.captureStackTrace(call, guarded);
    const isByNode = /[ (]node:internal\\/test_runner\\//.test(String(call.stack).split("\\n")[1]);
    if (isEnding || isByNode || Number(args[0] ?? process.exitCode)) return exit.apply(process, args);
    if (isClosing) return onExitAsked();
    require("node:fs").writeSync(2, call.stack + "\\n");
    return exit.call(process, 1);
  };
}
`;

/** The variables that make `process.exit(0)` fail a file of Node's test runner. The guard is written to `folder`. */
export async function nodeExitGuard(
  check: Check,
  snapshot: Snapshot,
  env: Environment,
  folder: string,
): Promise<Environment> {
  const manifest = listingOf(snapshot).text(childOf(check.cwd ?? ".", "package.json"));
  const usesNodeTest = check.report === "node-json" || /\s--test(?![\w-])/.test([...check.run, manifest].join(" "));
  if (!check.report || !usesNodeTest) return {};
  const path = join(folder, "exit_guard.cjs");
  await Deno.writeTextFile(path, NODE_GUARD);
  const option = `--require ${JSON.stringify(path)}`;
  return { NODE_OPTIONS: `${option} ${env.NODE_OPTIONS ?? ""}`.trim(), [SWITCH]: option };
}

/** Whether output ends as pytest's does after `pytest.exit()`. Called between two tests, that leaves no other trace. */
export function endsInPytestExit(output: string): boolean {
  return /^!+ _pytest\.outcomes\.Exit: .*\n(.*\n){0,2}\s*$(?![^])/m.test(output);
}
