// The lengths in a protobuf message are untrusted. All reading goes through here, with bounds and a limit on work.

import { Inconclusive, type Source } from "../kind.ts";

const PAGE = 2 ** 14;
const KEPT_PAGES = 2 ** 10;
const MAX_PAGE_READS = 2 ** 15;
const MAX_ENTRIES = 2 ** 19;

/** The verdict on a file that contradicts itself. */
export function damaged(source: Source, cause: string): Inconclusive {
  return new Inconclusive(`${source.input.path} is truncated or inconsistent: ${cause}`);
}

/** The verdict on a file that would take too much time or memory. */
export function tooMuch(source: Source, what: string): Inconclusive {
  return new Inconclusive(`${source.input.path} has ${what}, which is more than Assay reads`);
}

/** Reads a source in small pieces, within bounds on time and memory that hold whatever the file says. */
export class Reader {
  readonly #pages = new Map<number, Uint8Array>();
  #pageReads = 0;
  #entries = 0;

  constructor(readonly source: Source) {}

  damaged(cause: string): Inconclusive {
    return damaged(this.source, cause);
  }

  /** Throws unless a stretch ends within the file, or within the part of it that ends at `end`. */
  demand(what: string, offset: number, length: number, end = this.source.size): void {
    const limit = Math.min(end, this.source.size);
    if (length > 0 && offset + length > limit) {
      throw this.damaged(`${what} would end at byte ${offset + length}, beyond ${limit}`);
    }
  }

  /** Counts one entry of a table. */
  count(): void {
    if (++this.#entries > MAX_ENTRIES) throw tooMuch(this.source, `more than ${MAX_ENTRIES} entries`);
  }

  /** A few bytes: fewer than asked for only at the end of the file. */
  async peek(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.source.size - offset)));
    for (let filled = 0; filled < bytes.length;) {
      const part = (await this.#restOfPage(offset + filled)).subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  async #restOfPage(offset: number): Promise<Uint8Array> {
    const start = offset - offset % PAGE;
    let page = this.#pages.get(start);
    if (!page) {
      if (++this.#pageReads > MAX_PAGE_READS) throw tooMuch(this.source, "tables that are too large or too scattered");
      if (this.#pages.size === KEPT_PAGES) this.#pages.delete(this.#pages.keys().next().value!);
      this.#pages.set(start, page = await this.source.read(start, PAGE));
    }
    return page.subarray(offset - start);
  }
}

/** An unsigned LEB128 number of at most 64 bits, and how many bytes it takes. Undefined if there is none. */
export function varintIn(bytes: Uint8Array): { value: bigint; length: number } | undefined {
  let value = 0n;
  for (const [index, byte] of bytes.subarray(0, 10).entries()) {
    value |= BigInt(byte & 0x7f) << BigInt(7 * index);
    if (byte < 0x80) return value >> 64n ? undefined : { value, length: index + 1 };
  }
}
