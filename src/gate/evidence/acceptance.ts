// Whether somebody other than its author stands behind a claim.

import { isRecord, listed } from "../../host/mod.ts";
import { barToVouching, type History, shortId, standsAlone, type Verdict } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import { FIX } from "../report.ts";

/** Who stands behind a claim, or what it still lacks. */
export type Acceptance =
  | { readonly accepted: true; readonly how: string }
  | { readonly accepted: false; readonly how: string; readonly fix: string };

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
  if (good) return { accepted: true, how: `accepted by ${good.by.name}` };

  // A task's claim is itself the second word: it is sound only if its signer may vouch for the worker.
  if (claim.contract !== undefined) return { accepted: true, how: `verified by ${claim.by.name}` };
  if (standsAlone(claim.by)) {
    const needsReview = judged.obligation.level >= 2 && !claim.by.roles.includes("human");
    if (!needsReview) return { accepted: true, how: `run by ${claim.by.name}` };
    const approver = judged.forge?.approvals.find((by) => !barToVouching(by, claim.by, "judging"));
    if (approver) return { accepted: true, how: `approved by ${approver.name} on the pull request` };
  }
  return { accepted: false, how: lacks.at(-1) ?? `${claim.by.name}'s claim waits for a review`, fix: FIX.accept };
}

/** The argument over a claim that has not been settled, if there is one. */
export function openFinding({ claim, status, moves }: History): Acceptance & { accepted: false } | undefined {
  const last = moves.findLast(({ move }) => move === (status === "countered" ? "counter" : "contest"));
  if (!last) return undefined;
  const id = shortId(claim.id);
  if (status === "countered") {
    const fix = `assay respond ${id} accept-finding|contest --reason "…" --as ${claim.by.name}`;
    return { accepted: false, how: `${last.by.name} countered: ${last.reason}`, fix };
  }
  if (status !== "contested") return undefined;
  const fix = `assay review ${id} accept|counter --reason "…" --as REVIEWER`;
  return { accepted: false, how: `${last.by.name} contests the finding: ${last.reason}`, fix };
}

function lackOf(judged: Case, { replays }: History, { by, reason }: Verdict): string | undefined {
  const replayed = replays.some((replay) => replay.agrees && replay.by.name === by.name);
  if (judged.obligation.level >= 2 && !reason?.trim() && !replayed) {
    return `at level ${judged.obligation.level}, ${by.name}'s accept needs a reason or a replay`;
  }
  const unread = judged.change.policy.reviewersRead && !by.roles.includes("human") ? unreadBy(judged, by.name) : [];
  return unread.length > 0 ? `${by.name} accepted without opening ${listed(unread)}` : undefined;
}

/** The changed files of which no read is recorded for this identity, at their present hash. */
function unreadBy({ change, ledger }: Case, name: string): string[] {
  const reads = ledger.records("read").flatMap(({ by, data }) => {
    return by.name === name && isRecord(data) && isRecord(data.files) ? [data.files] : [];
  });
  return change.impact.changedFiles.filter((path) => {
    const entry = change.after.snapshot.files.get(path);
    const canBeOpened = entry?.kind === "file" || entry?.kind === "executable";
    return canBeOpened && !reads.some((files) => files[path] === entry.hash);
  });
}
