// Reads JSON, YAML and TOML into plain JSON, and follows JSON Pointers (RFC 6901) in it.

import { parseToml } from "../host/libraries/toml.ts";
import { counted, decodeText, extensionOf, isRecord, type Json, messageOf } from "../host/mod.ts";
import { jsoncTree, valueOf } from "../host/parsing/mod.ts";
import { Inconclusive } from "./kind.ts";
import { readWhole, type Source } from "./source.ts";
import { yamlDocuments } from "./yaml_documents.ts";

/** The formats that have fields. */
export const FORMATS = ["json", "yaml", "toml"] as const;
/** A format that has fields. */
export type Format = typeof FORMATS[number];

const FORMAT_OF: Partial<Record<string, Format>> = {
  ".json": "json",
  ".jsonc": "json",
  ".yaml": "yaml",
  ".yml": "yaml",
  ".toml": "toml",
};

/** The parser that takes comments needs far more memory than the plain one. */
const MAX_COMMENTED_JSON = 2 ** 18;
/** YAML's aliases can make a small file stand for an endless value. */
const MAX_NODES = 1e6;
const MAX_DEPTH = 200;

/** Each gives the documents in a text. Only YAML can hold several. */
const PARSERS: Record<Format, (text: string) => unknown[]> = {
  json(text) {
    try {
      return [JSON.parse(text, /\d{16}/.test(text) ? exactIntegers : undefined)];
    } catch (error) {
      if (text.length > MAX_COMMENTED_JSON) throw error;
      return [valueOf(jsoncTree(text, "it"))];
    }
  },
  yaml: yamlDocuments,
  toml: (text) => [parseToml(text, { integersAsBigInt: "asNeeded" })],
};

function exactIntegers(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return isRounded(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
}

/** Whether a value is an integer too large for a number to hold exactly. */
export function isRounded(value: unknown): boolean {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** The value of a whole file, or of one of its documents. Its format is by default that of its extension, or else JSON. */
export async function readData(source: Source, format?: Format, position?: number): Promise<unknown> {
  const documents = await readDocuments(source, format);
  if (position === undefined ? documents.length === 1 : position in documents) return documents[position ?? 0];
  const hint = documents.length > 1 ? `: give "document", from 0 to ${documents.length - 1}` : "";
  throw new Inconclusive(`${source.input.path} holds ${counted(documents.length, "document")}${hint}`);
}

async function readDocuments(source: Source, chosen?: Format): Promise<unknown[]> {
  const { path } = source.input;
  const named = chosen ?? FORMAT_OF[extensionOf(path).toLowerCase()];
  const format = named ?? "json";
  const text = decodeText(await readWhole(source));
  try {
    return PARSERS[format](text);
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]!.replace(/^it, |this is not valid JSON /g, "");
    const hint = named ? "" : '; if it is YAML or TOML, give "format"';
    throw new Inconclusive(`${path} is not valid ${format.toUpperCase()}: ${cause}${hint}`);
  }
}

/** How far a pointer leads. */
export interface Reached {
  readonly pointer: string;
  readonly value: unknown;
  /** The key that the value lacks, if the pointer leads further. */
  readonly missing?: string;
}

/** Follows a pointer for as far as the document goes. */
export function follow(document: unknown, pointer: string): Reached {
  let reached: Reached = { pointer: "", value: document };
  for (const part of pointer.split("/").slice(1)) {
    const key = part.replaceAll("~1", "/").replaceAll("~0", "~");
    if (!keysOf(reached.value).includes(key)) return { ...reached, missing: key };
    reached = { pointer: `${reached.pointer}/${part}`, value: (reached.value as Record<string, unknown>)[key] };
  }
  return reached;
}

/** The names of an object's members, or the positions in a list. */
export function keysOf(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.keys(value instanceof Date ? {} : value) : [];
}

/** The pointer to each value in a value, with that value. */
export function* valuesIn(value: unknown, pointer: string): Generator<Reached> {
  const queue: Reached[] = [{ pointer, value }];
  for (const reached of queue) {
    yield reached;
    for (const key of queue.length < MAX_NODES / 10 ? keysOf(reached.value) : []) {
      const part = key.replaceAll("~", "~0").replaceAll("/", "~1");
      queue.push({ pointer: `${reached.pointer}/${part}`, value: (reached.value as Record<string, unknown>)[key] });
    }
  }
}

/** A parsed value as JSON. Dates, infinities and integers too large for a number become strings. */
export function asJson(whole: unknown): Json {
  let nodes = 0;
  const convert = (value: unknown, depth: number): Json => {
    if (++nodes > MAX_NODES || depth > MAX_DEPTH) throw new Inconclusive("the value is too large or too deep");
    if (value instanceof Date) return value.toISOString();
    if (Array.isArray(value)) return value.map((item) => convert(item, depth + 1));
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, convert(item, depth + 1)]));
    }
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    return (value ?? null) as Json;
  };
  return convert(whole, 0);
}
