// Bulky evidence is a list of lines, kept beside the ledger under its hash. A long one is cut into parts where the lines
// themselves say so, and a line {"part":HASH} stands for each. Two lists that differ in one place share the other parts.

import { encodeText, memoize } from "../host/mod.ts";
import { blake3 } from "../snapshot/mod.ts";
import { MAX_FILE_BYTES, packLines, type StoredFile, unpackLines } from "./file.ts";
import { EVIDENCE_FOLDER } from "./folders.ts";

/** A list up to this size is one file. Every file is one more in a pull request, and git stores like ones as deltas. */
const MAX_WHOLE_SIZE = 65_536;
/** The size of a part, on average. */
const PART_SIZE = 4096;
/** A short line counts as this long, so that a list of parts is cut into small parts too. */
const MIN_LINE_SIZE = 256;
const PART_LINE = /^\{"part":"([0-9a-f]{64})"\}$/;

/** A list's hash and its files. Each file comes after those that it names. */
export interface PackedList {
  readonly hash: string;
  readonly files: readonly StoredFile[];
}

/** A list's lines, or the first of its files that is missing or altered. */
export type UnpackedList = readonly string[] | { readonly damaged: string };

/** Where the list or part with this hash is kept. */
export function listPath(hash: string): string {
  return `${EVIDENCE_FOLDER}/${hash}.jsonl`;
}

/** Makes the files for a list. The same lines give the same files. */
export function packList(lines: readonly string[]): PackedList {
  return packAbove(MAX_WHOLE_SIZE, lines);
}

function packAbove(size: number, lines: readonly string[]): PackedList {
  const whole = packLines(EVIDENCE_FOLDER, lines);
  const parts = whole.bytes.length > size ? cut(lines).map((part) => packLines(EVIDENCE_FOLDER, part)) : [];
  if (parts.length < 2) return { hash: whole.hash, files: [whole] };
  const { hash, files } = packAbove(PART_SIZE, parts.map((part) => JSON.stringify({ part: part.hash })));
  return { hash, files: [...parts, ...files] };
}

function cut(lines: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  for (const line of lines) {
    parts.at(-1)!.push(line);
    const lot = parseInt(blake3(encodeText(line)).slice(0, 8), 16) % PART_SIZE;
    if (lot < Math.max(line.length, MIN_LINE_SIZE)) parts.push([]);
  }
  return parts.filter((part) => part.length > 0);
}

/** Puts a list together again. One that unfolds to more than a file may hold counts as damaged. */
export function unpackList(hash: string, read: (path: string) => Uint8Array | undefined): UnpackedList {
  const linesAt = memoize((path: string) => {
    const bytes = read(path);
    return bytes && unpackLines(EVIDENCE_FOLDER, { path, bytes });
  });
  const lines: string[] = [];
  const pending = [JSON.stringify({ part: hash })];
  let size = 0;
  for (let line = pending.pop(); line !== undefined; line = pending.pop()) {
    const part = PART_LINE.exec(line)?.[1];
    if (part === undefined) {
      lines.push(line);
      continue;
    }
    const inside = linesAt(listPath(part));
    if (!Array.isArray(inside)) return { damaged: listPath(part) };
    for (const next of inside.toReversed()) {
      size += next.length + 1;
      if (size > MAX_FILE_BYTES) return { damaged: listPath(hash) };
      pending.push(next);
    }
  }
  return lines;
}
