// Wirings as JSON, for a cache. Only commands that advise may start from them.

import { once } from "../host/mod.ts";
import type { FileHash } from "../snapshot/mod.ts";
import type { Resolution, Wiring } from "./wiring.ts";

type Kind = NonNullable<ReturnType<Wiring["files"]["get"]>>["kind"];

/** A wiring without its resolution, which is far larger and is needed only when edges move. */
export interface StoredWiring extends Omit<Wiring, "files" | "links" | "scripts" | "resolution"> {
  readonly files: readonly [path: string, kind: Kind, hash: FileHash][];
  readonly links: readonly [string, string][];
  readonly scripts: readonly [string, readonly string[]][];
}

/** A resolution whose long lists of integers are in Base64. */
export interface StoredResolution extends Omit<Resolution, "traces"> {
  readonly traces: Omit<Resolution["traces"], "ends" | "parts"> & { readonly ends: string; readonly parts: string };
}

/** The JSON form of a wiring. */
export function storedWiring({ files, links, scripts, resolution: _, ...plain }: Wiring): StoredWiring {
  const listed = [...files].map(([path, { kind, hash }]): StoredWiring["files"][number] => [path, kind, hash]);
  return { ...plain, files: listed, links: [...links], scripts: [...scripts] };
}

/** The JSON form of a resolution. */
export function storedResolution({ traces, ...plain }: Resolution): StoredResolution {
  const encoded = ({ buffer, byteLength }: Int32Array): string => new Uint8Array(buffer, 0, byteLength).toBase64();
  return { ...plain, traces: { ...traces, ends: encoded(traces.ends), parts: encoded(traces.parts) } };
}

/** The wiring that was stored. `load` is called only if its resolution is needed. */
export function restoredWiring(stored: StoredWiring, load: () => StoredResolution | undefined): Wiring {
  const files = new Map<string, { kind: Kind; hash: FileHash }>();
  for (const file of stored.files) files.set(file[0], { kind: file[1], hash: file[2] });
  const decoded = (text: string): Int32Array => new Int32Array(Uint8Array.fromBase64(text).buffer);
  const resolution = once((): Resolution | undefined => {
    const found = load();
    return found &&
      { ...found, traces: { ...found.traces, ends: decoded(found.traces.ends), parts: decoded(found.traces.parts) } };
  });
  return { ...stored, files, links: new Map(stored.links), scripts: new Map(stored.scripts), resolution };
}
