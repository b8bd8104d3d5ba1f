import { once } from "../../src/host/collections.ts";
import { decodeText } from "../../src/host/text.ts";
import { DENO_RUN, stagedEntry } from "../speed/trial.ts";
import type { Clone } from "./clone.ts";

const entry = once(stagedEntry);

/** Gives a function that runs a command of the staged package in a clone, and returns what it printed. */
export async function assayIn({ root, home }: Clone): Promise<(...args: string[]) => string> {
  const start = [...DENO_RUN, "-A", await entry()];
  return (...args) => {
    const options = { args: [...start, ...args], cwd: root, env: { ASSAY_HOME: home } };
    const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), options).outputSync();
    if (!success) throw new Error(`assay ${args.join(" ")} failed: ${decodeText(stderr)}`);
    return decodeText(stdout);
  };
}
