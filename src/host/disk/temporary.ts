import { AssayError, messageOf } from "../error.ts";
import { join } from "../libraries/os_path.ts";
import { discardFolder } from "./remove.ts";

/** What to tell someone whose temporary folder cannot be written. */
export const NO_ROOM_HINT = "see that the temporary folder has room, or set TMPDIR to another";

/** With less room than this, a runner cannot be expected to write its report. */
const LEAST_ROOM = 2 ** 20;

/** Makes a temporary folder, and gives its real path. */
export async function makeTemporaryFolder(prefix: string): Promise<string> {
  return Deno.realPath(await Deno.makeTempDir({ prefix }));
}

/** Throws if the temporary folder is full or cannot be written. A check that fails then says nothing about the code. */
export async function requireTemporaryRoom(): Promise<void> {
  try {
    const folder = await makeTemporaryFolder("assay-room-");
    await Deno.writeFile(join(folder, "probe"), new Uint8Array(LEAST_ROOM)).finally(() => discardFolder(folder));
  } catch (cause) {
    if (cause instanceof Deno.errors.NotCapable) throw cause;
    throw new AssayError(`Cannot write to the temporary folder: ${messageOf(cause)}`, NO_ROOM_HINT, { cause });
  }
}
