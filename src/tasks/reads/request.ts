// Reads the range that a request asks for. What is only partly understood is not understood.

import { type DateOrder, findPeriod } from "./find_period.ts";
import { edgeOf, type Period, spanOf, type Unit } from "./period.ts";
import { periodIn, saysMore, serialIn, type Unclear, yearIn } from "./request_end.ts";

/** Which items of a series are wanted. With none of these, all from the first file to the last. */
export interface Question {
  /** Such as "2024", "Q2 2024", "March to June 2024", "last 6 months" or "PO-001 to PO-040". */
  readonly request?: string;
  readonly from?: string;
  readonly to?: string;
  /** Settles dates such as `03-04-2024`. */
  readonly dateOrder?: DateOrder;
}

/** A range. An end that is left out is the first or last file's. */
export type Range =
  | { readonly kind: "all" }
  /** With `only`, what lies between those periods is not wanted. */
  | { readonly kind: "dates"; readonly from?: Period; readonly to?: Period; readonly only?: readonly Period[] }
  | { readonly kind: "numbers"; readonly from?: number; readonly to?: number; readonly prefix: string }
  /** With no unit, so many items of the series. */
  | { readonly kind: "last"; readonly count: number; readonly unit?: Unit };

/** How to read a period that does not say all. */
interface Reading {
  readonly order?: DateOrder;
  readonly year?: number;
}

type Understood = Range | Unclear | undefined;

const COUNTS = ("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
  "seventeen eighteen nineteen twenty").split(" ");
const ORDINALS = ["first", "second", "third", "fourth"];
const SO_MANY = new RegExp(
  String.raw`\b(first|last|past|latest|previous|trailing|final|most recent)` +
    String.raw`(?:[- ](\d{1,3}|${COUNTS.join("|")}))?(?:[- ](day|week|month|quarter|year)s?)?\b`,
);
const TO = / (?:to|through|thru|until|till|-) |\.\.+|[–—]/g;
const UP_TO =
  /(?:\b(?:up to|up until|until|till)|(?<!\b(?:go|look|read|run|work) )\bthrough)(?: and including| the end of)? /;
const SINCE = /\b(?:since|starting|onwards?|and later)\b|\d on$|^from (?!\d{4}$)/;
const CADENCES: Readonly<Record<string, Unit>> = {
  daily: "day",
  weekly: "week",
  monthly: "month",
  quarterly: "quarter",
  yearly: "year",
  annual: "year",
};
const OF_SOURCES = new RegExp(
  String.raw`(?<![\w-])(${Object.keys(CADENCES).join("|")})(?=$| \d| (?:for|in|from)\b|(?: \w+)? ` +
    String.raw`(?:report|file|statement|log|export|invoice|filing|snapshot|sheet|backup|record)s\b)`,
);
const FORMS = 'give a year, a period, "A to B" or "last N months"';

/** The period that a request gives its sources: "monthly reports" does, and "an annual summary" does not. */
export function cadenceOf(request = ""): Unit | undefined {
  return CADENCES[OF_SOURCES.exec(normalise(request))?.[1] ?? ""];
}

/** The range that a question asks for. `from` and `to` go before the request's. "March" is that of `year`. */
export function rangeOf({ request = "", from, to, dateOrder: order }: Question, year?: number): Range | Unclear {
  if (from !== undefined || to !== undefined) {
    const unclear = `cannot read ${[from, to].filter(Boolean).map((end) => `"${end}"`).join(" to ")} as a range`;
    return between(from?.toLowerCase(), to?.toLowerCase(), { order, year: yearIn(request) ?? year }) ?? { unclear };
  }
  const text = normalise(request);
  if (text === "") return { kind: "all" };
  return requested(text, { order, year: yearIn(text) ?? year }) ??
    { unclear: `cannot tell which items "${request}" means: ${FORMS}` };
}

function normalise(request: string): string {
  return request.toLowerCase().replace(/\s+/g, " ").replace(/^ |[ .?!]+$/g, "")
    .replace(/\bmay (?=(?:i|we|you|be|have)\b)/, "")
    .replace(/\bbetween (.+?) and /, "$1 to ")
    .replace(/\b(first|second|third|fourth) quarter\b/g, (_, nth) => `q${ORDINALS.indexOf(nth) + 1}`)
    .replace(/\b(?:(\d{4})[- ]?)?(?:h1|(?:first|1st) half)\b/, "q1 to q2 $1")
    .replace(/\b(?:(\d{4})[- ]?)?(?:h2|(?:second|2nd) half)\b/, "q3 to q4 $1");
}

