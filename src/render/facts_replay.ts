import type { FactReplay } from "../facts/mod.ts";
import { listed } from "../host/mod.ts";
import { verdictCell } from "./facts.ts";
import { type Cell, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

/** What came of judging a receipt again. */
export function renderFactReplay({ outcome, changed, results, engines, report }: FactReplay, style: Style): string {
  const paint = { "same verdict": style.good, "different verdict": style.bad, "the input has changed": style.warn };
  const rows = results.map((
    { id, was, now },
    index,
  ): Cell[] => [id, verdictCell(was, style), "now", verdictCell(now, style), report.results[index]!.detail]);
  const which = outcome === "the input has changed" ? `: ${safe(listed(changed))}` : "";
  return paragraphs(
    style.bold(paint[outcome](outcome)) + which,
    table(rows),
    noteLines(engines.map((engine) => `another version judged it: ${engine}`), style),
  );
}
