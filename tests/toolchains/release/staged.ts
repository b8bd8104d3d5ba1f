import { STAGED } from "../../../release/stage.ts";
import { filesUnder } from "../../../release/workspace.ts";
import { entryAt } from "../../../src/host/disk/mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";

/** The files of the package, as they would be in a folder. `deno task test:release` stages it once for all tests. */
export function stagedFiles(folder: string) {
  assert.ok(entryAt(STAGED), "there is no dist/: run `deno task release`");
  return Object.fromEntries(
    filesUnder(STAGED, ".").map((path) => [join(folder, path), Deno.readFileSync(join(STAGED, path))]),
  );
}
