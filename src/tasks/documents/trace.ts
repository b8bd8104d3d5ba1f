// Traces the numbers in a document's text to the tables that they are said to come from.

import { amountOf, type DecimalMark } from "./amount.ts";
import { columnKey } from "./column_key.ts";
import { DEFAULT_TOLERANCE, isNear, type TableNumbers, totalOf } from "./figures.ts";

/** A number in a document, and whether a source has it. */
export interface TracedFigure {
  readonly text: string;
  readonly line: number;
  readonly traced: boolean;
}

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
/** Numbering of lists and headings, addresses, dates and times: digits that state no figure. */
const NOT_FIGURES = new RegExp(
  [
    String.raw`^[\s#>]*\d+(?:[.)]\d*)*[.)]\s`,
    String.raw`\w+://\S+|\]\([^)]*\)|\[\^?\d+\]`,
    String
      .raw`\b\d{4}[-/]\d\d?(?:[-/]\d\d?)?\b|\b(?:\d\d?[-/.])?\d\d?[-/]\d{4}\b|\b\d\d?\.\d\d?\.\d{4}\b|\b\d\d?:\d\d\b`,
    String.raw`\b\d\d? ${MONTH}\b|\b${MONTH} \d\d?(?![.,]?\d)`,
  ].join("|"),
  "g",
);
const FIGURE =
  /(?<![\p{L}\d.,]|\p{L}[-_])[-−]?\p{Sc}?\d+(?:[.,'’\u00a0\u202f]\d+| \d{3}(?!\d))*(?<suffix> ?(?:%|(?:thousand|million|billion|bn|k|m)\b))?(?![\p{L}\d]|[.,]\d)/giu;
const SCALES: Readonly<Record<string, number>> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6, bn: 1e9, billion: 1e9 };

/** Each number in a text, other than dates, years and percentages, which no table's totals could show. */
export function traceFigures(
  text: string,
  sources: readonly TableNumbers[],
  { decimal = ".", tolerance = DEFAULT_TOLERANCE }: { decimal?: DecimalMark; tolerance?: number } = {},
): TracedFigure[] {
  const known = knownValues(sources);
  return text.split(/\r\n?|\n/).flatMap((line, at) =>
    [...line.replace(NOT_FIGURES, " ").matchAll(FIGURE)].flatMap(({ 0: written, groups }) => {
      const suffix = groups?.suffix ?? "";
      if (suffix.endsWith("%") || /^-?(?:19|20)\d\d$/.test(written)) return [];
      const digits = written.slice(0, written.length - suffix.length);
      const scale = SCALES[suffix.trim().toLowerCase()] ?? 1;
      const value = (amountOf(digits)[decimal] ?? NaN) * scale;
      // "1.2 million" is right for anything that rounds to it.
      const slack = Math.max(tolerance, scale / 2 / 10 ** (digits.split(decimal)[1]?.length ?? 0));
      return [{ text: written, line: at + 1, traced: known.some((candidate) => isNear(candidate, value, slack)) }];
    })
  );
}

/** Cells, and the row counts and column totals of each source and of all together. */
function knownValues(sources: readonly TableNumbers[]): number[] {
  const columns = sources.flatMap(({ columns }) => columns).filter((column) => "values" in column);
  const rows = sources.map(({ rows }) => rows);
  const alike = Map.groupBy(columns, ({ name }) => columnKey(name));
  return [
    sources.length,
    totalOf(rows),
    ...rows,
    ...[...alike.values()].map((same) => totalOf(same.flatMap(({ values }) => values))),
    ...columns.map(({ values }) => totalOf(values)),
    ...new Set(columns.flatMap(({ values }) => values)),
  ];
}
