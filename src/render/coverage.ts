import { counted, listed } from "../host/mod.ts";
import type { Coverage } from "../tasks/mod.ts";
import { cutShort, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

/** The summary, and then the files behind each gap. */
export function renderCoverage(coverage: Coverage, style: Style): string {
  const { complete, summary, items, unmatched, toReview, notFound = [] } = coverage;
  const gaps = items.filter(({ status, files, label }) => status !== "read" && files.some((file) => file !== label));
  const rows = gaps.map((
    { status, label, files },
  ) => [[status.replace("_", " "), style.warn] as const, label, listed(files)]);
  const notes = [
    unmatched.length > 0 &&
    `${counted(unmatched.length, "file")} matched nothing, and earned nothing: ${listed(unmatched, 8)}`,
    notFound.length > 0 && `listed as opened, and not found: ${listed(notFound, 8)}`,
    toReview.length > 0 && `the admission rules ask for a review of ${listed(toReview, 8)}`,
  ].filter((note) => note !== false);
  return paragraphs(
    (complete ? style.good : style.bad)(safe(summary)),
    cutShort(table(rows), 20),
    noteLines(notes, style),
  );
}
