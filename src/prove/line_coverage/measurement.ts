import { AssayError } from "../../host/mod.ts";

/** What a report says of one file, or of a part of one. */
export interface Measurement {
  /** The path as the report spells it. */
  readonly reported: string;
  /** The project's file that it stands for, if there is exactly one. */
  readonly file: string | undefined;
  readonly lines: Iterable<readonly [line: number, ran: boolean]>;
}

/** The error for a coverage report that cannot be trusted. */
export function badLineCoverage(format: string, detail: string): AssayError {
  return new AssayError(
    `The coverage report is not ${format}: ${detail}`,
    `see that the runner finished, and that it writes what "coverage" names`,
  );
}

/** A report's lines that are not blank, with their numbers. */
export function* numberedLines(text: string): Generator<[number: number, line: string]> {
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() !== "") yield [index + 1, line.trim()];
  }
}
