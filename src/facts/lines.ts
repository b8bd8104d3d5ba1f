import { encodingOf } from "../host/mod.ts";
import { Inconclusive } from "./kind.ts";
import type { Source } from "./source.ts";

/** A longer line is not held in memory. */
const MAX_LINE = 4 * 2 ** 20;
/** Small strings die young, which keeps the heap small. */
const PIECE_SIZE = 2 ** 15;

/** A source's lines without their endings (LF, CRLF or CR), some at a time. Text is UTF-8 or UTF-16. */
export async function* linesOf(source: Source): AsyncGenerator<string[]> {
  let unfinished = "";
  let afterReturn = false;
  for await (const piece of textOf(source)) {
    if (piece === "") continue;
    const lines = piece.slice(afterReturn && piece[0] === "\n" ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = piece.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    yield lines;
    if (unfinished.length > MAX_LINE) {
      throw new Inconclusive(`${source.input.path} has a line of over 4 MiB: string_present can search it`);
    }
  }
  if (unfinished !== "") yield [unfinished];
}

async function* textOf(source: Source): AsyncGenerator<string> {
  const decoder = new TextDecoder(encodingOf(await source.read(0, 4)));
  for await (const chunk of source.chunks()) {
    for (let at = 0; at < chunk.length; at += PIECE_SIZE) {
      yield decoder.decode(chunk.subarray(at, at + PIECE_SIZE), { stream: true });
    }
  }
  yield decoder.decode();
}
