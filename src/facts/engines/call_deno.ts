import { once } from "../../host/mod.ts";
import type { Engines } from "../engine.ts";
import { callsIn, linesIn, MEGABYTES, newMarker } from "./calls.ts";
import { type Launcher, lifetimeFor, mayRun } from "./launcher.ts";
import caller from "./scripts/deno_caller.js" with { type: "text" };
import supervisor from "./scripts/deno_supervisor.js" with { type: "text" };
import { identify } from "./version.ts";

const DENO = { title: "a second Deno", install: "install Deno, and put it on PATH" };
const SEALED = ["--no-config", "--no-lock", "--no-remote", "--no-npm", "--no-prompt", "--no-code-cache", "--quiet"];

/** Calls TypeScript and JavaScript in a Deno that has no permissions. */
export function denoCaller(launcher: Launcher): Engines["call"] {
  // In a compiled program, the running executable is not Deno.
  const program = once(() => !Deno.build.standalone && mayRun(Deno.execPath()) ? Deno.execPath() : "deno");
  const identity = once(() => identify(launcher, "deno", { ...DENO, argv: [program(), "--version"] }));
  return async ({ source, modules, language, name }, inputs, seconds) => {
    const engine = await identity();
    const marker = newMarker();
    const request = {
      source,
      modules,
      language,
      name,
      inputs,
      marker,
      caller,
      megabytes: MEGABYTES,
      seconds: lifetimeFor(seconds),
    };
    const stdin = `const request = JSON.parse(${JSON.stringify(JSON.stringify(request))});\n${supervisor}`;
    const output = await launcher.run({ ...DENO, argv: [program(), "run", ...SEALED, "-"], stdin, seconds });
    return callsIn(linesIn(output, marker), { output, engine, inputs: inputs.length, seconds });
  };
}
