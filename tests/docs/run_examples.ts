// Runs example.ts in each of the given folders, beside its own repository and keys, and prints as JSON what each
// printed. One process serves them all, since loading the library costs more than most examples do.

import { join } from "../../src/host/libraries/os_path.ts";
import { pathToFileURL } from "node:url";

const { log } = console;
const printed: string[][] = [];
for (const folder of Deno.args) {
  const lines: string[] = [];
  console.log = (...values) => lines.push(values.join(" "));
  Deno.chdir(join(folder, "repo"));
  Deno.env.set("ASSAY_HOME", join(folder, "keys"));
  await import(pathToFileURL(join(folder, "example.ts")).href).catch((error) => lines.push(String(error)));
  printed.push(lines);
}
log(JSON.stringify(printed));
