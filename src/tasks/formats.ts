// Whether a file opens as its format.

import { decodeText, messageOf } from "../host/mod.ts";

/** Throws if the bytes are not of the format. Parsers are loaded only when they are needed. */
type Opener = (bytes: Uint8Array) => unknown;

const MAX_UNPACKED = 256 * 2 ** 20;

const OPENERS: Readonly<Record<string, Opener>> = {
  text: textOf,
  txt: textOf,
  md: textOf,
  html: (bytes) => demand(/<(?:!doctype html|html|body)\b/i.test(textOf(bytes)), "it has no html element"),
  json: (bytes) => JSON.parse(textOf(bytes)),
  jsonl: (bytes) => textOf(bytes).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line)),
  yaml: openYaml,
  yml: openYaml,
  toml: async (bytes) => (await import("../host/libraries/toml.ts")).parseToml(textOf(bytes)),
  xml: openXml,
  svg: openXml,
  csv: openTable,
  tsv: openTable,
  pdf: framedBy(/^%PDF-\d/, /startxref\s+\d+\s+%%EOF\s*$/),
  png: framedBy(/^‰PNG\r\n.\n.{4}IHDR/s, /IEND.{4}$/s),
  jpg: framedBy(/^ÿØÿ/, /ÿÙ\0*$/),
  jpeg: framedBy(/^ÿØÿ/, /ÿÙ\0*$/),
  zip: (bytes) => openArchive(bytes),
  docx: (bytes) => openArchive(bytes, "word/document.xml"),
  xlsx: (bytes) => openArchive(bytes, "xl/workbook.xml"),
  pptx: (bytes) => openArchive(bytes, "ppt/presentation.xml"),
};

/** The formats that Assay can open, named by their extensions. */
export const FORMATS: readonly string[] = Object.keys(OPENERS);

/** Why a file does not open as one of `FORMATS`. Undefined if it does. */
export async function whyNotOpen(bytes: Uint8Array, format: string): Promise<string | undefined> {
  try {
    await OPENERS[format]!(bytes);
  } catch (error) {
    return messageOf(error).split("\n")[0];
  }
}

function demand(holds: boolean, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}

function textOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  demand(!text.includes("\0"), "it is not text");
  demand(text.trim() !== "", "it is blank");
  return text;
}

async function openYaml(bytes: Uint8Array): Promise<void> {
  (await import("../facts/yaml_documents.ts")).yamlDocuments(textOf(bytes));
}

async function openXml(bytes: Uint8Array): Promise<void> {
  (await import("../host/parsing/mod.ts")).parseXml(textOf(bytes));
}

async function openTable(bytes: Uint8Array): Promise<void> {
  (await import("./documents/table.ts")).readTable(bytes, "it");
}

/** Checks both ends, which finds a file of another format and one that was cut short. */
function framedBy(start: RegExp, end: RegExp): Opener {
  return (bytes) => {
    const decoder = new TextDecoder("windows-1252");
    demand(start.test(decoder.decode(bytes.subarray(0, 32))), "it does not start as one");
    demand(end.test(decoder.decode(bytes.subarray(-1024))), "its end is missing");
  };
}

async function openArchive(bytes: Uint8Array, mainPart?: string): Promise<void> {
  const { unzipSync } = await import("../host/libraries/zip.ts");
  let unpacked = 0;
  const parts = unzipSync(bytes, { filter: ({ originalSize }) => (unpacked += originalSize) <= MAX_UNPACKED });
  if (mainPart === undefined) return;
  demand(mainPart in parts, `it has no ${mainPart}`);
  await openXml(parts[mainPart]!);
}
