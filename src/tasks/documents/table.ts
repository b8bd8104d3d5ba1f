// Reads CSV, TSV and JSON tables as people save them.

import { CsvError, parseCsv } from "../../host/libraries/csv.ts";
import { AssayError, decodeText, extensionOf, isRecord, unfenced } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { largest } from "../reads/series.ts";
import { columnKey } from "./column_key.ts";

/** Text as it was saved, or a number where the format has them. */
export type Cell = string | number;

/** A header and the rows of data below it, without titles, notes, empty rows and a closing row of totals. */
export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** Whether the format itself shows that a point is the decimal mark. */
  readonly pointIsDecimal: boolean;
}

const DELIMITERS = ["\t", ";", ",", "|"];
const SNIFFED_ROWS = 200;
const UNIT = /^(?:[([]\D*[)\]]|(?!n\/?a$|-+$)\D{1,6})$/i;
const TOTAL = /^(?:grand )?(?:totals?|sum|summe|gesamt|totale|totaal):?$/i;

/** Reads a table. `path` chooses between JSON and delimited text, and names the file in errors. */
export function readTable(bytes: Uint8Array, path: string): Table {
  // Spreadsheets on Windows still save "CSV" in the system's old code page, and some end it with Ctrl-Z.
  // deno-lint-ignore no-control-regex
  const text = unfenced(decodeText(bytes, "windows-1252").replace(/\x1a$/, ""));
  if (text.trim() === "") throw new AssayError(`${path} is empty`, "save the table again");
  if (text.includes("\0")) throw new AssayError(`${path} is not a text file`, "save it as CSV, TSV or JSON");
  const isJson = /^\.(?:jsonl?|jsonc|ndjson)$/i.test(extensionOf(path));
  return isJson ? jsonTable(text, path) : delimitedTable(text, path);
}

function delimitedTable(text: string, path: string): Table {
  const declared = /^\s*"?sep=(.)"?[^\S\r\n]*[\r\n]/i.exec(text);
  const body = text.slice(declared?.[0].length ?? 0);
  const delimiter = declared?.[1] ?? sniff(body);
  const rows = parseRows(body, delimiter);
  if (rows instanceof Error) {
    throw new AssayError(`${path} is not a valid table: ${rows.message}`, "look for a stray or missing quote there");
  }
  return { ...framed(rows, path), pointIsDecimal: delimiter === "," };
}

