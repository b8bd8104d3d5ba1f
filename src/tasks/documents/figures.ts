// The figures that a document takes from a table, and whether they still hold.

import { AssayError } from "../../host/mod.ts";
import { type Amount, amountOf, type DecimalMark, isAmount, markOf } from "./amount.ts";
import { columnKey } from "./column_key.ts";
import { type Cell, readTable, type Table } from "./table.ts";

/** Half a cent: the most by which a total may differ and still be current. */
export const DEFAULT_TOLERANCE = 0.005;

/** A table's row count, and the total of each column of numbers. */
export interface Figures {
  readonly rows: number;
  readonly totals: Readonly<Record<string, number>>;
}

/** Whether recorded figures still hold, from best to worst. */
export const FRESHNESS = ["current", "uncheckable", "source_gone", "contradicted"] as const;
/** Whether recorded figures still hold. */
export type FigureStatus = typeof FRESHNESS[number];

/** A figure that no longer holds. */
export interface Contradiction {
  /** "rows", or "total of COLUMN". */
  readonly figure: string;
  readonly claimed: number;
  /** Null if the column has vanished. */
  readonly current: number | null;
}

/** What became of the figures taken from one source. */
export interface FigureCheck {
  readonly status: FigureStatus;
  readonly contradictions: readonly Contradiction[];
  /** Why the source, or a column of it, could not be checked. */
  readonly reason?: string;
}

/** A column's numbers. `text` is a cell that is none. */
export type Column =
  | { readonly name: string; readonly values: readonly number[] }
  | { readonly name: string; readonly text: string; readonly hasNumbers: boolean };

/** A table's row count, and the numbers in each of its columns. */
export interface TableNumbers {
  readonly rows: number;
  readonly columns: readonly Column[];
}

const BLANK = /^(?:|[-–—]+|n\/?a|#n\/a|null|none|nan|\\n)$/i;

/** Where a document's figures are recorded. */
export function figuresFile(document: string): string {
  return `${document}.figures.json`;
}

/**
 * Reads a table as CSV, TSV or JSON, by the extension of `path`. Throws if it is no table, or if a number such as
 * `1.234` could be either and nothing shows which.
 */
export function readTableNumbers(bytes: Uint8Array, path: string, decimal?: DecimalMark): TableNumbers {
  const table = readTable(bytes, path);
  return { rows: table.rows.length, columns: columnsOf(table, path, decimal) };
}

function columnsOf(table: Table, path: string, decimal?: DecimalMark): Column[] {
  const read = table.columns.map((name, at) => {
    const cells = table.rows.map((row) => row[at] ?? "").filter((cell) => !BLANK.test(`${cell}`));
    const amounts = cells.map(amountOfCell);
    return { name, cells, amounts, text: cells.find((_, row) => !isAmount(amounts[row]!)) };
  });
  const shared = markOf(read.filter(({ text }) => text === undefined).flatMap(({ amounts }) => amounts));
  return read.map(({ name, cells, amounts, text }) => {
    if (text !== undefined) return { name, text: `${text}`, hasNumbers: amounts.some(isAmount) };
    const mark = markOf(amounts) ?? decimal ?? shared ?? (table.pointIsDecimal ? "." : undefined);
    const doubtful = amounts.findIndex((amount) => mark ? amount[mark] === undefined : amount["."] !== amount[","]);
    if (doubtful < 0) return { name, values: amounts.map((amount) => amount[mark ?? "."]!) };
    throw new AssayError(
      `${path}, column "${name}": cannot tell which mark is the decimal one in "${cells[doubtful]}"`,
      "write all its numbers one way, and give the decimal mark (--decimal) if they can be read in two",
    );
  });
}

function amountOfCell(cell: Cell): Amount {
  return typeof cell === "number" ? { ".": cell, ",": cell } : amountOf(cell);
}

/** The sum, without the noise that binary fractions leave in its last digits. */
export function totalOf(values: readonly number[]): number {
  const sum = Math.sumPrecise(values) + 0;
  return Number.isInteger(sum) ? sum : Number(sum.toPrecision(15));
}

/** The figures of a table. */
export function figuresOf({ rows, columns }: TableNumbers): Figures {
  const numeric = columns.filter((column) => "values" in column).filter(({ values }) => values.length > 0);
  return { rows, totals: Object.fromEntries(numeric.map(({ name, values }) => [name, totalOf(values)])) };
}

/** Compares recorded figures with a table as it is now. The tolerance is absolute, and a row count has none. */
export function compareFigures(
  claimed: Figures,
  { rows, columns }: TableNumbers,
  tolerance: number = DEFAULT_TOLERANCE,
): FigureCheck {
  const byKey = new Map(columns.map((column) => [columnKey(column.name), column]));
  const contradictions: Contradiction[] = [];
  let reason: string | undefined;
  if (rows !== claimed.rows) contradictions.push({ figure: "rows", claimed: claimed.rows, current: rows });
  for (const [name, total] of Object.entries(claimed.totals)) {
    const column = byKey.get(columnKey(name));
    if (column && "text" in column) {
      reason ??= `column "${name}" now holds "${column.text}", which is not a number`;
      continue;
    }
    const current = column ? totalOf(column.values) : null;
    const holds = current !== null && isNear(current, total, tolerance);
    if (!holds) contradictions.push({ figure: `total of ${name}`, claimed: total, current });
  }
  // A column with both numbers and text never had a total, so a change to its numbers would go unseen.
  for (const column of columns) {
    if ("text" in column && column.hasNumbers) {
      reason ??= `column "${column.name}" holds "${column.text}" among its numbers, so it has no total`;
    }
  }
  if (contradictions.length > 0) return { status: "contradicted", contradictions, reason };
  return { status: reason ? "uncheckable" : "current", contradictions, reason };
}

/** Each thing that a check found wrong, in words. */
export function describeFigureCheck({ contradictions, reason }: FigureCheck): string[] {
  const changes = contradictions.map(({ figure, claimed, current }) =>
    `${figure} was ${claimed}, and is ${current ?? "gone"}`
  );
  return reason ? [...changes, reason] : changes;
}

/** Whether two numbers differ by no more than a tolerance, their own rounding aside. */
export function isNear(a: number, b: number, tolerance: number): boolean {
  return Math.abs(a - b) <= tolerance + Number.EPSILON * Math.abs(a);
}
