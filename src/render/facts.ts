import {
  FACT_VERDICTS,
  type FactReport,
  type FactResult,
  type FactVerdict,
  type RecordedFact,
  shown,
} from "../facts/mod.ts";
import { clipped, counted, listed } from "../host/mod.ts";
import { shortId } from "../ledger/mod.ts";
import { type Cell, cutShort, nextLine, paragraphs, type Style, table } from "./style.ts";

const MOST_ROWS = 100;
const MOST_DETAIL = 400;

/** A batch's verdicts, what was seen for each, and whether it is grounded. */
export function renderFactReport(report: FactReport & { readonly record?: string }, style: Style): string {
  const { results, record } = report;
  const counts = FACT_VERDICTS.map((verdict) =>
    [results.filter((result) => result.verdict === verdict).length, verdict] as const
  )
    .filter(([count]) => count > 0).map(([count, verdict]) => `${count} ${verdict.toLowerCase()}`);
  const grounding = report.grounded ? style.good("grounded") : style.warn("not grounded");
  // In a long batch, what went wrong must not be among the rows that are cut.
  const ordered = results.length > MOST_ROWS
    ? results.toSorted((a, b) => Number(isGood(a)) - Number(isGood(b)))
    : results;
  const rows = ordered.map((result) => [verdictCell(result.verdict, style), result.id, result.kind, explain(result)]);
  return paragraphs(
    `${style.bold(counts.join(", "))}: ${grounding}, weight ${report.weight}`,
    cutShort(table(rows), MOST_ROWS),
    record !== undefined && `recorded as ${shortId(record)}`,
  );
}

/** The facts in the ledger. */
export function renderFacts(facts: readonly RecordedFact[], style: Style): string {
  if (facts.length === 0) {
    return paragraphs("No facts are recorded.", nextLine("assay check FILE --claim JSON --record", style));
  }
  const rows = facts.map(({ record, verdict, fresh, claim, changed }): Cell[] => [
    [shortId(record), style.dim],
    verdictCell(verdict, style),
    fresh ? "fresh" : ["stale", style.warn],
    clipped(JSON.stringify(claim), MOST_DETAIL) + (fresh ? "" : `: ${listed(changed)} changed`),
  ]);
  const stale = facts.filter(({ fresh }) => !fresh).length;
  return paragraphs(style.bold(`${counted(facts.length, "fact")}, ${stale} stale`), table(rows));
}

/** A verdict, in its colour. */
export function verdictCell(verdict: FactVerdict, { good, bad, warn, dim }: Style): Cell {
  return [verdict, { VERIFIED: good, REFUTED: bad, INCONCLUSIVE: warn, OBSERVED: dim, INVALIDATED: bad }[verdict]];
}

function isGood({ verdict }: FactResult): boolean {
  return verdict === "VERIFIED" || verdict === "OBSERVED";
}

function explain({ verdict, detail, weight, discount, was, because, counterexample }: FactResult): string {
  const example = counterexample === undefined ? "" : `; counterexample: ${shown(counterexample)}`;
  const seen = clipped(detail, MOST_DETAIL) + example;
  if (because !== undefined) return `rests on ${because}; by itself it was ${was}: ${seen}`;
  return verdict === "VERIFIED" ? `${seen} (weight ${weight}${discount ? `: ${discount}` : ""})` : seen;
}
