import { decodeText } from "../text.ts";

/** Collects the start of a stream, up to a limit. */
export class CappedBytes {
  readonly #limit: number;
  readonly #chunks: Uint8Array[] = [];
  #size = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Whether more was added than is kept. */
  get overflowed(): boolean {
    return this.#size > this.#limit;
  }

  add(chunk: Uint8Array): void {
    // A copy, because a small chunk may be a view of a large buffer.
    if (this.#size < this.#limit) this.#chunks.push(chunk.slice(0, this.#limit - this.#size));
    this.#size += chunk.length;
  }

  text(): string {
    return decodeText(joinBytes(this.#chunks));
  }
}

/** The chunks as one array. */
export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}
