import { AssayError } from "../error.ts";

/** Whether an error says that there is nothing at a path. */
export function isAbsence(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** A file's content, or undefined if there is none. */
export function readIfPresent(path: string): Uint8Array | undefined {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

/** What is at a path itself, a link not followed. Undefined if there is nothing. */
export function entryAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

/** Stops at a link, which a repository could point at anything that the user may read or write. */
export function refuseLink(path: string): void {
  if (entryAt(path)?.isSymlink) throw new AssayError(`${path} is a link`, "put the file or folder itself there");
}

/** Replaces a file in one step, by way of `temporary`, so that a crash or a full disk leaves the old one whole. */
export async function writeAtomically(
  path: string,
  bytes: Uint8Array,
  temporary = `${path}.${crypto.randomUUID()}`,
): Promise<void> {
  try {
    {
      using file = await Deno.open(temporary, { write: true, createNew: true, mode: entryAt(path)?.mode ?? undefined });
      for (let written = 0; written < bytes.length;) written += await file.write(bytes.subarray(written));
      await file.sync();
    }
    await Deno.rename(temporary, path);
  } catch (error) {
    if (entryAt(temporary)) await Deno.remove(temporary);
    throw error;
  }
}
