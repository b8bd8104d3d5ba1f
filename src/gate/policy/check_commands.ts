import type { CheckCommands } from "../../graph/mod.ts";
import { foldersAbove, relativePath } from "../../host/mod.ts";
import type { Check } from "./check.ts";

/** All that a check may run, for the graph to follow. */
export function commandsOfCheck({ cwd = ".", env, run, prepare }: Check): CheckCommands {
  // With no `prepare`, the `pretest` scripts of the package and of its workspace may run.
  const hooks = [cwd, ...foldersAbove(cwd)].map((at) => ["npm", "--prefix", relativePath(cwd, at), "run", "pretest"]);
  return { cwd, commands: [...prepare ?? hooks, run], pythonPath: env?.PYTHONPATH?.split(/[:;]/) ?? [] };
}
