// What one check's evidence says of one module.

import { memoize } from "../../host/mod.ts";
import { type History, isWitnessed } from "../../ledger/mod.ts";
import type { DutyFailures } from "../base/failures.ts";
import type { Case, Situation } from "../case.ts";
import type { Cause, TestCounts } from "../cause.ts";
import type { Remedy } from "../remedy.ts";
import type { Conclusion, RowStatus } from "../report.ts";
import { acceptanceOf, openFinding } from "./acceptance.ts";
import type { BadNews } from "./bad_news.ts";
import { type ChangedLines, changedLinesOf } from "./changed_lines.ts";
import type { Evidence } from "./evidence.ts";
import { culpritsOf, isAbout } from "./freshness.ts";

const PROVE: Remedy = { kind: "prove" };
const MEND: Remedy = { kind: "prove", after: "mend" };

/** Judges a duty's evidence, module by module. Bad news comes first, and only then the passes. */
export function judgeDuty(
  judged: Case,
  news: BadNews,
  evidence: Evidence,
  failures: DutyFailures,
): (module: string) => Conclusion {
  const { duty } = evidence;
  const [failure] = failures.blocking;
  const detail = failure && failures.describe(failure);
  const linesIn = changedLinesOf(judged, evidence);
  const staleIn = staleConclusion(judged, evidence.claims, PROVE);
  return (module) => {
    const [ruling] = news.rulingsOn(duty, module);
    if (ruling) return rulingConclusion(ruling, evidence.sound(module));
    const sound = evidence.sound(module);
    if (failure) return failureConclusion(failure, detail!, evidence, sound);
    if (!evidence.suffice(sound, module)) {
      return shortfall(evidence, sound, module) ?? staleIn(module) ?? missing(evidence);
    }
    const found = failures.qualify(reviewConclusion(judged, evidence, sound, module));
    return duty.predicate === "tests-pass" ? withReach(judged, evidence, module, linesIn(module), found) : found;
  };
}

/** A conclusion that a claim decided. */
function decidedBy(status: RowStatus, { claim }: History, cause: Cause, remedy?: Remedy): Conclusion {
  return { status, claim: claim.id, cause, remedy };
}

/** The conclusion for a module that a refutation or an escalation holds for. */
export function rulingConclusion(ruling: History, sound: readonly History[]): Conclusion {
  const { claim, status, moves } = ruling;
  const last = moves.findLast(({ move }) => status === "refuted" ? move === "refute" : move !== "accept");
  const said = { by: last?.by.name, detail: last?.reason };
  if (status === "escalated") {
    return decidedBy(status, ruling, { kind: status, ...said }, { kind: "settle-escalation", claim: claim.id });
  }
  const remedy: Remedy = sound[0] ? { kind: "lift-refutation", claim: sound[0].claim.id } : MEND;
  return decidedBy("refuted", ruling, { kind: "refuted", ...said }, remedy);
}

/** Gives the conclusion for a module whose claims on this branch are stale. Merged claims are not reported as stale. */
export function staleConclusion(
  situation: Situation,
  claims: readonly History[],
  remedy: Remedy,
): (module: string) => Conclusion | undefined {
  const own = claims.filter(({ claim, status }) => !situation.ledger.isMerged(claim.id) && status !== "superseded");
  const culprits = memoize(({ claim }: History) => culpritsOf(situation, claim));
  return (module) => {
    const last = own.find(({ claim }) => isAbout(claim, module));
    if (!last) return undefined;
    return decidedBy("stale", last, { kind: "stale", claim: last.claim.id, changed: culprits(last)(module) }, remedy);
  };
}

function failureConclusion(
  failure: History,
  detail: string,
  { duty }: Evidence,
  [pass]: readonly History[],
): Conclusion {
  const needsApproval = duty.tree === "base-tests";
  if (pass) {
    const remedy: Remedy = { kind: "override-failure", claim: pass.claim.id };
    return { ...decidedBy("failed", failure, { kind: "passed-and-failed", detail }, remedy), needsApproval };
  }
  if (!needsApproval) return decidedBy("failed", failure, { kind: "failed", detail }, MEND);
  return { ...decidedBy("failed", failure, { kind: "base-tests-failed", detail }, { kind: "approve" }), needsApproval };
}

