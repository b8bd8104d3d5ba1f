// Finds the series that a folder's file names form.

import { extensionOf, nameOf } from "../../host/mod.ts";
import { type DateOrder, findLoosePeriod, findPeriod, type FoundPeriod } from "./find_period.ts";
import { namesMonth } from "./month_names.ts";
import { dateOf, edgeOf, labelOf, type Period, type Unit } from "./period.ts";
import { type Unclear, unclearOrder } from "./request_end.ts";

/** A file's place in a series. */
export interface Member {
  readonly path: string;
  readonly index: number;
  /** The other words of its name, which tell `sales_2024-01` from `costs_2024-01`. */
  readonly words: string;
}

/** Files that follow one another by date or by number. */
export interface Series {
  readonly unit: Unit | "number";
  readonly members: readonly Member[];
  label(index: number): string;
}

type Dated = ReadonlyMap<string, FoundPeriod>;

/** How many files it takes to show a habit, such as always being dated on a Monday. */
export const HABIT = 3;
/** In days. Statements that come "around the fifth" are not evenly spaced. */
const SHORTEST_MONTHLY_GAP = 21;

/** One series for each length of period in the names. `folder` lends its name to files such as `2024/March.csv`. */
export function datedSeries(paths: readonly string[], folder: string, order?: DateOrder): Series[] | Unclear {
  const plain = periodsOf(paths, (path) => periodOfFile(stemOf(path), folder));
  const vague = paths.filter((path) => !plain.has(path) || plain.get(path)!.dmy?.unit === "year");
  const dated = new Map([...plain, ...habitual(periodsOf(vague, (path) => findLoosePeriod(stemOf(nameOf(path)))))]);
  const chosen = order ?? orderOf(dated);
  if (typeof chosen === "object") return chosen;
  const byUnit = new Map<Unit, Member[]>();
  for (const [path, { [chosen]: period, rest }] of dated) {
    if (period) byUnit.getOrInsert(period.unit, []).push({ path, index: period.index, words: wordsOf(rest) });
  }
  return [...byUnit].map(([unit, members]) => seriesOf(unit, members));
}

function periodsOf(paths: readonly string[], find: (path: string) => FoundPeriod | undefined): Dated {
  return new Map(paths.flatMap((path) => {
    const found = find(path);
    return found ? [[path, found]] : [];
  }));
}

/** Keeps the loose readings under which names of one pattern are all periods, and fill at least half of their range. */
function habitual(loose: Dated): Dated {
  const patterns = Map.groupBy(loose, ([, { rest }]) => rest).values().filter((files) => {
    const places = [...new Set(files.map(([, { dmy }]) => dmy?.index ?? NaN))].sort((a, b) => a - b);
    return places.length >= HABIT && !places.includes(NaN) && places.at(-1)! - places[0]! < 2 * places.length;
  });
  return new Map(patterns.flatMap((files) => files));
}

/** A series of periods. */
export function seriesOf(unit: Unit, members: readonly Member[]): Series {
  return { unit, members, label: (index) => labelOf({ unit, index }) };
}

/** The same files, each standing for the longer period that holds it. */
export function coarsened(series: Series, unit: Unit): Series {
  const periodOf = (index: number): Period => ({ unit: series.unit as Unit, index });
  return seriesOf(
    unit,
    series.members.map((member) => ({ ...member, index: edgeOf(periodOf(member.index), "last", unit) })),
  );
}

/** The period that files dated by day stand for: statements dated at each month's end are monthly. */
export function rhythmOf({ members }: Series): Unit {
  const days = [...new Set(members.map(({ index }) => index))].sort((a, b) => a - b);
  const allAlike = (trait: (day: number) => unknown): boolean => new Set(days.map(trait)).size === 1;
  const opensQuarter = (day: number): boolean => dateOf(day).day === 1 && dateOf(day).month % 3 === 1;
  if (days.length < HABIT) return "day";
  if (allAlike((day) => `${dateOf(day).month} ${dateOf(day).day}`)) return "year";
  if (days.every(opensQuarter) || days.every((day) => opensQuarter(day + 1))) return "quarter";
  if (allAlike((day) => dateOf(day).day) || allAlike((day) => dateOf(day + 1).day)) return "month";
  if (allAlike((day) => dateOf(day).weekday)) return "week";
  return days.every((day, at) => at === 0 || day - days[at - 1]! >= SHORTEST_MONTHLY_GAP) ? "month" : "day";
}

