// Imports as grimp finds them. Arguments: the folders of the top-level packages. `python3` must have grimp installed.

import { join } from "../../src/host/libraries/os_path.ts";

/** The imports among some packages' modules. */
export async function edges(checkout: string, packages: string[]): Promise<[from: string, to: string][]> {
  const args = [join(import.meta.dirname!, "python.py"), ...packages];
  const { success, stdout } = await new Deno.Command("python3", { args, cwd: checkout, stderr: "inherit" }).output();
  if (!success) throw new Error("grimp failed");
  return JSON.parse(new TextDecoder().decode(stdout));
}
