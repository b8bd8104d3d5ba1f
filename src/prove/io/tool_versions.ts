import { AssayError } from "../../host/mod.ts";
import { captureProcess, type ProcessRequest } from "../../host/process/mod.ts";
import { programName } from "./not_installed.ts";

// An unknown program might take `--version` for an order to do its work, and one on the JVM is slow to answer.
const ANSWERS_QUICKLY = /^(python[\d.]*|node|deno|bun|go|cargo|ruby|cmake|ctest|ruff|uv)$/;
const RUNS_ON_NODE = /^(npm|npx|pnpm|yarn|mocha|jest|vitest|tsc|eslint)$/;

/** The system, and the version of a command's program if it is a well-known one. */
export async function toolVersions(
  { argv, cwd, env, signal }: Omit<ProcessRequest, "timeoutMs">,
): Promise<Record<string, string>> {
  const system = { system: `${Deno.build.os}-${Deno.build.arch}` };
  const onNode = RUNS_ON_NODE.test(programName(argv));
  const name = onNode ? "node" : programName(argv);
  if (!ANSWERS_QUICKLY.test(name)) return system;
  const question = [onNode ? "node" : argv[0] ?? name, name === "go" ? "version" : "--version"];
  try {
    const answer = await captureProcess({ argv: question, cwd, env, signal, timeoutMs: 10_000, maxBytes: 1024 });
    const version = /\d+\.\d+(\.\d+)?/.exec(answer.stdout)?.[0];
    return answer.exitCode === 0 && version ? { ...system, [name]: version } : system;
  } catch (error) {
    if (error instanceof AssayError) return system;
    throw error;
  }
}
