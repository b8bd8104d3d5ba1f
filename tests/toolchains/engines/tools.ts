// The programs that `.ci/install-engines` provides.

import { delimiter, join } from "../../../src/host/libraries/os_path.ts";
import { checkFacts, type CheckFactsOptions } from "../../../mod.ts";
import { assertVerdicts, type Expectation } from "../../binaries/support.ts";
import { assert } from "../../support/deps.ts";
import type { TempRepo } from "../../support/temp_repo.ts";

const cache = Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME")!, ".cache");
Deno.env.set("PATH", [join(cache, "assay-engines", "venv", "bin"), Deno.env.get("PATH")].join(delimiter));

/** Runs a command that must succeed, and gives what it printed. Its words hold no spaces. */
export async function tool(folder: TempRepo, command: string, env: Record<string, string> = {}) {
  const { code, stdout, stderr } = await folder.run(command.split(/ +/), { env });
  assert.equal(code, 0, `${command}: ${stderr}`);
  return stdout;
}

/** Checks claims about a file that was built in a folder, and asserts how each is judged. */
export async function expectOf(
  folder: TempRepo,
  file: string,
  expectations: Expectation[],
  options: CheckFactsOptions = {},
) {
  const claims = expectations.map(([claim]) => claim);
  const { results } = await checkFacts(claims, { cwd: folder.root, file, runEngines: true, ...options });
  assertVerdicts(results, expectations);
  return results;
}

/** C that needs no library, and so builds for any system. */
export const FUNCTIONS = `
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif
static const unsigned char SQUARES[] = {0, 1, 4, 9, 16, 25, 36, 49};
static __attribute__((noinline)) unsigned twice(unsigned x) { return 2 * x; }
unsigned counter;
EXPORT unsigned add(unsigned a, unsigned b) { return a + b; }
EXPORT unsigned obscure_add(unsigned a, unsigned b) { return (a ^ b) + twice(a & b); }
EXPORT int least(int a, int b) { return a < b ? a : b; }
EXPORT unsigned square(unsigned x) { return SQUARES[x & 7]; }
EXPORT unsigned nearly(unsigned x) { return x == 0x80000000 ? 0 : x; }
EXPORT unsigned count(unsigned x) { return counter += x; }
EXPORT unsigned spin(volatile unsigned x) { while (x == 1); return x; }
`;

/** Builds FUNCTIONS as a library for a target of clang's. */
export function buildLibrary(folder: TempRepo, target: string, output: string) {
  const flags = target.includes("windows") ? "-Wl,-noentry" : "-fPIC";
  return tool(folder, `clang --target=${target} -O1 -shared -nostdlib -fuse-ld=lld ${flags} -o ${output} functions.c`);
}
