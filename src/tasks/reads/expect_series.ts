// Derives the expected set from a request and the names in a folder.

import { listed } from "../../host/mod.ts";
import type { ExpectedItem, ExpectedSet } from "./coverage.ts";
import { dateOf, edgeOf, labelOf, type Period, periodAt, type Unit, UNITS } from "./period.ts";
import { cadenceOf, type Question, type Range, rangeOf } from "./request.ts";
import type { Unclear } from "./request_end.ts";
import {
  coarsened,
  datedSeries,
  distinct,
  HABIT,
  largest,
  type Member,
  numberedSeries,
  rhythmOf,
  type Series,
  seriesOf,
  wordsOf,
} from "./series.ts";

const MAX_ITEMS = 1_000_000;
const NOUNS = {
  day: "daily reports",
  week: "weekly reports",
  month: "monthly reports",
  quarter: "quarterly reports",
  year: "yearly reports",
  number: "numbered files",
} as const;

/** The items that a question asks of a folder, each with the files that could be it. `folder` is its own name. */
export function expectSeries(paths: readonly string[], question: Question = {}, folder = ""): ExpectedSet {
  const dated = datedSeries(paths, folder, question.dateOrder);
  const range = rangeOf(question, "unclear" in dated ? undefined : onlyYearOf(dated));
  if ("unclear" in range) return range;
  const found = chooseSeries(paths, dated, range, cadenceOf(question.request));
  if ("unclear" in found) return found;
  const series = { ...found, members: requestedFamily(found.members, question.request) };
  const [first, last] = boundsOf(series, range);
  if (!(first <= last)) return { unclear: "the range ends before it starts, or holds no file to count from" };
  if (last - first >= MAX_ITEMS) {
    return {
      unclear: `${series.label(first)} to ${series.label(last)} is over a million items: ask for a shorter range`,
    };
  }
  const items = itemsOf(series, first, last, wantedIn(series, range, question.request));
  const matched = new Set(items.flatMap(({ candidates }) => candidates));
  const unmatched = paths.filter((path) => !matched.has(path));
  const hasHoles = range.kind === "dates" && range.only && items.length <= last - first;
  const title = hasHoles
    ? `${NOUNS[series.unit]} for ${listed(range.only.map(labelOf))}`
    : titleOf(series, first, last);
  return { title, where: "in this folder", items, unmatched };
}

/** The year of all the files, if they share one. It is then the year of a request for "March". */
function onlyYearOf(dated: readonly Series[]): number | undefined {
  const years = new Set(dated.flatMap((series) => coarsened(series, "year").members.map(({ index }) => index)));
  return years.size === 1 ? [...years][0] : undefined;
}

function chooseSeries(
  paths: readonly string[],
  all: readonly Series[] | Unclear,
  range: Range,
  cadence?: Unit,
): Series | Unclear {
  const none = { unclear: "the file names form no series of dates or numbers" };
  if (range.kind === "numbers") {
    return numberedSeries(paths, range.prefix) ?? { unclear: "no file is numbered in the way that was asked for" };
  }
  if ("unclear" in all) return all;
  const dated = datedAs(all, cadence, range);
  const numbered = numberedSeries(paths);
  const prefersNumbers = numbered !== undefined && (!dated || explainsMore(numbered, dated));
  if (range.kind === "all" || (range.kind === "last" && !range.unit)) {
    const best = prefersNumbers ? numbered : dated;
    return best && distinct(best.members) > 1 ? best : none;
  }
  if (!dated) return { unclear: "no file's name holds a date with its year" };
  // `2024-01` to `2024-52` are not twelve months and forty strays.
  const counted = new Set(prefersNumbers ? numbered.members.map(({ path }) => path) : []);
  if (dated.members.length === 0 || !dated.members.every(({ path }) => counted.has(path))) return dated;
  return { unclear: "the files are numbered, not dated: give a range of numbers, or no request" };
}

/** Most dated names also read as numbered ones, so a stray `2024-13` must not turn months into numbers. */
function explainsMore(numbered: Series, dated: Series): boolean {
  const [numbers, dates] = [distinct(numbered.members), distinct(dated.members)];
  return numbers > (dated.unit === "year" || dates === 1 ? dates : dates + 2);
}

