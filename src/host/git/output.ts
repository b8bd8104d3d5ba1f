// Git prints file names as bytes. A name that is not UTF-8 gets a spelling of its own here: each byte above 127
// becomes U+FFFD and two hex digits. So does a name that holds U+FFFD itself, so that no two names are spelled alike.

import { encodeText } from "../text.ts";

const MARK = "\uFFFD";
const ESCAPED_BYTE = /\uFFFD([0-9a-f]{2})/g;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Git's output as text. */
export function decodeOutput(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes(MARK)) return text;
  let start = 0;
  return text.replace(/([^\0/]*)([\0/]|$)/g, (whole, part: string, separator: string) => {
    const end = separator ? bytes.indexOf(separator.charCodeAt(0), start) : bytes.length;
    const raw = bytes.subarray(start, end);
    start = end + 1;
    return part.includes(MARK) ? Array.from(raw, spellByte).join("") + separator : whole;
  });
}

/** Whether a path has a name that is spelled with escapes. Deno cannot open such a path. */
export function isEscaped(path: string): boolean {
  return path.includes(MARK);
}

/** A path with each escaped byte replaced. */
export function replaceEscapes(path: string, replace: (byte: number) => string): string {
  return path.replace(ESCAPED_BYTE, (_, hex: string) => replace(parseInt(hex, 16)));
}

/** The bytes that git knows a path by. */
export function encodePath(path: string): Uint8Array {
  if (!isEscaped(path)) return encodeText(path);
  const parts = path.split(ESCAPED_BYTE).map((part, index) => index % 2 ? Uint8Array.fromHex(part) : encodeText(part));
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

/** The records of output in which each one ends with a terminator: NUL under `-z`. */
export function records(output: string, terminator = "\0"): string[] {
  return output.split(terminator).slice(0, -1);
}

function spellByte(byte: number): string {
  return byte < 128 ? String.fromCharCode(byte) : MARK + byte.toString(16);
}
