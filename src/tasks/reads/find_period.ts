// Finds a period in text, as people write one in a file's name or a request.

import { MONTH_NAME, monthNamed } from "./month_names.ts";
import { day, partOfYear, type Period, periodAt, week } from "./period.ts";

/** The orders in which a date that ends with its year can be written. */
export const DATE_ORDERS = ["dmy", "mdy"] as const;
/** Day first, or month first. */
export type DateOrder = typeof DATE_ORDERS[number];

/** What some text says under each date order. Undefined where the calendar has no such period. */
export interface FoundPeriod extends Readonly<Record<DateOrder, Period | undefined>> {
  /** The text in lower case, with `¤` in the period's place. */
  readonly rest: string;
}

const PARTS: Readonly<Record<string, string>> = {
  YEAR: String.raw`(?<year>(?:19|20|21)\d\d)`,
  SHORT: String.raw`['’]?(?<short>\d\d)`,
  NAME: String.raw`(?<!\p{L})GLUED(?!\p{L})`,
  GLUED: `(?<name>${MONTH_NAME})`,
  DAY: String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`,
  MONTH: String.raw`(?<month>\d\d?)`,
  WEEK: String.raw`(?<!\p{L})(?:week|wk|cw|kw|w)_?(?<week>\d\d?)`,
  QUARTER: String.raw`(?<!\p{L})(?:quarter|qtr|q)_?(?<quarter>\d)`,
  // Other words may stand between a year and a part that names itself.
  WORDS: String.raw`(?<words>\D*?)`,
  _: String.raw`(?:[-_.,/ =年月]{1,3})`,
};

/** The most specific spelling first. `_` is a separator. */
const SPELLINGS = [
  "YEAR_MONTH_DAY",
  String.raw`YEAR(?<month>\d\d)(?<day>\d\d)(?:\d{4}|\d{6})?`,
  String.raw`(?<!\p{L})(?<a>\d\d?)_(?<b>\d\d?)_YEAR`,
  String.raw`(?<a>\d\d)(?<b>\d\d)YEAR`,
  String.raw`(?<!\p{L})DAY_?(?:of |de )?NAME_?(?:de )?YEAR`,
  "NAME_?DAY_YEAR",
  "YEAR_?NAME_?DAY",
  "YEARWORDSWEEK",
  String.raw`WEEKWORDS(?<!\d)YEAR`,
  "NAME_?YEAR",
  "YEAR_?NAME",
  String.raw`YEAR(?:_|_?m|_month_?)MONTH(?!q|st|nd|rd|th)`,
  "YEARWORDSQUARTER",
  String.raw`QUARTERWORDS(?<!\d)YEAR`,
  String.raw`(?<quarter>\d)(?:q|(?:st|nd|rd|th)_(?:quarter|qtr))WORDSYEAR`,
  String.raw`(?<![\p{L}#])MONTH_YEAR`,
  String.raw`YEAR(?<month>[01]\d)`,
  String.raw`(?<month>[01]\d)YEAR`,
  "YEARWORDSNAME",
  "NAMEWORDSYEAR",
  "YEAR",
].map(compile);

/** One name of this kind proves nothing: `grammar2024` is not March, and `Apr 24` may be a day. */
const LOOSE_SPELLINGS = [
  "GLUED_?YEAR",
  "YEAR_?GLUED",
  String.raw`(?<!\bv)(?<month>\d\d)_YEAR`,
  "NAME_?SHORT",
  "QUARTER_SHORT",
].map(compile);

function compile(spelling: string): RegExp {
  const part = new RegExp(Object.keys(PARTS).join("|"), "g");
  const expand = (text: string): string => text.replace(part, (name) => name === "_" ? PARTS._! : expand(PARTS[name]!));
  return new RegExp(String.raw`(?<!\d)${expand(spelling)}(?!\d)`, "u");
}

const ANY_YEAR = new RegExp(PARTS.YEAR!);

/** The period in a text, in any letter case. Undefined if nothing in it looks like one. */
export function findPeriod(given: string): FoundPeriod | undefined {
  const text = plainly(given);
  if (!ANY_YEAR.test(text)) return undefined;
  const plain = search(text.toLowerCase(), SPELLINGS);
  if (plain && plain.dmy?.unit !== "year") return withoutStamp(plain);
  // In `SalesMarch2031`, only the capital sets the month apart.
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return spaced === text ? plain : search(spaced.toLowerCase(), SPELLINGS);
}

/** The period that a text may name, if the names beside it are written in the same way. */
export function findLoosePeriod(text: string): FoundPeriod | undefined {
  return search(plainly(text).toLowerCase(), LOOSE_SPELLINGS);
}

/** Whole letters, which macOS takes apart in file names, and one kind of dash. */
function plainly(text: string): string {
  return text.normalize("NFKC").replace(/[\p{Pd}−]/gu, "-");
}

/** In `April 2024, exported 2024-05-03` the day is only a stamp. In `2024-04 log 2024-04-09` it is what counts. */
function withoutStamp(found: FoundPeriod): FoundPeriod {
  const stamp = found.dmy ?? found.mdy;
  const other = stamp?.unit === "day" && ANY_YEAR.test(found.rest) ? search(found.rest, SPELLINGS) : undefined;
  if (!other?.dmy || other.dmy.unit === "day" || other.dmy.unit === "year") return found;
  return periodAt(other.dmy.unit, stamp!.index) === other.dmy.index ? found : other;
}

function search(text: string, spellings: readonly RegExp[]): FoundPeriod | undefined {
  let impossible: FoundPeriod | undefined;
  for (const spelling of spellings) {
    const match = spelling.exec(text);
    if (!match) continue;
    const parts = match.groups!;
    const found = {
      dmy: periodOf({ day: parts.a, month: parts.b, ...parts }),
      mdy: periodOf({ month: parts.a, day: parts.b, ...parts }),
      rest: text.replace(spelling, () => `${parts.words ?? ""}¤`),
    };
    if (found.dmy ?? found.mdy) return impossible ?? found;
    // `2024-02-30` is no day, and must not pass for February. Eight bare digits may yet be read from the other end.
    if (!/^\d{6,8}$/.test(match[0])) impossible ??= found;
  }
  return impossible;
}

function periodOf(parts: Record<string, string | undefined>): Period | undefined {
  const year = Number(parts.year ?? `20${parts.short}`);
  const month = parts.name ? monthNamed(parts.name) : Number(parts.month);
  if (parts.day) return day(year, month, Number(parts.day));
  if (parts.week) return week(year, Number(parts.week));
  if (parts.quarter) return partOfYear("quarter", year, Number(parts.quarter));
  return Number.isNaN(month) ? partOfYear("year", year) : partOfYear("month", year, month);
}