function requested(text: string, reading: Reading): Understood {
  const soMany = SO_MANY.exec(text);
  if (soMany?.[2] ?? soMany?.[3]) return counted(soMany!, reading);
  const range = joined(text, reading) ?? listed(text, reading);
  if (range) return range;
  if (UP_TO.test(text)) return between(undefined, text.replace(UP_TO, ""), reading);
  const period = periodIn(text, reading.year, reading.order);
  if (period && "unclear" in period) return period;
  if (period) return { kind: "dates", from: period, to: SINCE.test(text) ? undefined : period };
  if (/^[a-z]+[-_#]?\d+$/.test(text) && !saysMore(text)) return between(text, text, reading);
  const wantsAll = /\b(?:all|every|everything|each)\b/.test(text) || cadenceOf(text) !== undefined;
  return wantsAll && !saysMore(text) && !/\d|\b(?:last|this|next|previous|except|excluding|but)\b/.test(text)
    ? { kind: "all" }
    : undefined;
}

/** "Last 6 months" counts back from the newest file, and "the first 3 months of 2024" within that period. */
function counted(match: RegExpExecArray, { order }: Reading): Understood {
  const [phrase, side, digits = "one"] = match;
  const unit = match[3] as Unit | undefined;
  const count = COUNTS.indexOf(digits) + 1 || Number(digits);
  const rest = match.input.replace(phrase, "");
  if (count === 0) return undefined;
  if (!saysMore(rest)) return side === "first" ? undefined : { kind: "last", count, unit };
  const whole = rest.startsWith(" of ", match.index) || rest.startsWith(" in ", match.index)
    ? periodIn(rest, undefined, order)
    : undefined;
  if (!whole || !unit || "unclear" in whole) return undefined;
  const index = side === "first" ? edgeOf(whole, "first", unit) : edgeOf(whole, "last", unit) - count + 1;
  return { kind: "dates", from: { unit, index }, to: { unit, index: index + count - 1 } };
}

/** "A to B". A bare hyphen joins only two of a kind, as in `2023-2024`, `jan-mar 2024` and `1-5`. */
function joined(text: string, reading: Reading): Understood {
  for (const { 0: word, index } of text.matchAll(TO)) {
    const [from, to] = [text.slice(0, index), text.slice(index + word.length)];
    const range = between(from, to, reading);
    if (range) return range;
  }
  for (const { index } of text.matchAll(/-/g)) {
    const [from, to] = [text.slice(0, index), text.slice(index + 1)];
    const range = between(from, to, reading);
    if (!range || "unclear" in range) continue;
    if (range.kind === "dates" && range.from?.unit === range.to?.unit) return range;
    const areAlike = !findPeriod(text) && serialIn(from)?.prefix.endsWith(serialIn(to)?.prefix ?? "");
    if (range.kind === "numbers" && areAlike) return range;
  }
}

/** "January, February and June 2024". A part that names no period, such as "costs and revenue", is passed over. */
function listed(text: string, { order, year }: Reading): Understood {
  const parts = text.split(/,(?! ?\d{4}\b)|(?<=\d{4}),| (?:and|&|vs\.?|versus) /).filter(saysMore);
  if (parts.length < 2) return undefined;
  const only: Period[] = [];
  for (const [at, part] of parts.entries()) {
    const period = periodIn(part, parts.slice(at).map(yearIn).find(Boolean) ?? year, order);
    if (!period || "unclear" in period) return period;
    only.push(period);
  }
  const by = (edge: "first" | "last"): Period[] => only.toSorted((a, b) => spanOf(a)[edge] - spanOf(b)[edge]);
  return { kind: "dates", from: by("first")[0], to: by("last").at(-1), only };
}

function between(from: string | undefined, to: string | undefined, { order, year }: Reading): Understood {
  // In "March to June 2024", the first end takes its year from the other.
  const endAt = (text?: string, other?: string, shift = 0): Period | Unclear | undefined => {
    const borrowed = yearIn(other) ?? year;
    return text === undefined ? undefined : periodIn(text, borrowed && borrowed + shift, order);
  };
  const [first, last] = [endAt(from, to), endAt(to, from)];
  if (first && "unclear" in first) return first;
  if (last && "unclear" in last) return last;
  if ((from !== undefined && !first) || (to !== undefined && !last)) return numbers(from, to);
  if (!first || !last || spanOf(first).first <= spanOf(last).last) return { kind: "dates", from: first, to: last };
  // "November to February 2024" starts in 2023.
  return findPeriod(from!)
    ? { kind: "dates", from: first, to: endAt(to, from, 1) as Period }
    : { kind: "dates", from: endAt(from, to, -1) as Period, to: last };
}

/** "PO-2000" looks like a year, until the other end shows that it is none. */
function numbers(from?: string, to?: string): Understood {
  const [first, last] = [from, to].map((end) => end === undefined ? undefined : serialIn(end));
  if ((from !== undefined && !first) || (to !== undefined && !last)) return undefined;
  return { kind: "numbers", from: first?.number, to: last?.number, prefix: (first ?? last)!.prefix };
}
