// Runs the benchmarks on a folder of checkouts, or on a generated repository. Usage: deno task bench [FOLDER]

import { entryAt } from "../src/host/disk/files.ts";
import { join, resolve } from "../src/host/libraries/os_path.ts";
import { usage } from "./checkout.ts";
import { monorepo } from "./speed/generated.ts";
import { stagedEntry, Trial } from "./speed/trial.ts";

const GENERATED_FILES = 3000;

function checkoutsIn(folder: string): string[] {
  const names = entryAt(folder)?.isDirectory ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
  const found = names.sort().map((name) => resolve(folder, name)).filter((path) => entryAt(join(path, ".git")));
  return found.length > 0 ? found : usage("bench/all.ts [FOLDER], where FOLDER holds git checkouts");
}

using held = new DisposableStack();
const entry = await stagedEntry();
const checkouts = Deno.args[0] === undefined
  ? [held.use(new Trial(entry)).commitFiles(monorepo(GENERATED_FILES)).root]
  : checkoutsIn(Deno.args[0]);

const PROGRAMS: Readonly<Record<string, readonly string[]>> = {
  hashing: [],
  commands: checkouts,
  long_ledger: checkouts.slice(-1),
  scale: [],
  ...Deno.build.os === "linux" && { large_report: [] },
  brief: checkouts,
  loop: [],
  paper: checkouts,
};

for (const [name, args] of Object.entries(PROGRAMS)) {
  console.log(`# bench/${name}.ts\n`);
  const program = join(import.meta.dirname!, `${name}.ts`);
  const options = { args: ["run", "--quiet", "-A", program, ...args], env: { ASSAY_BENCH_ENTRY: entry } };
  if (!(await new Deno.Command(Deno.execPath(), options).spawn().status).success) Deno.exitCode = 1;
}
