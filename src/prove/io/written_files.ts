// Finds and reads the files that a run wrote.

import { chunksAt } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { type AssayError, childOf, encodingOf, globMatcher, messageOf } from "../../host/mod.ts";
import { targetAt } from "../../host/process/mod.ts";
import { badReport } from "../test_reports/reader.ts";

/** The most that is read of one command's reports. */
export const MAX_REPORT_BYTES = 256 * 2 ** 20;

/** The error for a report that is larger than that. */
export function tooLarge(): AssayError {
  return badReport(`is larger than ${MAX_REPORT_BYTES / 2 ** 20} MiB`, "have the runner leave out tests' output");
}

/** The file at a path, or the files in it if it is a folder: those that `preferred` matches, if there are any. */
export function filesAt(path: string, preferred: RegExp): string[] {
  if (targetAt(path)?.isFile) return [path];
  const all = [...filesBelow(path, ".")].map((file) => join(path, file));
  const chosen = all.filter((file) => preferred.test(file));
  return (chosen.length > 0 ? chosen : all).sort();
}

/** Notes which files match some globs now. The result lists those that were made or written since. */
export function watchFiles(cwd: string, globs: readonly string[]): () => string[] {
  const before = stampsOf(cwd, globs);
  return () => [...stampsOf(cwd, globs)].flatMap(([path, stamp]) => before.get(path) === stamp ? [] : path).sort();
}

/** The text of each file, in pieces that are read when they are asked for. */
export function readPieces(paths: readonly string[]): Iterable<string>[] {
  if (paths.reduce((size, path) => size + (targetAt(path)?.size ?? 0), 0) > MAX_REPORT_BYTES) throw tooLarge();
  return paths.map(piecesOf);
}

function* piecesOf(path: string): Generator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for (const chunk of chunksAt(path)) {
      yield (decoder ??= new TextDecoder(encodingOf(chunk))).decode(chunk, { stream: true });
    }
  } catch (error) {
    throw badReport(`cannot be read: ${messageOf(error)}`);
  }
  if (decoder) yield decoder.decode();
}

function stampsOf(cwd: string, globs: readonly string[]): Map<string, string> {
  const matches = globMatcher(globs);
  const stamps = new Map<string, string>();
  for (const start of new Set(globs.filter((glob) => !glob.startsWith("!")).map(fixedFolderOf))) {
    for (const file of filesBelow(cwd, start)) {
      const info = matches(file) && targetAt(join(cwd, file));
      if (info) stamps.set(join(cwd, file), `${info.mtime?.getTime()} ${info.ino} ${info.size}`);
    }
  }
  return stamps;
}

/** The folder below which all of a glob's matches lie. */
function fixedFolderOf(glob: string): string {
  const fixed = glob.replace(/^\.\/|[*?[{].*/gs, "");
  return fixed.slice(0, Math.max(0, fixed.lastIndexOf("/"))) || ".";
}

function* filesBelow(root: string, folder: string): Generator<string> {
  for (const { name, isFile, isDirectory } of entriesOf(join(root, folder))) {
    if (isFile) yield childOf(folder, name);
    else if (isDirectory && name !== ".git" && name !== "node_modules") yield* filesBelow(root, childOf(folder, name));
  }
}

function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return [];
  }
}
