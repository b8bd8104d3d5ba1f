import { AssayError, messageOf } from "../error.ts";
import { entryAt } from "./files.ts";

const CHUNK_SIZE = 2 ** 18;

/** What is at an absolute path, without following a link there. Undefined if nothing is. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return entryAt(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The lines of one of git's own small files. None if it is not there. */
export function linesAt(path: string): string[] {
  if (!statOf(path)?.isFile) return [];
  return Deno.readTextFileSync(path).split(/\r?\n/).filter(Boolean);
}

/** A file's content, piece by piece. Each piece is good until the next is taken. */
export function* chunksAt(path: string): Generator<Uint8Array> {
  using file = Deno.openSync(path);
  const buffer = new Uint8Array(CHUNK_SIZE);
  for (let size; (size = file.readSync(buffer)) !== null;) yield buffer.subarray(0, size);
}

/** What to throw when reading a path fails. A permission that Deno lacks is left for the command line to explain. */
export function unreadable(path: string, error: unknown): unknown {
  if (error instanceof Deno.errors.NotCapable || error instanceof AssayError) return error;
  return new AssayError(
    `Cannot read ${path}: ${messageOf(error).replace(/ \(os error.*/s, "")}`,
    "make it readable, or have git ignore it",
    { cause: error },
  );
}
