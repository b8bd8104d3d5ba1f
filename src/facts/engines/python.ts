import { IS_WINDOWS } from "../../host/process/mod.ts";
import { lifetimeFor } from "./launcher.ts";

const PYTHON = IS_WINDOWS ? "python" : "python3";

/** The command that runs a script. Nothing in the current folder can stand in for a module that it imports. */
export function pythonCommand(script: string, seconds: number): string[] {
  const preamble = [
    "import sys; sys.path[:] = filter(None, sys.path)",
    `import faulthandler; faulthandler.dump_traceback_later(${lifetimeFor(seconds)}, exit=True)`,
  ];
  return [PYTHON, "-c", [...preamble, script].join("\n")];
}
