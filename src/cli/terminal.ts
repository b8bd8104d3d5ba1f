import { encodeText } from "../host/text.ts";
import { COLOURED, PLAIN, type Style } from "../render/style.ts";

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** Colour on a terminal only, and not under NO_COLOR. */
export function styleFor(stream: Stream): Style {
  return stream.isTerminal() && !Deno.noColor ? COLOURED : PLAIN;
}

/** Writes all of the bytes. A reader that has gone, as `head` does, is no error. */
export function printBytes(stream: Stream, bytes: Uint8Array): void {
  try {
    for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** Writes text and ends its line. Nothing is written for no text. */
export function printLine(stream: Stream, text: string): void {
  if (text !== "") printBytes(stream, encodeText(`${text}\n`));
}
