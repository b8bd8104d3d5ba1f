import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../../src/graph/build.ts";
import type { GraphSettings } from "../../src/graph/graph.ts";
import { impactOf } from "../../src/graph/impact.ts";
import { type FileEntry, type Snapshot, snapshotOf } from "../../src/snapshot/snapshot.ts";

/** A file's text, or an entry of another kind with its content. */
export type Files = Record<string, string | Uint8Array | { kind: FileEntry["kind"]; content: string }>;

export function link(target: string) {
  return { kind: "link" as const, content: target };
}

export function snapshotWith(files: Files): Snapshot {
  const special = (file: Files[string]) => typeof file === "object" && "kind" in file ? file : undefined;
  const contents = Object.entries(files).map(([path, file]) => [path, special(file)?.content ?? file]);
  const plain = snapshotOf(Object.fromEntries(contents));
  const entries = [...plain.files].map(([path, { hash }]) =>
    [path, { hash, kind: special(files[path]!)?.kind ?? "file" }] as const
  );
  return { files: new Map(entries), read: plain.read };
}

export function graphOf(files: Files, settings: Partial<GraphSettings> = {}) {
  return buildGraph(snapshotWith(files), { ...DEFAULT_GRAPH_SETTINGS, ...settings });
}

/** Both graphs of a change and its impact. In `edits`, null removes a file. */
export function change(
  files: Files,
  edits: Record<string, Files[string] | null>,
  settings: Partial<GraphSettings> = {},
) {
  const edited = Object.fromEntries(
    Object.entries({ ...files, ...edits }).filter(([, file]) => file !== null),
  ) as Files;
  const options = { scans: new Map() };
  const build = (files: Files) => buildGraph(snapshotWith(files), { ...DEFAULT_GRAPH_SETTINGS, ...settings }, options);
  const [before, after] = [build(files), build(edited)];
  return { before, after, ...impactOf(before, after) };
}
