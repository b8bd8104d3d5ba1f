// Calendar arithmetic. Each period is a whole number in its unit, so that the next one is always one more.

/** The lengths of period, from the shortest. Weeks are ISO weeks. */
export const UNITS = ["day", "week", "month", "quarter", "year"] as const;
/** A length of period. */
export type Unit = typeof UNITS[number];

/** One day, week, month, quarter or year. */
export interface Period {
  readonly unit: Unit;
  readonly index: number;
}

/** The days from one to another, both included, counted from 1 January 1970. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

const DAY_MS = 86_400_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 } as const;
/** Day 0 was a Thursday, three days into its week. */
const THURSDAY = 3;

/** Undefined if the calendar has no such day. */
export function day(year: number, month: number, dayOfMonth: number): Period | undefined {
  const index = Date.UTC(year, month - 1, dayOfMonth) / DAY_MS;
  const date = dateOf(index);
  return date.month === month && date.day === dayOfMonth ? { unit: "day", index } : undefined;
}

/** Undefined if the year has no such ISO week. */
export function week(year: number, number: number): Period | undefined {
  const index = periodAt("week", Date.UTC(year, 0, 4) / DAY_MS) + number - 1;
  return dateOf(index * 7).year === year ? { unit: "week", index } : undefined;
}

/** The nth month or quarter of a year, or the year itself. Undefined if there is none. */
export function partOfYear(unit: keyof typeof MONTHS_IN, year: number, nth = 1): Period | undefined {
  const perYear = 12 / MONTHS_IN[unit];
  return nth >= 1 && nth <= perYear ? { unit, index: year * perYear + nth - 1 } : undefined;
}

/** A day's place in the calendar. Monday is weekday 0. */
export function dateOf(dayIndex: number): { year: number; month: number; day: number; weekday: number } {
  const date = new Date(dayIndex * DAY_MS);
  const weekday = (date.getUTCDay() + 6) % 7;
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate(), weekday };
}

/** The days of a period. */
export function spanOf({ unit, index }: Period): Span {
  if (unit === "day") return { first: index, last: index };
  if (unit === "week") return { first: index * 7 - THURSDAY, last: index * 7 + THURSDAY };
  const start = (at: number): number => Date.UTC(0, at * MONTHS_IN[unit] - 1900 * 12, 1) / DAY_MS;
  return { first: start(index), last: start(index + 1) - 1 };
}

/** The index of the period that holds a day. */
export function periodAt(unit: Unit, dayIndex: number): number {
  if (unit === "day") return dayIndex;
  if (unit === "week") return Math.floor((dayIndex + THURSDAY) / 7);
  const { year, month } = dateOf(dayIndex);
  return Math.floor((year * 12 + month - 1) / MONTHS_IN[unit]);
}

/** The index, in another unit, of a period's first or last part. A week belongs to the month and year of its Thursday. */
export function edgeOf(period: Period, edge: keyof Span, unit: Unit): number {
  if (period.unit === "week" && unit !== "day") return periodAt(unit, period.index * 7);
  const dayIndex = spanOf(period)[edge];
  if (unit !== "week" || period.unit === "day") return periodAt(unit, dayIndex);
  return edge === "first" ? Math.ceil(dayIndex / 7) : Math.floor(dayIndex / 7);
}

/** `2024-03-05`, `2024-W10`, `03/2024`, `Q1 2024` or `2024`. */
export function labelOf(period: Period): string {
  const two = (number: number): string => String(number).padStart(2, "0");
  const { year, month, day } = dateOf(edgeOf(period, "first", "day") + (period.unit === "week" ? THURSDAY : 0));
  switch (period.unit) {
    case "day":
      return `${year}-${two(month)}-${two(day)}`;
    case "week":
      return `${year}-W${two(period.index - week(year, 1)!.index + 1)}`;
    case "month":
      return `${two(month)}/${year}`;
    case "quarter":
      return `Q${period.index % 4 + 1} ${year}`;
    case "year":
      return String(year);
  }
}
