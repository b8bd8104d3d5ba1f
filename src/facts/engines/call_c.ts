import { discardFolder } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { clipped, once } from "../../host/mod.ts";
import type { Engines } from "../engine.ts";
import { Inconclusive, NotGranted } from "../kind.ts";
import { cProgram } from "./c_program.ts";
import { callsIn, linesIn, MEGABYTES, newMarker } from "./calls.ts";
import { failureOf, type Launcher, lifetimeFor } from "./launcher.ts";
import { identify } from "./version.ts";

const CC = { title: "a C compiler", install: "install gcc or clang, as `cc`", isUntrusted: true };
const COMPILER_MEGABYTES = 2048;
const COMPILER_SECONDS = 60;
const FLAGS = ["-O0", "-fwrapv", "-Werror=int-conversion", "-Werror=incompatible-pointer-types"];

/** Compiles C and calls it, with bounds on time and memory and no others. */
export function cCaller(launcher: Launcher): Engines["call"] {
  const identity = once(() => identify(launcher, "cc", { ...CC, argv: ["cc", "--version"] }));
  return async (subject, inputs, seconds) => {
    const engine = await identity();
    if (Deno.permissions.querySync({ name: "write" }).state !== "granted") {
      throw new NotGranted("a temporary folder to compile in", "--allow-write");
    }
    const marker = newMarker();
    const folder = await Deno.makeTempDir({ prefix: "assay-c-" });
    try {
      const [source, program] = [join(folder, "main.c"), join(folder, "main")];
      await Deno.writeTextFile(source, cProgram(subject, inputs, marker, engine));
      const argv = bounded(COMPILER_MEGABYTES, COMPILER_SECONDS, ["cc", ...FLAGS, "-o", program, source, "-lm"]);
      const built = await launcher.run({ ...CC, argv, seconds: COMPILER_SECONDS });
      if (built.exitCode !== 0) {
        const error = /^.*(error:|undefined reference).*$/m.exec(built.stderr)?.[0].replaceAll(folder, ".");
        throw new Inconclusive(
          `does not compile: ${clipped(error ?? failureOf(built, COMPILER_SECONDS), 300)}`,
          engine,
        );
      }
      const output = await launcher.run({ ...CC, argv: bounded(MEGABYTES, seconds, [program]), seconds });
      return callsIn(linesIn(output, marker), { output, engine, inputs: inputs.length, seconds });
    } finally {
      await discardFolder(folder);
    }
  };
}

/** Deno cannot limit a child's memory, and a shell can. Where that fails, nothing runs. */
function bounded(megabytes: number, seconds: number, argv: readonly string[]): string[] {
  const limits = `ulimit -c 0 && ulimit -v ${megabytes * 1024} && ulimit -t ${lifetimeFor(seconds)}`;
  return ["sh", "-c", `${limits} && exec "$0" "$@"`, ...argv];
}
