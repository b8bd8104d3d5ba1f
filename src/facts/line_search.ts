import { clipped } from "../host/mod.ts";
import type { Span } from "./fact.ts";
import type { Context } from "./kind.ts";
import { linesOf } from "./lines.ts";
import { MANY } from "./search.ts";
import { type Source, topicOf } from "./source.ts";

const BASE_SECONDS = 10;
const BYTES_PER_SECOND = 4e6;
const SHOWN_CHARACTERS = 200;

interface Line {
  readonly number: number;
  readonly text: string;
}

/** What to look for in each line. */
export interface Query {
  matches(line: string): boolean;
  /** How like the wanted line another one is. 0 if not at all. */
  resemblance?(line: string): number;
}

interface Matches {
  /** The numbers of the first matching lines. */
  readonly numbers: number[];
  first?: Line;
  nearest?: Line & { readonly resemblance: number };
  /** Whether a line had bytes that are not text, and so may hold what was not found. */
  garbled: boolean;
}

/** Finds the first lines that match, within a time that grows with the size of the text. */
export async function scanLines(source: Source, query: Query, context: Context): Promise<Matches> {
  const checkTime = context.timeLimit(BASE_SECONDS + source.size / BYTES_PER_SECOND);
  const found: Matches = { numbers: [], garbled: false };
  let number = 0;
  for await (const lines of linesOf(source)) {
    for (const text of lines) {
      number++;
      if (query.matches(text)) {
        found.first ??= { number, text };
        if (found.numbers.push(number) === MANY) return found;
      } else if (!found.first) {
        const resemblance = query.resemblance?.(text) ?? 0;
        if (resemblance > (found.nearest?.resemblance ?? 0)) {
          found.nearest = { number, text: excerpt(text), resemblance };
        }
        found.garbled ||= text.includes("\ufffd");
      }
    }
    checkTime();
  }
  return found;
}

/** As much of a line as a result shows. */
export function excerpt(line: string): string {
  return clipped(line.trim(), SHOWN_CHARACTERS);
}

/** The knowledge of one line of a source. */
export function lineSpan(source: Source, number: number): Span {
  return [topicOf(source, "lines"), number, number + 1];
}
