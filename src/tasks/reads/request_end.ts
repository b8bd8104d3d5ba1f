// Reads one end of a range: a period, or a number in a series.

import { type DateOrder, findPeriod } from "./find_period.ts";
import { namesMonth } from "./month_names.ts";
import { edgeOf, type Period } from "./period.ts";

/** Why no expected set follows from what was given. */
export interface Unclear {
  readonly unclear: string;
}

/** A place in a numbered series, such as `PO-012`. */
export interface Serial {
  readonly prefix: string;
  readonly number: number;
}

/** Words that change which period is meant, if they stand just before it. */
const SHIFTS =
  /\b(?:before|after|until|till|except|excluding|without|not|early|late|mid|spring|summer|autumn|fall|winter|(?:start|beginning|end|rest|days?|weeks?|quarters?) of)(?: the| for| of| in)?[- ]¤/;
const OTHER_CALENDARS = /\b(?:fiscal|financial year|tax year|fy\d*|ytd|year[- ]to[- ]date|h[12]|half)\b/;

/** Whether what is left of a request still speaks of time, which would change its meaning. */
export function saysMore(rest: string): boolean {
  // Digits that are joined to a period, as in `2024-001`, make it something else.
  return SHIFTS.test(rest) || OTHER_CALENDARS.test(rest) || namesMonth(rest) ||
    /\b(?:\d{4}|q\d|w\d+)\b|¤[-_/]\d/.test(rest);
}

/** The one period that a text names. "March" or "Q2" is one only with a `year` to put it in. */
export function periodIn(text: string, year?: number, order?: DateOrder): Period | Unclear | undefined {
  const mayBorrow = year !== undefined && (namesMonth(text) || /\b(?:q|w|week ?)\d/.test(text));
  const found = findPeriod(text) ?? (mayBorrow ? findPeriod(`${text} ${year}`) : undefined);
  if (!found || saysMore(found.rest)) return undefined;
  if (order) return found[order];
  return found.dmy && found.mdy && found.dmy.index !== found.mdy.index
    ? unclearOrder(text.trim())
    : found.dmy ?? found.mdy;
}

/** The number with which a text ends, and what stands before it. */
export function serialIn(text: string): Serial | undefined {
  const [, prefix = "", digits] = /^(.*?)(?<!\d)(\d{1,15})(?:\.[a-z]\w*)?$/s.exec(text.trim()) ?? [];
  return digits === undefined || namesMonth(prefix) ? undefined : { prefix, number: Number(digits) };
}

/** The year of the period in a text. */
export function yearIn(text = ""): number | undefined {
  const found = findPeriod(text);
  const period = found?.dmy ?? found?.mdy;
  return period && edgeOf(period, "first", "year");
}

/** The message for a date that can be read in two ways. */
export function unclearOrder(example: string): Unclear {
  return {
    unclear: `the date order of "${example}" is ambiguous (day or month first?): give the date order, dmy or mdy`,
  };
}
