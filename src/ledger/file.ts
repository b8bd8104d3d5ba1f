// A ledger file is one canonical JSON entry a line, and is named by the BLAKE3 of those lines, each ended by "\n".
// Line endings, blank lines and a byte-order mark do not count, since checkouts and editors add them.

import * as v from "../host/libraries/valibot.ts";
import { canonicalJson, decodeText, encodeText, isRecord } from "../host/mod.ts";
import { blake3 } from "../snapshot/hashing/blake3.ts";
import { type Entry, formatOf, FORMATS } from "./entry.ts";
import { entrySchema } from "./entry_schema.ts";
import { LEDGER_FOLDER } from "./folders.ts";

/** The most that a ledger file may hold, or a list with all its parts. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;

const MAX_DEPTH = 100;
const NEWEST = Math.max(...FORMATS);

/** A file's path from the project's root, and its content. */
export interface StoredFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Why a file cannot be used. A file from a newer release is not damaged, and must not be removed. */
export interface Unreadable {
  readonly why: string;
  readonly newer?: boolean;
}

/** The bytes that an entry's signature and id cover. */
export function signedBytes(entry: object): Uint8Array<ArrayBuffer> {
  return encodeText(`assay-entry\n${canonicalJson({ ...entry, id: undefined, signature: undefined })}`);
}

/** Writes lines to a file that is named by their hash. */
export function packLines(folder: string, lines: readonly string[]): StoredFile & { hash: string } {
  const bytes = encodeText(lines.map((line) => `${line}\n`).join(""));
  const hash = blake3(bytes);
  return { path: `${folder}/${hash}.jsonl`, bytes, hash };
}

/** The lines of a file, provided that they are the ones that its name promises. */
export function unpackLines(folder: string, { path, bytes }: StoredFile): string[] | Unreadable {
  if (bytes.length > MAX_FILE_BYTES) return { why: "it is larger than 64 MiB" };
  const lines = decodeText(bytes).split(/\r?\n/).filter((line) => line.trim() !== "");
  if (`${folder}/${blake3(bytes)}.jsonl` === path || packLines(folder, lines).path === path) return lines;
  if (lines.some((line) => line.startsWith("<<<<<<< "))) return { why: "it holds a merge conflict" };
  return { why: "its content does not match its name" };
}

/** Makes the ledger file that holds these entries. */
export function packEntries(entries: readonly Entry[]): StoredFile {
  return packLines(LEDGER_FOLDER, entries.map(canonicalJson));
}

/** Reads a ledger file. Signatures are not checked here. */
export function unpackEntries(file: StoredFile): Entry[] | Unreadable {
  const lines = unpackLines(LEDGER_FOLDER, file);
  if (!Array.isArray(lines)) return lines;
  if (lines.length === 0) return { why: "it is empty" };
  const entries = new Map<string, Entry>();
  for (const [index, line] of lines.entries()) {
    const entry = parseEntry(line);
    if ("why" in entry) return { ...entry, why: `line ${index + 1} ${entry.why}` };
    if (entries.has(entry.id)) return { why: `line ${index + 1} repeats an entry` };
    entries.set(entry.id, entry);
  }
  return [...entries.values()];
}

/** Reads an intact file of a known format, taking the shape of its entries on trust. Throws if a line is no object. */
export function skimEntries(file: StoredFile): Entry[] | undefined {
  const lines = unpackLines(LEDGER_FOLDER, file);
  const entries: Entry[] = Array.isArray(lines) ? lines.map((line) => JSON.parse(line)) : [];
  return entries.length > 0 && entries.every(({ v }) => FORMATS.includes(v)) ? entries : undefined;
}

function parseEntry(line: string): Entry | Unreadable {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return { why: "is not JSON" };
  }
  if (isRecord(value) && typeof value.v === "number" && value.v > NEWEST) {
    return { why: `has format ${value.v}, and this release of Assay reads formats up to ${NEWEST}`, newer: true };
  }
  if (isDeeperThan(MAX_DEPTH, value)) return { why: `is nested more than ${MAX_DEPTH} deep` };
  if (!v.is(entrySchema, value) || value.v !== formatOf(value)) return { why: "is not an entry" };
  // Only canonical JSON is accepted, so that no two readers can see different things in one line.
  if (canonicalJson(value) !== line) return { why: "is not in canonical form" };
  if (blake3(signedBytes(value)) !== value.id) return { why: "does not match its id" };
  return value;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(depth - 1, child));
}
