import { clipped, once } from "../../host/mod.ts";
import type { Engines } from "../engine.ts";
import { Inconclusive } from "../kind.ts";
import { failureOf, type Launcher, lifetimeFor } from "./launcher.ts";
import { identify } from "./version.ts";

const Z3 = { title: "Z3", install: "install Z3, with `apt install z3`, `brew install z3` or `pip install z3-solver`" };
const MAX_MEGABYTES = 1024;
const BINDING = /\(define-fun (v\d+) \(\) \(_ BitVec \d+\)\s+#([xb][\da-f]+)\)/g;

/** Solves with Z3. */
export function z3(launcher: Launcher): Engines["solve"] {
  const identity = once(() => identify(launcher, "z3", { ...Z3, argv: ["z3", "--version"] }));
  return async (script, seconds) => {
    const engine = await identity();
    const argv = ["z3", "-in", "-smt2", "-model", `-memory:${MAX_MEGABYTES}`, `-T:${lifetimeFor(seconds)}`];
    const output = await launcher.run({ ...Z3, argv, stdin: `${script}\n(check-sat)\n`, seconds });
    // Z3 goes on after an error in its input, so its answer counts only if no error was printed before it.
    const [answer = ""] = output.stdout.trim().split(/\r?\n/);
    if (output.exitCode === 0 && answer === "unsat") return { engine };
    if (output.exitCode === 0 && answer === "sat") {
      const bindings = output.stdout.matchAll(BINDING).map(([, name, digits]) =>
        [name!, BigInt(`0${digits}`)] as const
      );
      return { engine, model: new Map(bindings) };
    }
    throw new Inconclusive(`Z3 ${answer ? `answered ${clipped(answer, 200)}` : failureOf(output, seconds)}`, engine);
  };
}
