// Whether somebody other than its author stands behind a claim.

import { barToVouching, type History, isFreshAt, signedReads, standsAlone, type Verdict } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import type { Backing, ReviewCause } from "../cause.ts";
import type { Remedy } from "../remedy.ts";

/** Who stands behind a claim, or what it still lacks. */
export type Acceptance =
  | { readonly accepted: true; readonly backing: Backing }
  | { readonly accepted: false; readonly cause: ReviewCause; readonly remedy: Remedy };

/** Judges the review of a claim at the change's level. */
export function acceptanceOf(judged: Case, history: History): Acceptance {
  const { claim, status, moves } = history;
  const finding = openFinding(history);
  if (finding) return finding;
  const accepts = status === "accepted"
    ? moves.filter((move) => move.type === "verdict").filter(({ move }) => move === "accept")
    : [];
  const lacks = accepts.map((accept) => lackOf(judged, history, accept));
  const good = accepts[lacks.indexOf(undefined)];
  if (good) return { accepted: true, backing: { act: "accepted", by: good.by.name } };

  // A task's claim needs no review: it is sound only if its signer may vouch for the worker, so it is one already.
  if (claim.contract !== undefined) return { accepted: true, backing: { act: "verified", by: claim.by.name } };
  if (standsAlone(claim.by)) {
    const needsReview = isStrict(judged) && !claim.by.roles.includes("human");
    if (!needsReview) return { accepted: true, backing: { act: "run", by: claim.by.name } };
    const approver = judged.forge?.approvals.find((by) => !barToVouching(by, claim.by, "judging"));
    if (approver) return { accepted: true, backing: { act: "approved-on-forge", by: approver.name } };
  }
  const cause = lacks.at(-1) ?? { kind: "unreviewed", author: claim.by.name };
  return { accepted: false, cause, remedy: { kind: "review" } };
}

/** The argument over a claim that has not been settled, if there is one. */
export function openFinding({ claim, status, moves }: History): Acceptance & { accepted: false } | undefined {
  const last = moves.findLast(({ move }) => move === (status === "countered" ? "counter" : "contest"));
  if (!last || (status !== "countered" && status !== "contested")) return undefined;
  const remedy: Remedy = status === "countered"
    ? { kind: "respond", claim: claim.id, author: claim.by.name }
    : { kind: "answer-contest", claim: claim.id };
  return { accepted: false, cause: { kind: status, by: last.by.name, detail: last.reason }, remedy };
}

/** Whether the level asks for a review of a runner's claims, and for a reason with each accept. */
function isStrict({ change, obligation }: Case): boolean {
  return change.policy.review === "levels" && obligation.level >= 2;
}

function lackOf(judged: Case, { replays }: History, { by, reason }: Verdict): ReviewCause | undefined {
  const replayed = replays.some((replay) => replay.agrees && replay.by.name === by.name);
  if (isStrict(judged) && !reason?.trim() && !replayed) {
    return { kind: "bare-accept", by: by.name, level: judged.obligation.level };
  }
  const unread = judged.change.policy.reviewersRead && !by.roles.includes("human") ? unreadBy(judged, by.name) : [];
  return unread.length > 0 ? { kind: "accepted-unread", by: by.name, paths: unread } : undefined;
}

/** The changed files of which no read is recorded for this identity, at their present hash. */
function unreadBy({ change, ledger }: Case, name: string): string[] {
  const reads = signedReads(ledger, name);
  return change.impact.changedFiles.filter((path) => {
    const entry = change.after.snapshot.files.get(path);
    const canBeOpened = entry?.kind === "file" || entry?.kind === "executable";
    return canBeOpened && !reads.some((files) => isFreshAt(files, path, () => entry.hash));
  });
}
