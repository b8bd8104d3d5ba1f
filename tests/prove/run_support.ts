import { runCheck, type RunRequest } from "../../src/prove/io/run_check.ts";
import type { Check } from "../../src/gate/policy/check.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import type { TempRepo } from "../support/temp_repo.ts";

/** A made-up token, put together here so that no scanner finds one in this repository. */
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");

/** A command that runs some JavaScript. */
export function script(code: string, ...args: string[]) {
  return [Deno.execPath(), "eval", "-q", "--no-config", code, "--", ...args];
}

/** Observes one command, or several, in a repository. */
export function observeIn(
  repo: TempRepo,
  run: string[] | string[][],
  check: Partial<Check> = {},
  request: Partial<RunRequest> = {},
) {
  const commands = (Array.isArray(run[0]) ? run : [run]) as string[][];
  const whole: Check = { predicate: "tests-pass", run: commands[0]!, ...check };
  return runCheck({ root: repo.root, check: whole, commands, snapshot: snapshotOf({}), ...request });
}
