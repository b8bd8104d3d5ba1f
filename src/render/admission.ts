import { type Admission, ADMISSIONS } from "../tasks/mod.ts";
import { cutShort, paragraphs, type Style, table } from "./style.ts";

/** How many sources had each decision, and then each source, the strictest decisions first. */
export function renderAdmissions(admissions: readonly Admission[], style: Style): string {
  const paints = { admitted: style.good, review: style.warn, excluded: style.bad };
  const groups = ADMISSIONS.map((wanted) => admissions.filter(({ decision }) => decision === wanted));
  const rows = groups.toReversed().flat()
    .map(({ decision, path, rule, reason }) => [[decision, paints[decision]] as const, path, `${rule}: ${reason}`]);
  const [admitted, review, excluded] = groups.map(({ length }) => length);
  return paragraphs(`${admitted} admitted, ${review} to review, ${excluded} excluded`, cutShort(table(rows), 40));
}
