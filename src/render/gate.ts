import type { GateReport, Row } from "../gate/mod.ts";
import { ROW_STATUSES } from "../gate/report.ts";
import { counted, listed } from "../host/mod.ts";
import type { Problem } from "../ledger/mod.ts";
import { cutShort, safe, type Style } from "./style.ts";

const MAX_LINES = 20;

/** Rows that say the same of several modules. */
export interface RowGroup extends Omit<Row, "module"> {
  readonly modules: readonly string[];
}

/** "level 1: 1 module changed, 3 affected" */
export function headline(
  { level, changed, radius, changedFiles }: Pick<GateReport, "level" | "changed" | "radius" | "changedFiles">,
): string {
  if (changedFiles.length === 0) return "nothing has changed";
  return `level ${level}: ${counted(changed.length, "module")} changed, ${radius.length} affected`;
}

/** Puts rows that share a cause together, the worst first. */
export function groupRows(rows: readonly Row[]): RowGroup[] {
  const cause = ({ status, predicate, reason, untested }: Row): string =>
    `${status} ${predicate} ${status === "ok" && untested} ${reason}`;
  const groups = Map.groupBy(rows, cause).values().map((group) => ({
    ...group[0]!,
    modules: group.map(({ module }) => module),
  }));
  return [...groups].sort((a, b) => ROW_STATUSES.indexOf(b.status) - ROW_STATUSES.indexOf(a.status));
}

/** The lines for what is wrong with the ledger. */
export function problemLines(problems: readonly Problem[], style: Style): string[] {
  const lines = problems.flatMap((
    { message, fix },
  ) => [`${style.bad("problem:")} ${safe(message)}`, `  fix: ${safe(fix)}`]);
  return cutShort(lines, MAX_LINES);
}

/** As many names as fit a column, and how many more there are. */
export function shortList(names: readonly string[], room = 40): string {
  const fitting = [4, 3, 2].map((most) => listed(names, most)).find((text) => text.length <= room);
  return fitting ?? listed(names, 1);
}

/** "3, 7-9" */
export function lineRanges(lines: readonly number[]): string {
  const starts = lines.flatMap((line, index) => lines[index - 1] === line - 1 ? [] : [index]);
  return listed(
    starts.map((start, index) => {
      const [first, last] = [lines[start], lines[(starts[index + 1] ?? lines.length) - 1]];
      return first === last ? `${first}` : `${first}-${last}`;
    }),
    12,
  );
}
