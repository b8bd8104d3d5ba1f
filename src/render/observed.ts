import type { Use } from "../gate/mod.ts";
import { counted, listed } from "../host/mod.ts";
import type { ObserveReport, ObserveStep } from "../prove/commands/observe.ts";
import { type Cell, cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const MAX_ROWS = 20;
const OUTPUT_LINES = 8;

/** What is shown as a test file starts. */
export function observingLine({ tests, index, count }: ObserveStep, style: Style): string {
  return style.bold(`▸ observing ${index}/${count}: ${safe(listed(tests))}`);
}

/** What `observe` saw, and what is left to do. */
export function observeText(report: ObserveReport, style: Style): string {
  const { file, written, ran, unchanged, added, dropped, incomplete, notes } = report;
  const isOutOfDate = !written && added.length + dropped.length > 0;
  const good = style.good(written ? "OBSERVED" : "UP TO DATE");
  const verdict = isOutOfDate ? style.bad("OUT OF DATE") : incomplete.length > 0 ? style.bad("INCOMPLETE") : good;
  const rows = (uses: readonly Use[], label: Cell): Cell[][] =>
    [...Map.groupBy(uses, ({ file }) => file)].map((
      [used, users],
    ) => [label, used, `used by ${listed(users.map(({ test }) => test), 2)}`]);
  const stopped = incomplete.map(({ tests, reason }): Cell[] => [["incomplete", style.bad], listed(tests, 1), reason]);
  const output = incomplete[0]?.output.trimEnd().split("\n").slice(-OUTPUT_LINES) ?? [];
  return paragraphs(
    `${style.bold(verdict)}  ${counted(ran.length, "test file")} run, ${unchanged} unchanged`,
    cutShort(table([...rows(added, ["new", style.warn]), ...rows(dropped, ["dropped", style.dim])]), MAX_ROWS),
    cutShort(table(stopped), MAX_ROWS),
    output.map((line) => style.dim(`    ${safe(line)}`)),
    noteLines(notes, style),
    isOutOfDate
      ? nextLine(`run \`assay observe\`, and commit ${file}`, style)
      : written && nextLine(`commit ${file}`, style),
  );
}