/**
 * The longest run of names that differ in a number after the same beginning, such as `PO-012`. Where `wanted` ends with
 * the beginning of some run, it is one of those.
 */
export function numberedSeries(paths: readonly string[], wanted = ""): Series | undefined {
  const families = new Map<string, { prefix: string; width: number; members: Member[] }>();
  for (const path of paths) {
    const stem = stemOf(path);
    for (const { 0: digits, index: at } of stem.matchAll(/(?<!\d)\d{1,15}(?!\d)/g)) {
      const prefix = stem.slice(0, at);
      const family = families.getOrInsert(prefixKey(prefix), { prefix, width: digits.length, members: [] });
      if (digits.startsWith("0") || digits.length < family.width) family.width = digits.length;
      family.members.push({ path, index: Number(digits), words: "" });
    }
  }
  const ending = ` ${prefixKey(wanted)}`;
  const named = [...families].filter(([key]) => ending.endsWith(` ${key}`) || ` ${key}`.endsWith(ending));
  // `PO-001` is not answered by `INV-001`.
  if (named.length === 0 && /[-_\p{L}]$/u.test(wanted)) return undefined;
  const best = largest(named.length > 0 && wanted ? named : families, ([, { members }]) => distinct(members))?.[1];
  if (!best) return undefined;
  return {
    unit: "number",
    members: best.members,
    label: (index) => best.prefix + `${index}`.padStart(best.width, "0"),
  };
}

function prefixKey(prefix: string): string {
  return prefix.toLowerCase().replace(/[^\p{L}\d]+|(?<=\p{L})(?=\d)/gu, " ").trim();
}

/** How many different places in a series are taken. */
export function distinct(members: readonly Member[]): number {
  return new Set(members.map(({ index }) => index)).size;
}

/** The first of the items with the highest score. */
export function largest<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let best: { item: Item; score: number } | undefined;
  for (const item of items) {
    const next = { item, score: score(item) };
    if (!best || next.score > best.score) best = next;
  }
  return best?.item;
}

/** The words of a text, in lower case and without plural endings. */
export function wordsOf(text: string): string {
  return (text.toLowerCase().match(/\p{L}{2,}/gu) ?? []).map((word) => word.replace(/s$/, "")).join(" ");
}

function stemOf(path: string): string {
  // In `report.2024.03`, the last part is no extension.
  return /^\.\d+$/.test(extensionOf(path)) ? path : path.slice(0, path.length - extensionOf(path).length);
}

/** The file's own name is asked first: in `2024/03/2024-03-05.csv`, the folders only repeat it. */
function periodOfFile(stem: string, folder: string): FoundPeriod | undefined {
  // In `2024/Q2/April`, the quarter says nothing more.
  const parts = [folder, ...stem.split("/")].filter((part) => !/^q\d$/i.test(part) || !namesMonth(stem.toLowerCase()));
  for (let start = parts.length - 1; start >= 0; start--) {
    const found = findPeriod(parts.slice(start).join("/"));
    if (!found) continue;
    const isFoldersOwn = start === 0 && found.dmy?.unit === findPeriod(folder)?.dmy?.unit;
    return isFoldersOwn ? undefined : found;
  }
}

/** One name such as `25-03-2024` settles the order for all, unless another says the opposite. */
function orderOf(dated: Dated): DateOrder | Unclear {
  const doubtful = [...dated].filter(([, { dmy, mdy }]) => dmy?.index !== mdy?.index);
  if (doubtful.length === 0) return "dmy";
  const dayFirst = doubtful.every(([, { dmy }]) => dmy);
  const monthFirst = doubtful.every(([, { mdy }]) => mdy);
  if (dayFirst === monthFirst) return unclearOrder(doubtful[0]![0]);
  return dayFirst ? "dmy" : "mdy";
}
