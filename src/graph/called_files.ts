import { decodeText } from "../host/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";
import { callsOf } from "./calls.ts";
import { FileIndex } from "./file_index.ts";
import type { CheckCommands } from "./graph.ts";

/** The project's own files that some checks run, such as scripts and Makefiles, or that would stand in for a runner. */
export function calledFiles(snapshot: Snapshot, checks: readonly CheckCommands[]): Set<string> {
  const index = new FileIndex(snapshot);
  const textOf = (path: string): string | undefined => {
    const bytes = snapshot.files.has(path) ? snapshot.read(path) : undefined;
    return bytes && decodeText(bytes);
  };
  const calls = checks.map((check) => callsOf(check, index, textOf));
  return new Set(calls.flatMap(({ files, shadows }) => [...files, ...shadows]));
}