function parseRows(text: string, delimiter: string, to?: number): string[][] | Error {
  const options = {
    delimiter,
    to,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
  };
  try {
    const rows: string[][] = parseCsv(text, { ...options, ltrim: delimiter !== "\t" });
    return rows.map((row) => row.map((cell) => cell.trim())).filter((row) => filled(row) > 0);
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}

/** The delimiter under which most rows have one width. With none, the table has one column. */
function sniff(text: string): string {
  const agreement = (delimiter: string): number => {
    const rows = parseRows(text, delimiter, SNIFFED_ROWS);
    if (rows instanceof Error) return text.includes(delimiter) ? 0.5 : 0;
    const widths = Map.groupBy(rows.filter((row) => row.length > 1), (row) => row.length);
    const usual = largest(widths.values(), (same) => same.length) ?? [];
    // One column of `12,5` also splits at its commas, but then no row of words heads it.
    return usual.some(isWords) || rows[0] === usual[0] ? usual.length : 0;
  };
  return largest(DELIMITERS, agreement)!;
}

/** Finds the header and the data among all the rows of a sheet. */
function framed(rows: readonly (readonly Cell[])[], path: string): Omit<Table, "pointIsDecimal"> {
  const start = headerAt(rows);
  const header = rows[start];
  if (!header) throw new AssayError(`${path} has no rows`, "save the table again");
  if (header.every((cell) => cell === "" || isNumeric(cell))) {
    const years = header.every((cell) => /^(?:\d{4})?$/.test(`${cell}`));
    if (!years) throw new AssayError(`${path} has no header row`, "add a first row that names the columns");
  }
  const data = rows.slice(start + 1).filter((row) => row.join("\0") !== header.join("\0"));
  if (data.length > 1 && isUnits(data[0]!, data[1]!)) data.shift();
  while (data.length > 0 && isFooter(data.at(-1)!, header)) data.pop();
  const tooWide = data.find((row) => filled(row.slice(header.length)) > 0);
  if (tooWide) {
    const problem = `${path}: the row "${tooWide.join(" | ").slice(0, 80)}" has more cells than the header`;
    throw new AssayError(problem, "put quotes around values that hold the delimiter");
  }
  return { columns: distinctNames(header), rows: data };
}

/** Titles above the header fill fewer cells than the rows of data do. */
function headerAt(rows: readonly (readonly Cell[])[]): number {
  const sample = rows.slice(0, SNIFFED_ROWS);
  const widest = Math.max(...sample.map(filled));
  const isTitle = (row: readonly Cell[], next?: readonly Cell[]): boolean => {
    if (!next) return false;
    if (widest === 1) return isWords(next) && sample.slice(sample.indexOf(next)).some((later) => !isWords(later));
    // A header may leave its first cell empty, above a column of row labels.
    const isCorner = row[0] === "" && filled(row) === widest - 1 && !isWords(next);
    return filled(row) === 1 ? !isCorner : filled(row) < widest && isWordsAbove(row, sample);
  };
  return Math.max(0, sample.findIndex((row, at) => !isTitle(row, sample[at + 1])));
}

/** Whether a fuller row of words, the real header, follows before any row of data as full as this one. */
function isWordsAbove(row: readonly Cell[], sample: readonly (readonly Cell[])[]): boolean {
  const fuller = sample.slice(sample.indexOf(row)).find((later) => filled(later) > filled(row));
  return fuller !== undefined && isWords(fuller);
}

/** A second line of the header, such as `,pcs,EUR`: it has only units, each above a number. */
function isUnits(row: readonly Cell[], below: readonly Cell[]): boolean {
  const isUnit = (cell: Cell, at: number): boolean => isNumeric(below[at] ?? "") && UNIT.test(`${cell}`);
  return row.some(isUnit) && row.every((cell, at) => cell === "" || cell === "-" || isUnit(cell, at));
}

/** A row of totals, or a note such as "Source: …". */
function isFooter(row: readonly Cell[], header: readonly Cell[]): boolean {
  const first = `${row.find((cell) => cell !== "")}`;
  const isNote = filled(header) > 1 && filled(row) === 1 && /^[#*]|\p{L}:|\p{L} .+ /u.test(first);
  return TOTAL.test(first) || isNote;
}

function distinctNames(header: readonly Cell[]): string[] {
  const seen = new Map<string, number>();
  return header.map((cell, at) => {
    const name = `${cell}`.replace(/\s+/g, " ") || `column ${at + 1}`;
    const count = (seen.get(columnKey(name)) ?? 0) + 1;
    seen.set(columnKey(name), count);
    return count === 1 ? name : `${name} (${count})`;
  });
}

function filled(row: readonly Cell[]): number {
  return row.filter((cell) => cell !== "").length;
}

function isNumeric(cell: Cell): boolean {
  return typeof cell === "number" || /^[^\p{L}\d]*\d[^\p{L}]*$/u.test(cell);
}

function isWords(row: readonly Cell[]): boolean {
  return !row.some(isNumeric);
}

/** A list of objects or of rows, an object that holds one such list, or one object on each line. */
function jsonTable(text: string, path: string): Table {
  const whole = tryJsonc(text);
  const lines = (): unknown[] => text.split(/[\r\n]+/).filter((line) => line.trim()).map(tryJsonc);
  const records = whole === undefined || /l$|\.nd/i.test(extensionOf(path)) ? lines() : recordsIn(whole);
  if (records?.length && records.every(Array.isArray)) {
    return { ...framed(records.map((row) => row.map(cellOf)), path), pointIsDecimal: true };
  }
  if (!records?.every(isRecord)) {
    const problem = whole === undefined ? "is not valid JSON" : "holds no single list of records";
    throw new AssayError(`${path} ${problem}`, 'write it as [{"column": 1}, …]');
  }
  const keys = [...new Set(records.flatMap(Object.keys))];
  const rows = records.map((record) => keys.map((key) => Object.hasOwn(record, key) ? cellOf(record[key]) : ""));
  return { columns: distinctNames(keys), rows, pointIsDecimal: true };
}

function recordsIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  const lists = isRecord(value) ? Object.values(value).filter(Array.isArray) : [];
  const tables = lists.filter((list) => list.every((item) => typeof item === "object"));
  return tables.length === 1 ? tables[0] : undefined;
}

function cellOf(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim();
  return value === null ? "" : JSON.stringify(value);
}
