// What the readers of all formats share.

import * as v from "../../host/libraries/valibot.ts";
import { AssayError, isRecord } from "../../host/mod.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";

/** A test's result, with what the runner said if it failed. */
export interface Reported extends TestResult {
  readonly said?: string;
  /** Where it failed, if the runner keeps that apart. */
  readonly trace?: string;
}

/** Reads one report. The same id may come more than once. */
export type Reader = (text: string, files: FileFinder) => Iterable<Reported>;

/** A thrown value as a report has it. One of another shape never spoils the report. */
export const THROWN = v.fallback(v.optional(v.record(v.string(), v.unknown())), undefined);

/** How deep suites may nest. */
export const MAX_DEPTH = 64;

const MAX_DURATION = 1e9;

/** The title of a failure that belongs to a file or package as a whole, such as not loading. */
export const OUTSIDE_TESTS = "(outside any test)";

/** A test that is known by its file, if it has one, and the titles that lead to it. */
export function testIn(file: string | undefined, titles: readonly string[], outcome: Outcome): TestResult {
  const title = titles.filter(Boolean).join(" > ") || "(unnamed)";
  return file === undefined ? { id: title, outcome } : { id: `${file}::${title}`, file, outcome };
}

/** A result with its duration, if the report gave a usable one. A bad duration never spoils a report. */
export function timed(result: TestResult, duration: unknown, unit: "s" | "ms"): TestResult {
  // Older Surefire groups thousands, as in "1,204.5".
  const amount = typeof duration === "string" ? Number(duration.replace(/,(?=.*\.)/g, "").replace(",", ".")) : duration;
  if (typeof amount !== "number" || !(amount > 0 && amount < MAX_DURATION)) return result;
  return { ...result, durationMs: unit === "s" ? amount * 1000 : amount };
}

/** A result with what the runner said of it. Anything but text is passed over. */
export function saying(result: TestResult, said: unknown, trace?: unknown): Reported {
  return { ...result, ...typeof said === "string" && { said }, ...typeof trace === "string" && { trace } };
}

/** The error for a report that cannot be trusted. */
export function badReport(problem: string, hint = "look in the check's output for why the runner stopped"): AssayError {
  return new AssayError(`The test report ${problem}`, hint);
}

/** The error for a report that is something other than what the check declares. */
export function wrongFormat(format: string, detail: string): AssayError {
  return badReport(
    `is not ${format}: ${detail}`,
    `see that the runner finished, and that it writes what "report" names`,
  );
}

/** The lines of a text, without colours. */
export function linesOf(text: string): string[] {
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b(\[[\d;]*[A-Za-z]|\(B)/g, "").split(/\r?\n/);
}

/** Reads a report that is one JSON document. */
export function jsonReport<Schema extends v.GenericSchema>(
  format: string,
  schema: Schema,
  text: string,
): v.InferOutput<Schema> {
  const value = tryJson(text);
  if (value === undefined) throw wrongFormat(format, "it is cut short, or is not JSON");
  return shaped(format, schema, value);
}

/** Reads a report that has a JSON object on each line. What else was printed between them is passed over. */
export function* jsonLines<Schema extends v.GenericSchema>(
  format: string,
  schema: Schema,
  text: string,
  marker: string,
): Generator<v.InferOutput<Schema>> {
  const lines = text.split("\n").map((line) => line.trimStart()).filter((line) => line.startsWith("{"));
  let found = false;
  for (const line of lines) {
    const value = tryJson(line);
    if (value === undefined && (line.includes(`"${marker}"`) || text.endsWith(line))) throw badReport("is cut short");
    if (!isRecord(value) || !(marker in value)) continue;
    found = true;
    yield shaped(format, schema, value);
  }
  if (!found) throw wrongFormat(format, "it holds no events");
}

function shaped<Schema extends v.GenericSchema>(format: string, schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw wrongFormat(format, `${v.getDotPath(result.issues[0]) ?? "its top level"} is missing or malformed`);
}

/** The value that a text spells in JSON, or undefined. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A report, whole or in pieces that can be read once. */
export type ReportText = string | Iterable<string>;

const MAX_CHARACTERS = 256 * 2 ** 20;

/** A report in one piece. Throws if it is empty or too large. */
export function wholeText(report: ReportText): string {
  const text = typeof report === "string" ? report : [...report].join("");
  if (text.length > MAX_CHARACTERS) {
    throw badReport("is larger than 256 MiB", "have the runner leave the tests' output out of it, or split the check");
  }
  if (text.trim() === "") throw badReport("is empty");
  return text.replace(/^\ufeff/, "");
}
