import type { Engines } from "../engine.ts";
import { Inconclusive } from "../kind.ts";
import { callsIn, linesIn, MEGABYTES, newMarker } from "./calls.ts";
import { failureOf, type Launcher } from "./launcher.ts";
import { pythonCommand } from "./python.ts";
import caller from "./scripts/python_caller.py" with { type: "text" };

const PYTHON = { title: "Python", install: "install Python 3", isUntrusted: true };

/** Calls Python, with bounds on time and memory and no others. */
export function pythonCaller(launcher: Launcher): Engines["call"] {
  return async ({ source, name }, inputs, seconds) => {
    const marker = newMarker();
    const stdin = JSON.stringify({ source, name, inputs, marker, megabytes: MEGABYTES });
    const output = await launcher.run({ ...PYTHON, argv: pythonCommand(caller, seconds), stdin, seconds });
    const [greeting, ...lines] = linesIn(output, marker);
    if (!greeting) throw new Inconclusive(`Python ${failureOf(output, seconds)}`);
    const engine = { name: "python", version: String(greeting.version) };
    return callsIn(lines, { output, engine, inputs: inputs.length, seconds });
  };
}
