import { sha256 } from "../host/libraries/sha256.ts";
import { blake3 } from "../snapshot/mod.ts";
import type { Source } from "./source.ts";

/** A source for bytes that are at hand. */
export function memorySource(path: string, bytes: Uint8Array): Source {
  return {
    input: { type: "file", path, sha256: sha256(bytes).toHex(), blake3: blake3(bytes), size: bytes.length },
    size: bytes.length,
    read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
    chunks: () => [bytes],
  };
}
