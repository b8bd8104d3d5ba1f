import { hash_each } from "./assay.wasm";
import { digest, digestInput, DigestStream } from "./digest.ts";
import type { FileHash, Hash } from "./hash.ts";
import { HASH_LENGTH, PIECE_SIZE, textAt, WasmInput } from "./wasm_input.ts";

const MAX_BATCH = 1024;

/** The BLAKE3 hash of some bytes, in hex. */
export function blake3(bytes: Uint8Array): string {
  return digest("blake3", bytes);
}

/** The hash of a file with this content: what `b3sum` prints. */
export function hashFile(content: Uint8Array): FileHash {
  return blake3(content) as FileHash;
}

/** The hashes of many files, in order. Small ones cross into WebAssembly together. */
export function hashFiles(contents: readonly Uint8Array[]): FileHash[] {
  const hashes: FileHash[] = [];
  while (hashes.length < contents.length) hashes.push(...hashNextFiles(contents, hashes.length));
  return hashes;
}

/** Hashes as many files as fit into one piece, and at least one. */
function hashNextFiles(contents: readonly Uint8Array[], start: number): FileHash[] {
  const input = new WasmInput();
  let count = 0;
  for (; count < MAX_BATCH; count++) {
    const content = contents[start + count];
    if (content === undefined || input.size + content.length > PIECE_SIZE) break;
    input.number(content.length).bytes(content);
  }
  if (count === 0) return [hashFile(contents[start]!)];
  const text = textAt(hash_each(input.size), count * HASH_LENGTH);
  return Array.from({ length: count }, (_, at) => text.slice(at * HASH_LENGTH, (at + 1) * HASH_LENGTH) as FileHash);
}

/** Hashes a tag and some fields, each as UTF-8 after its length, so that no two lists give the same bytes. */
export function hashFields<Kind extends string>(tag: Kind, fields: Iterable<string>): Hash<Kind> {
  // A generator may hash as it goes, which would overwrite the input.
  const all = [tag, ...fields];
  const input = new WasmInput();
  for (const field of all) input.field(field);
  return digestInput("blake3", input) as Hash<Kind>;
}

/** Computes BLAKE3 over content that comes in pieces. */
export class Blake3Stream extends DigestStream {
  constructor() {
    super("blake3");
  }
}

/** BLAKE3 of content that comes piece by piece. */
export function hashChunks(chunks: Iterable<Uint8Array>): string {
  const hash = new Blake3Stream();
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest();
}
