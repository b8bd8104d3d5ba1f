import { memoize } from "./collections.ts";
import { isUtf8 } from "./libraries/utf8.ts";

const encoder = new TextEncoder();
const decoderOf = memoize((encoding: string) => new TextDecoder(encoding));

/** Text as UTF-8. */
export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/**
 * Reads text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. What is neither is read as
 * `otherwise`, so by default its bad bytes become U+FFFD.
 */
export function decodeText(bytes: Uint8Array, otherwise?: string): string {
  return decoderOf(encodingOf(bytes, otherwise)).decode(bytes);
}

/**
 * The encoding in which `decodeText` reads these bytes. Without a mark, UTF-16 shows in the zero halves of the first
 * two characters. Detectors that guess from statistics misread short files, and a verdict must not rest on a guess.
 */
export function encodingOf(bytes: Uint8Array, otherwise?: string): string {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return otherwise && !isUtf8(bytes) ? otherwise : "utf-8";
}
