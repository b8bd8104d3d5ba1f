import { counted, listed } from "../host/mod.ts";
import type { DocumentCheck, DocumentRecord } from "../tasks/commands/document.ts";
import { describeFigureCheck } from "../tasks/mod.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

/** The figures that were taken from each source. */
export function renderDocumentRecord({ file, sources, skipped }: DocumentRecord, style: Style): string {
  const rows = sources.map(({ path, rows, totals }) => {
    return [path, counted(rows, "row"), listed(Object.entries(totals).map(([name, total]) => `${name} ${total}`), 6)];
  });
  return paragraphs(
    `Recorded the figures of ${counted(sources.length, "source")} in ${safe(file)}`,
    cutShort(table(rows), 20),
    noteLines(skipped.map((why) => `${why}, so it has no total`), style),
  );
}

/** A document's status, and each figure that no longer holds. */
export function renderDocumentCheck({ document, status, sources }: DocumentCheck, style: Style): string {
  const rows = sources.flatMap((source) =>
    describeFigureCheck(source).map((why) => [[source.status, style.bad] as const, source.path, why])
  );
  return paragraphs(
    `${(status === "current" ? style.good : style.bad)(status)}  ${safe(document)}, from ${
      counted(sources.length, "source")
    }`,
    cutShort(table(rows), 20),
    status === "contradicted" && nextLine("correct the document, then run `assay document record` again", style),
  );
}
