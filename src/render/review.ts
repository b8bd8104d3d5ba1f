import type { ApproveReport } from "../gate/commands/approve.ts";
import { counted, listed } from "../host/mod.ts";
import { shortId, type Status } from "../ledger/mod.ts";
import type { ReviewReport } from "../prove/commands/review.ts";
import { shortList } from "./gate.ts";
import { outlook } from "./steps.ts";
import { cutShort, nextLine, paragraphs, safe, type Style, table } from "./style.ts";

/** What a review did. */
export function reviewText({ reviewed, refused, facts, gate }: ReviewReport, style: Style): string {
  const rows = reviewed.map(({ status, claim, predicate, subjects, overrides }) => [
    [status, status === "accepted" ? style.good : style.warn] as const,
    shortId(claim),
    predicate,
    shortList(subjects),
    overrides.length > 0 ? `sets aside ${listed(overrides.map(shortId))}` : "",
  ]);
  return paragraphs(
    reviewed.length + refused.length === 0
      ? "No fresh claim waits for a review."
      : `Reviewed ${counted(reviewed.length, "claim")}.`,
    table(rows),
    facts ? [`Checked the facts in ${safe(listed(facts))} again.`] : [],
    refused.flatMap(({ reason, hint }) => [`${style.bad("refused:")} ${safe(reason)}`, `  hint: ${safe(hint)}`]),
    outlook(gate, style),
  );
}

/** Where an answer leaves a claim. */
export function respondText({ claim, status }: { claim: string; status: Status }, style: Style): string {
  const next = status === "superseded" ? "mend what was found, then assay prove" : "wait for the reviewer's verdict";
  return paragraphs(`Claim ${shortId(claim)} is ${status}.`, nextLine(next, style));
}

/** What a person has just approved. */
export function approveText({ claim, approved, gate }: ApproveReport, style: Style): string {
  const groups = Map.groupBy(approved, ({ reason }) => reason);
  const rows = [...groups].map(([reason, group]) => [shortList(group.map(({ module }) => module)), reason]);
  return paragraphs(
    claim ? `${style.bold(style.good("APPROVED"))}  claim ${shortId(claim)}` : "No approval is owed.",
    cutShort(table(rows), 20),
    outlook(gate, style),
  );
}
