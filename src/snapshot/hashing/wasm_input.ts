// Hands input to the WebAssembly module and reads its answers. wasm/hashes/src/lib.rs describes the other side.

import { memory, reserve } from "./assay.wasm";

/** The length of a hash in hex. */
export const HASH_LENGTH = 64;
/** Content goes over in pieces of at most this size, because the module's memory never shrinks. */
export const PIECE_SIZE = 2 ** 18;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A view of the module's memory, good until the next call into it. */
export function memoryAt(address: number, size: number): Uint8Array {
  return new Uint8Array((memory as WebAssembly.Memory).buffer, address >>> 0, size);
}

/** The text that the module left at an address. */
export function textAt(address: number, length = HASH_LENGTH): string {
  return decoder.decode(memoryAt(address, length));
}

/** Writes the input of one call. There is one buffer, so finish with it before anything else is hashed. */
export class WasmInput {
  size = 0;
  #room = memoryAt(reserve(PIECE_SIZE), PIECE_SIZE);

  /** Adds bytes as they are. */
  bytes(bytes: Uint8Array): this {
    this.#reserve(bytes.length).set(bytes, this.size);
    this.size += bytes.length;
    return this;
  }

  /** Adds a little-endian u32. */
  number(value: number): this {
    const room = this.#reserve(4);
    for (let shift = 0; shift < 32; shift += 8) room[this.size++] = value >>> shift;
    return this;
  }

  /** Adds text as UTF-8, after its length. */
  field(text: string): this {
    const room = this.#reserve(4 + 3 * text.length);
    const { written } = encoder.encodeInto(text, room.subarray(this.size + 4));
    this.number(written).size += written;
    return this;
  }

  #reserve(more: number): Uint8Array {
    const needed = this.size + more;
    if (needed > this.#room.length) this.#room = memoryAt(reserve(needed + PIECE_SIZE), needed + PIECE_SIZE);
    return this.#room;
  }
}