/** Why the fresh claims, if there are any, are not enough. */
function shortfall(evidence: Evidence, sound: readonly History[], module: string): Conclusion | undefined {
  if (sound[0]) {
    const unread = evidence.whyWholeDespite(sound);
    if (unread) return decidedBy("weak", sound[0], { kind: "must-run-whole", detail: unread }, PROVE);
    const { paths } = evidence.leftOutBy(sound);
    const shards = sound.flatMap(({ claim }) => claim.run?.shard ?? []).sort();
    if (shards.length === 0) return decidedBy("weak", sound[0], { kind: "tests-left-out", paths }, PROVE);
    return decidedBy("missing", sound[0], { kind: "shard-lost", paths, shards }, { kind: "run-lost-shard" });
  }
  const last = evidence.fresh(module).find(({ status }) => status !== "superseded");
  if (!last) return undefined;
  const flaw = evidence.flawIn(last, module);
  if (flaw) return decidedBy("weak", last, { kind: "flawed", detail: flaw }, PROVE);
  return decidedBy("missing", last, { kind: "withdrawn", claim: last.claim.id, status: last.status }, PROVE);
}

function missing({ duty: { check, predicate, tree } }: Evidence): Conclusion {
  const none = (cause: Cause, remedy = PROVE): Conclusion => ({ status: "missing", claim: null, cause, remedy });
  if (!check) {
    return predicate === "no-secrets"
      ? none({ kind: "not-scanned" })
      : none({ kind: "no-task" }, { kind: "verify-task" });
  }
  if (tree === "base-tests") return none({ kind: "base-tests-not-run" });
  return none({ kind: "not-run", check: check.name, platform: check.platform });
}

function reviewConclusion(judged: Case, evidence: Evidence, sound: readonly History[], module: string): Conclusion {
  const unseen = sound.find((history) => !isWitnessed(history));
  if (judged.witness && unseen && !evidence.suffice(sound.filter(isWitnessed), module)) {
    return decidedBy("weak", unseen, { kind: "unwitnessed" }, { kind: "replay", claim: unseen.claim.id });
  }
  // A newer claim does not end a dispute over an older one, whose author must respond while still on the roster.
  const disputed = evidence.fresh(module).find(({ status, claim }) =>
    (status === "countered" || status === "contested") &&
    judged.change.policy.identities.get(claim.by.name)?.key === claim.by.key
  );
  const dispute = disputed && openFinding(disputed);
  if (dispute) return decidedBy("unreviewed", disputed, dispute.cause, dispute.remedy);

  const reviews = sound.map((history) => ({ history, ...acceptanceOf(judged, history) }));
  const accepted = reviews.filter((review) => review.accepted);
  const waiting = reviews.find((review) => !review.accepted);
  if (waiting && !evidence.suffice(accepted.map(({ history }) => history), module)) {
    return decidedBy("unreviewed", waiting.history, waiting.cause, waiting.remedy);
  }
  const { history, backing } = accepted[0]!;
  const parts = history.claim.run?.shard ? accepted.map((review) => review.history) : [history];
  return decidedBy("ok", history, { kind: "passed", tests: tally(parts), backing });
}

function tally(histories: readonly History[]): TestCounts {
  const sum = (outcome: keyof TestCounts): number =>
    histories.reduce((total, { claim }) => total + (claim.run?.tests?.[outcome] ?? 0), 0);
  return { passed: sum("passed"), flaky: sum("flaky"), skipped: sum("skipped") };
}

/** Adds what the tests did not reach, which the policy may not let pass without a person. */
function withReach(
  { change: { policy, impact } }: Case,
  evidence: Evidence,
  module: string,
  lines: ChangedLines | undefined,
  found: Conclusion,
): Conclusion {
  const untested = !evidence.isTested(module);
  const shown = { ...found, untested, ...(lines && lines.ran < lines.total && { linesNotRun: lines.missed }) };
  const floor = evidence.duty.check?.coverage && impact.changed.includes(module) ? policy.minChangedLines : undefined;
  if (!floor || found.status !== "ok" || (lines && lines.ran * 100 >= floor * lines.total)) return shown;
  const cause: Cause = lines
    ? { kind: "few-lines-run", ran: lines.ran, total: lines.total, percent: floor }
    : { kind: "lines-not-measured", percent: floor };
  return { ...shown, status: "weak", cause, remedy: { kind: "prove", after: "add-tests" }, needsApproval: true };
}
