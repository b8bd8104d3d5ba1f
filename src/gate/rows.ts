// Counts approvals in, and keeps one row for each predicate and module.

import type { Predicate } from "../ledger/mod.ts";
import { judgeApproval } from "./approval.ts";
import type { Case } from "./case.ts";
import type { BadNews } from "./evidence/bad_news.ts";
import { approvalAfter, giveUpsIn } from "./give_up.ts";
import { type Conclusion, type Row, worded, worstOf } from "./report.ts";

/** A conclusion about one predicate of one module. Of several, the worst becomes the row. */
export interface RowConclusion extends Conclusion {
  readonly predicate: Predicate;
  readonly module: string;
}

/** A reason for which a module needs a person's approval. */
export interface Ask {
  readonly module: string;
  readonly reason: string;
}

/** The rows for what was concluded, and for what is asked of a person. */
export function rowsOf(
  judged: Case,
  news: BadNews,
  conclusions: readonly RowConclusion[],
  asks: readonly Ask[],
): Row[] {
  const { changed } = judged.change.impact;
  const approvalOf = judgeApproval(judged, news);
  const orApproved = (found: RowConclusion): RowConclusion => {
    const approval = found.needsApproval ? approvalOf(found.module, found.cause) : undefined;
    return approval?.status === "ok" ? { ...found, ...approval, remedy: undefined, needsApproval: false } : found;
  };
  const predicate = "human-approved";
  const asked = [...Map.groupBy(asks, ({ module }) => module)].map(([module, group]): RowConclusion => (
    { predicate, module, ...approvalOf(module, { kind: "needs-person", details: group.map(({ reason }) => reason) }) }
  ));
  const givenUp = giveUpsIn(judged).filter(({ stands }) => stands).reverse().flatMap((giveUp) =>
    (changed.length > 0 ? changed : ["."]).map((module): RowConclusion => (
      { predicate, module, ...approvalAfter(giveUp, approvalOf(module, { kind: "gave-up", detail: giveUp.reason })) }
    ))
  );
  const all = [...conclusions.map(orApproved), ...asked, ...givenUp];
  return [...Map.groupBy(all, ({ predicate, module }) => `${predicate} ${module}`).values()].map(worstOf)
    .map(({ predicate, module, ...found }) => ({ predicate, module, ...worded(found) }));
}
