// Looks at folders and files on disk, for coverage.

import { isAbsence } from "../../host/disk/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";
import { AssayError, childOf, decodeText, listed } from "../../host/mod.ts";
import type { SourceState } from "../reads/coverage.ts";

/** The files below a folder, sorted, as paths from it. */
export interface Listing {
  readonly paths: readonly string[];
  /** Why it may lack some. */
  readonly cutShort?: string;
}

const MAX_FILES = 1_000_000;
const PROBED_BYTES = 1024;

/** Lists a folder at any depth, following links. `wanted` is asked about each file and folder. */
export function listFolder(location: string, wanted: (path: string, isFolder: boolean) => boolean): Listing {
  const paths: string[] = [];
  const unlisted: string[] = [];
  const seen = new Set<string>();
  const folders = ["."];
  for (const folder of folders) {
    if (paths.length > MAX_FILES) return { paths: paths.sort(), cutShort: "there are over a million files" };
    try {
      const real = Deno.realPathSync(join(location, folder));
      if (seen.has(real)) continue;
      seen.add(real);
      for (const { name, isDirectory, isSymlink } of Deno.readDirSync(real)) {
        const path = childOf(folder, name);
        const isFolder = isDirectory || (isSymlink && isFolderAt(join(real, name)));
        if (wanted(path, isFolder)) (isFolder ? folders : paths).push(path);
      }
    } catch (error) {
      if (folder === "." && error instanceof Deno.errors.NotCapable) throw error;
      if (!isAbsence(error)) unlisted.push(folder);
    }
  }
  return { paths: paths.sort(), cutShort: unlisted.length > 0 ? `cannot list ${listed(unlisted.sort())}` : undefined };
}

/** Whether there is a folder at a location, or a link to one. */
export function isFolderAt(location: string): boolean {
  try {
    return Deno.statSync(location).isDirectory;
  } catch {
    return false;
  }
}

/** What keeps a file from being a source. Undefined if it opens and has content. */
export function obstacleAt(location: string): SourceState | undefined {
  try {
    // Opening a pipe would wait for ever.
    if (!Deno.statSync(location).isFile) return "unreadable";
    using file = Deno.openSync(location);
    const start = new Uint8Array(PROBED_BYTES);
    const size = file.readSync(start) ?? 0;
    return size < PROBED_BYTES && decodeText(start.subarray(0, size)).trim() === "" ? "unreadable" : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.NotCapable) {
      return "not_permitted";
    }
    return isAbsence(error) ? "removed" : "unreadable";
  }
}

/** The content of a file that the user named as `name`. */
export function readNamed(location: string, name: string): Uint8Array {
  try {
    if (Deno.statSync(location).isDirectory) throw new AssayError(`${name} is a folder`, "name a file");
    return Deno.readFileSync(location);
  } catch (error) {
    if (isAbsence(error)) throw new AssayError(`There is no file ${name}`, "check the path", { cause: error });
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
    throw new AssayError(`${name} may not be read`, "check its permissions");
  }
}

/** The text of a file that the user named, from a folder. */
export function readNamedText(folder: string, name: string): string {
  return decodeText(readNamed(resolve(folder, name), name));
}
