import type { Engines } from "../engine.ts";
import { cCaller } from "./call_c.ts";
import { denoCaller } from "./call_deno.ts";
import { pythonCaller } from "./call_python.ts";
import { capstone } from "./capstone.ts";
import type { Launcher } from "./launcher.ts";
import { unicorn } from "./unicorn.ts";
import { z3 } from "./z3.ts";

/** The engines of the built-in kinds. None is started, or looked for, until a claim needs it. */
export function enginesOn(launcher: Launcher): Engines {
  const deno = denoCaller(launcher);
  const callers = { typescript: deno, javascript: deno, python: pythonCaller(launcher), c: cCaller(launcher) };
  return {
    disassemble: capstone(launcher),
    solve: z3(launcher),
    emulate: unicorn(launcher),
    call: (subject, inputs, seconds) => callers[subject.language](subject, inputs, seconds),
  };
}
