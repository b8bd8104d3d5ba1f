import * as wasm from "./assay.wasm";
import { memoryAt, PIECE_SIZE, textAt, WasmInput } from "./wasm_input.ts";

/** BLAKE3 is Assay's own hash. The other two only serve to recognise what git and Git LFS have stored. */
export type Algorithm = "blake3" | "sha1" | "sha256";

const ALGORITHMS = {
  blake3: { number: 0, hexLength: 64 },
  sha1: { number: 1, hexLength: 40 },
  sha256: { number: 2, hexLength: 64 },
} as const;

/** The hash, in hex, of some pieces laid end to end. */
export function digest(algorithm: Algorithm, ...pieces: Uint8Array[]): string {
  if (pieces.some((piece) => piece.length > PIECE_SIZE)) {
    return pieces.reduce((stream, piece) => stream.update(piece), new DigestStream(algorithm)).digest();
  }
  return digestInput(algorithm, pieces.reduce((input, piece) => input.bytes(piece), new WasmInput()));
}

/** The hash, in hex, of what was written to the module. */
export function digestInput(algorithm: Algorithm, input: WasmInput): string {
  const { number, hexLength } = ALGORITHMS[algorithm];
  return textAt(wasm.hash(number, input.size), hexLength);
}

/** Hashes content that comes in pieces, in bounded memory. Any number of streams can be open at once. */
export class DigestStream {
  readonly #algorithm: Algorithm;
  readonly #state: Uint8Array;

  constructor(algorithm: Algorithm) {
    wasm.stream_reset(ALGORITHMS[algorithm].number);
    this.#algorithm = algorithm;
    this.#state = activeState().slice();
  }

  /** Adds the next piece. */
  update(bytes: Uint8Array): this {
    activeState().set(this.#state);
    for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
      wasm.stream_update(new WasmInput().bytes(bytes.subarray(at, at + PIECE_SIZE)).size);
    }
    this.#state.set(activeState());
    return this;
  }

  /** The hash of all pieces so far, in hex. */
  digest(): string {
    activeState().set(this.#state);
    return textAt(wasm.stream_digest(), ALGORITHMS[this.#algorithm].hexLength);
  }
}

function activeState(): Uint8Array {
  return memoryAt(wasm.stream_state(), wasm.stream_state_size());
}
