// The conversions that git itself makes on `git add`, after its convert.c. None of them runs a program.

import { encodeText } from "../../host/mod.ts";

const [LF, CR, END_OF_FILE, DELETE] = [10, 13, 26, 127];
/** Backspace, tab, line feed, form feed, carriage return and escape. */
const TEXT_CONTROLS = [8, 9, 10, 12, 13, 27];
const LFS_VERSION = "version https://git-lfs.github.com/spec/v1\n";

/** Whether any line ends in CRLF. */
export function hasCrlf(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1)) if (bytes[at + 1] === LF) return true;
  return false;
}

/** The content with LF for each CRLF. */
export function withLf(bytes: Uint8Array): Uint8Array {
  const result = new Uint8Array(bytes.length);
  let size = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== CR || bytes[at + 1] !== LF) result[size++] = bytes[at]!;
  return result.subarray(0, size);
}

/** Whether `text=auto` takes this for text: no NUL, no CR by itself, and few control characters. */
export function looksLikeText(bytes: Uint8Array): boolean {
  let printable = 0;
  let controls = bytes.at(-1) === END_OF_FILE ? -1 : 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte === 0 || (byte === CR && bytes[at + 1] !== LF)) return false;
    if (byte === DELETE || (byte < 32 && !TEXT_CONTROLS.includes(byte))) controls++;
    else if (byte !== CR && byte !== LF) printable++;
  }
  return printable >> 7 >= controls;
}

/** The content with `$Id$` for each `$Id: … $`, as the `ident` attribute asks. */
export function withoutIdent(bytes: Uint8Array): Uint8Array {
  const oneCharacterPerByte = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return Uint8Array.from(oneCharacterPerByte.replace(/\$Id:[^$\n]*\$/g, () => "$Id$"), (char) => char.charCodeAt(0));
}

/** The content as UTF-8, given its `working-tree-encoding`. Unchanged if it is not in that encoding. */
export function asUtf8(bytes: Uint8Array, encoding: string): Uint8Array {
  if (/^utf-?8$/i.test(encoding)) return bytes;
  const markedOrder = bytes[0] === 0xfe ? "utf-16be" : "utf-16le";
  try {
    const label = /^utf-?16(le-bom)?$/i.test(encoding) ? markedOrder : encoding;
    return encodeText(new TextDecoder(label, { fatal: true }).decode(bytes));
  } catch {
    return bytes;
  }
}

/** What Git LFS stores in place of some content. */
export function lfsPointer(sha256: string, size: number): Uint8Array {
  return encodeText(`${LFS_VERSION}oid sha256:${sha256}\nsize ${size}\n`);
}

/** Whether Git LFS stores this as it is: an empty file, or a pointer. */
export function needsNoPointer(bytes: Uint8Array): boolean {
  if (bytes.length >= 1024) return false;
  return bytes.length === 0 || String.fromCharCode(...bytes).startsWith(LFS_VERSION);
}
