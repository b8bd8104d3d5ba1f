// Asks the WebAssembly module that reads ELF, PE and Mach-O. wasm/objects/src/lib.rs describes the other side.

import { Inconclusive, type Source } from "../kind.ts";
import type { Export, Image, Imports } from "./image.ts";
import { damaged, tooMuch } from "./reader.ts";

const MIB = 2 ** 20;
/** Enough for most headers, so that a file which is no binary costs little. */
const FIRST_PIECE = 2 ** 15;
/** Every later piece is over a MiB or ends the file, so this also bounds how often a question is asked again. */
const MAX_READ_MIB = 64;
const ADDRESSES = ["address", "base", "entry"];

const utf8 = new TextDecoder();

/** The module's functions. Each returns an address in its memory. */
interface ObjectsModule {
  readonly memory: WebAssembly.Memory;
  reserve(size: number): number;
  images(): number;
  imports(index: number): number;
  exports(index: number): number;
}

type Failure =
  | { readonly kind: "missing"; readonly offset: number; readonly size: number }
  | { readonly kind: "damaged"; readonly cause: string }
  | { readonly kind: "too-much"; readonly what: string }
  | { readonly kind: "java-class" };

type Answer<T> = { readonly Ok: T } | { readonly Err: Failure };

/** A file that may hold images. It reads the pieces that the module asks for, and keeps them for the next question. */
export class ObjectFile {
  readonly #pieces: { readonly offset: number; readonly bytes: Uint8Array }[] = [];
  #bytesRead = 0;

  constructor(private readonly source: Source) {}

  images(): Promise<Omit<Image, "imports" | "exports">[]> {
    return this.#ask((wasm) => wasm.images());
  }

  imports(index: number): Promise<Imports> {
    return this.#ask((wasm) => wasm.imports(index));
  }

  exports(index: number): Promise<Export[]> {
    return this.#ask((wasm) => wasm.exports(index));
  }

  async #ask<T>(question: (wasm: ObjectsModule) => number): Promise<T> {
    // Imported here, so that facts of other kinds do not compile it.
    const wasm: ObjectsModule = await import("./objects.wasm");
    while (true) {
      this.#handPiecesTo(wasm);
      const answer = answerAt<T>(wasm, question(wasm));
      if ("Ok" in answer) return answer.Ok;
      if (answer.Err.kind !== "missing") throw verdictOn(this.source, answer.Err);
      await this.#readAround(answer.Err.offset, answer.Err.size);
    }
  }

  async #readAround(start: number, size: number): Promise<void> {
    const offset = start - start % MIB;
    const length = Math.min(start + size <= FIRST_PIECE ? FIRST_PIECE : size + MIB, this.source.size - offset);
    if (this.#bytesRead + length > MAX_READ_MIB * MIB) {
      throw tooMuch(this.source, "tables that are too large or too scattered");
    }
    this.#bytesRead += length;
    this.#pieces.push({ offset, bytes: await this.source.read(offset, length) });
  }

  #handPiecesTo(wasm: ObjectsModule): void {
    const parts = this.#pieces.flatMap(({ offset, bytes }) => [u64(offset), u64(bytes.length), bytes]);
    parts.unshift(u64(this.source.size));
    let at = wasm.reserve(parts.reduce((size, part) => size + part.length, 0));
    for (const part of parts) {
      new Uint8Array(wasm.memory.buffer).set(part, at);
      at += part.length;
    }
  }
}

function u64(value: number): Uint8Array {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(value), true);
  return bytes;
}

function answerAt<T>({ memory }: ObjectsModule, address: number): Answer<T> {
  const rest = new Uint8Array(memory.buffer, address);
  return JSON.parse(utf8.decode(rest.subarray(0, rest.indexOf(0))), (key, value) => {
    if (value === null) return undefined;
    return ADDRESSES.includes(key) ? BigInt(value) : value;
  });
}

function verdictOn(source: Source, failure: Exclude<Failure, { kind: "missing" }>): Inconclusive {
  if (failure.kind === "damaged") return damaged(source, failure.cause);
  if (failure.kind === "too-much") return tooMuch(source, failure.what);
  return new Inconclusive(`${source.input.path} seems to be a Java class file`);
}
