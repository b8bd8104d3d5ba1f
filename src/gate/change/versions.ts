// A changed file's two versions, as text and as syntax.

import type { Lines, Parser, Syntax } from "../../graph/syntax/mod.ts";
import { once } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** One version of a text file. An absent file is an empty one. */
export interface Version {
  /** Each with its ending. */
  readonly lines: readonly string[];
  /** Undefined if its language has no grammar, or it does not parse. */
  syntax(): Syntax | undefined;
}

// Parts of a version are written out again, so decoding and then encoding must give the same bytes.
const exactly = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A file as a snapshot has it. Undefined for a link, a submodule, and whatever is not UTF-8 text. */
export function versionIn(snapshot: Snapshot, path: string, parse: Parser): Version | undefined {
  const kind = snapshot.files.get(path)?.kind;
  const bytes = kind === undefined ? new Uint8Array() : snapshot.read(path);
  if (!bytes || kind === "link" || kind === "submodule") return undefined;
  try {
    const text = exactly.decode(bytes);
    return { lines: text === "" ? [] : text.split(/(?<=\n)/), syntax: once(() => parse(path, text)) };
  } catch {
    return undefined;
  }
}

/** The numbers of these lines. */
export function numbersOf({ from, to }: Lines): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

/** Whether a line is one of these. */
export function isAmong(line: number, spans: readonly Lines[]): boolean {
  return spans.some(({ from, to }) => from <= line && line <= to);
}

/** Ascending line numbers as runs of neighbours. */
export function runsOf(lines: readonly number[]): Lines[] {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
  return starts.map((from, index) => ({ from, to: ends[index]! }));
}