function datedAs(all: readonly Series[], cadence: Unit | undefined, range: Range): Series | undefined {
  const commonest = largest(all, ({ members }) => distinct(members));
  if (cadence) {
    const exact = all.find(({ unit }) => unit === cadence);
    if (exact || !commonest || UNITS.indexOf(commonest.unit as Unit) > UNITS.indexOf(cadence)) {
      return exact ?? seriesOf(cadence, []);
    }
    // Quarterly reports that are still to be made need all of the monthly ones.
    return commonest.unit === "day" ? coarsened(commonest, cadence) : commonest;
  }
  const ends = range.kind === "dates" ? [range.from, range.to] : range.kind === "last" ? [range] : [];
  const asksForDays = ends.some((end) => end?.unit === "day");
  if (commonest) {
    return commonest.unit === "day" && !asksForDays ? coarsened(commonest, rhythmOf(commonest)) : commonest;
  }
  // With no file to go by, "March to June" still shows that months are meant. "2024" shows nothing.
  const unit = range.kind === "dates" ? (range.from ?? range.to)?.unit : undefined;
  return unit && unit !== "year" ? seriesOf(unit, []) : undefined;
}

/** Where a folder holds a series of sales and one of costs, a request that names one leaves the other out. */
function requestedFamily(members: readonly Member[], request = ""): readonly Member[] {
  const families = [...Map.groupBy(members, ({ words }) => words)].filter(([, family]) => family.length >= HABIT);
  const asked = wordsOf(request).split(" ");
  const score = (words: string): number => words.split(" ").filter((word) => word && asked.includes(word)).length;
  const best = families.reduce((most, [words]) => Math.max(most, score(words)), 0);
  const others = new Set(families.map(([words]) => words).filter((words) => score(words) < best));
  return members.filter(({ words }) => !others.has(words));
}

function boundsOf({ unit, members }: Series, range: Range): [first: number, last: number] {
  const oldest = members.reduce((least, { index }) => Math.min(least, index), Infinity);
  const newest = members.reduce((most, { index }) => Math.max(most, index), -Infinity);
  if (range.kind === "numbers") return [range.from ?? oldest, range.to ?? newest];
  if (range.kind === "last" && !range.unit) return [Math.max(0, newest - range.count + 1), newest];
  if (range.kind === "all" || unit === "number") return [oldest, newest];
  if (range.kind === "dates") {
    return [
      range.from ? edgeOf(range.from, "first", unit) : oldest,
      range.to ? edgeOf(range.to, "last", unit) : newest,
    ];
  }
  const counted = range.unit ?? unit;
  const latest = edgeOf({ unit, index: newest }, "last", counted);
  return [edgeOf({ unit: counted, index: latest - range.count + 1 }, "first", unit), newest];
}

/** Which places between the ends of a range are asked for. */
function wantedIn({ unit }: Series, range: Range, request = ""): (index: number) => boolean {
  if (unit === "number") return () => true;
  const skipsWeekends = unit === "day" && /\b(?:weekday|(?:business|working) day)/i.test(request);
  const only = range.kind === "dates" ? range.only : undefined;
  return (index) =>
    !(skipsWeekends && dateOf(index).weekday > 4) &&
    (only?.some((period) => edgeOf(period, "first", unit) <= index && index <= edgeOf(period, "last", unit)) ?? true);
}

function itemsOf(series: Series, first: number, last: number, isWanted: (index: number) => boolean): ExpectedItem[] {
  const byIndex = Map.groupBy(series.members, ({ index }) => index);
  const belongs = kinship(series.members);
  const items: ExpectedItem[] = [];
  for (let index = first; index <= last; index++) {
    if (!isWanted(index)) continue;
    const members = byIndex.get(index) ?? [];
    items.push({
      label: series.label(index),
      candidates: members.some(belongs) ? members.map(({ path }) => path) : [],
    });
  }
  return items;
}

/** Among files that are nearly all `sales_…`, a lone `costs_2024-03` does not stand in for March's sales. */
function kinship(members: readonly Member[]): (member: Member) => boolean {
  const [usual = "", family = []] = largest(Map.groupBy(members, ({ words }) => words), ([, all]) => all.length) ?? [];
  if (usual === "" || family.length < Math.max(HABIT, members.length * 2 / 3)) return () => true;
  const known = new Set(usual.split(" "));
  return ({ words }) => words === "" || words.split(" ").some((word) => known.has(word));
}

function titleOf({ unit, label }: Series, first: number, last: number): string {
  if (unit !== "number" && unit !== "year") {
    const year: Period = { unit: "year", index: periodAt("year", edgeOf({ unit, index: first }, "last", "day")) };
    const isWholeYear = edgeOf(year, "first", unit) === first && edgeOf(year, "last", unit) === last;
    if (isWholeYear) return `${labelOf(year)} ${NOUNS[unit]}`;
  }
  return `${NOUNS[unit]} ${first === last ? `for ${label(first)}` : `from ${label(first)} to ${label(last)}`}`;
}
