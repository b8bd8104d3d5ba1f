// What one check's evidence says of one module.

import { commandLine, counted, listed, memoize } from "../../host/mod.ts";
import { failureOf, type History, shortId } from "../../ledger/mod.ts";
import type { Case, Situation } from "../case.ts";
import { checkNameOf } from "../obligation/duty.ts";
import { type Finding, FIX, type RowStatus } from "../report.ts";
import { acceptanceOf, openFinding } from "./acceptance.ts";
import type { BadNews } from "./bad_news.ts";
import { type ChangedLines, changedLinesOf } from "./changed_lines.ts";
import { type Evidence, isWitnessed } from "./evidence.ts";
import { culpritsOf, isAbout } from "./freshness.ts";

/** Judges a duty's evidence, module by module. Bad news comes first, and only then the passes. */
export function judgeDuty(judged: Case, news: BadNews, evidence: Evidence): (module: string) => Finding {
  const { duty } = evidence;
  const failures = news.failuresOn({ ...duty, check: checkNameOf(duty) });
  const linesIn = changedLinesOf(judged, evidence);
  const staleIn = staleFinding(judged, evidence.claims, FIX.prove);
  return (module) => {
    const [ruling] = news.rulingsOn(duty, module);
    if (ruling) return rulingFinding(ruling, evidence.sound(module));
    const sound = evidence.sound(module);
    if (failures[0]) return failureFinding(failures[0], evidence, sound);
    if (!evidence.suffice(sound, module)) {
      return shortfall(evidence, sound, module) ?? staleIn(module) ?? missing(evidence);
    }
    const found = reviewFinding(judged, evidence, sound, module);
    return duty.predicate === "tests-pass" ? withReach(judged, evidence, module, linesIn(module), found) : found;
  };
}

/** A finding that a claim decided. */
export function finding(status: RowStatus, { claim }: History, reason: string, fix: string | null): Finding {
  return { status, claim: claim.id, reason, fix };
}

/** The finding for a module that a refutation or an escalation holds for. */
export function rulingFinding(ruling: History, sound: readonly History[]): Finding {
  const { claim, status, moves } = ruling;
  const last = moves.findLast(({ move }) => status === "refuted" ? move === "refute" : move !== "accept");
  const said = `${last?.by.name}: ${last?.reason}`;
  const settle = (id: string, verdict: string): string =>
    `assay review ${shortId(id)} ${verdict} --reason "…" --as HUMAN`;
  if (status === "escalated") return finding(status, ruling, `escalated by ${said}`, settle(claim.id, "accept|refute"));
  const fix = sound[0] ? settle(sound[0].claim.id, "accept") : `mend it, then ${FIX.prove}`;
  return finding("refuted", ruling, `refuted by ${said}`, fix);
}

/** Gives the finding for a module that this branch's claims no longer fit. What was merged is only history. */
export function staleFinding(
  situation: Situation,
  claims: readonly History[],
  fix: string,
): (module: string) => Finding | undefined {
  const own = claims.filter(({ claim, status }) => !situation.ledger.isMerged(claim.id) && status !== "superseded");
  const culprits = memoize(({ claim }: History) => culpritsOf(situation, claim));
  return (module) => {
    const last = own.find(({ claim }) => isAbout(claim, module));
    if (!last) return undefined;
    const cause = listed(culprits(last)(module)) || "what it rests on";
    return finding("stale", last, `${cause} changed after claim ${shortId(last.claim.id)}`, fix);
  };
}

function failureFinding(failure: History, { duty }: Evidence, [pass]: readonly History[]): Finding {
  const why = failureOf(failure.claim) ?? "";
  const needsApproval = duty.tree === "base-tests";
  if (pass) {
    const fix = `assay review ${shortId(pass.claim.id)} accept --override --reason "…" --as REVIEWER`;
    return { ...finding("failed", failure, `it passed, but also failed on the same code: ${why}`, fix), needsApproval };
  }
  if (!needsApproval) return finding("failed", failure, why, `mend it, then ${FIX.prove}`);
  return { ...finding("failed", failure, `with the base's tests, ${why}`, FIX.approve), needsApproval };
}

/** Why the fresh claims, if there are any, are not enough. */
function shortfall(evidence: Evidence, sound: readonly History[], module: string): Finding | undefined {
  if (sound[0]) {
    const unread = evidence.whyWholeDespite(sound);
    if (unread) return finding("weak", sound[0], `the check must run whole, because of ${unread}`, FIX.prove);
    const { paths } = evidence.leftOutBy(sound);
    const shards = sound.flatMap(({ claim }) => claim.run?.shard ?? []).sort();
    if (shards.length === 0) return finding("weak", sound[0], `its run left out ${listed(paths)}`, FIX.prove);
    const reason = `no shard ran ${listed(paths)}: there is evidence from ${listed(shards, 8)} only`;
    return finding("missing", sound[0], reason, "run the lost shard, and copy its files into .assay");
  }
  const last = evidence.fresh(module).find(({ status }) => status !== "superseded");
  if (!last) return undefined;
  const flaw = evidence.flawIn(last, module);
  if (flaw) return finding("weak", last, flaw, FIX.prove);
  return finding(
    "missing",
    last,
    `claim ${shortId(last.claim.id)} ${last.status}, and nothing has passed since`,
    FIX.prove,
  );
}

function missing({ duty: { check, predicate, tree } }: Evidence): Finding {
  const none = (reason: string, fix: string = FIX.prove): Finding => ({ status: "missing", claim: null, reason, fix });
  if (!check) {
    return predicate === "no-secrets" ? none("not scanned") : none("no task is verified", "assay task verify");
  }
  if (tree === "base-tests") return none("tests were edited, so the base's must run on the new code");
  return none(`the check "${check.name}" has not run${check.platform ? ` on ${check.platform}` : ""}`);
}

function reviewFinding(judged: Case, evidence: Evidence, sound: readonly History[], module: string): Finding {
  const unseen = sound.find((history) => !isWitnessed(history));
  if (judged.witness && unseen && !evidence.suffice(sound.filter(isWitnessed), module)) {
    const fix = commandLine(["assay", "replay", shortId(unseen.claim.id), "--as", "RUNNER"]);
    return finding("weak", unseen, "no runner made or replayed it", fix);
  }
  // A second claim is no answer to a finding. Its author can always give one, for as long as it has a key.
  const disputed = evidence.fresh(module).find(({ status, claim }) =>
    (status === "countered" || status === "contested") &&
    judged.change.policy.identities.get(claim.by.name)?.key === claim.by.key
  );
  const dispute = disputed && openFinding(disputed);
  if (dispute) return finding("unreviewed", disputed, dispute.how, dispute.fix);

  const reviews = sound.map((history) => ({ history, ...acceptanceOf(judged, history) }));
  const accepted = reviews.filter((review) => review.accepted);
  const waiting = reviews.find((review) => !review.accepted);
  if (waiting && !evidence.suffice(accepted.map(({ history }) => history), module)) {
    return finding("unreviewed", waiting.history, waiting.how, waiting.fix);
  }
  const { history, how } = accepted[0]!;
  const parts = history.claim.run?.shard ? accepted.map((review) => review.history) : [history];
  return finding("ok", history, [...tally(parts), how].join(", "), null);
}

function tally(histories: readonly History[]): string[] {
  const sum = (outcome: "passed" | "flaky" | "skipped"): number =>
    histories.reduce((total, { claim }) => total + (claim.run?.tests?.[outcome] ?? 0), 0);
  const [passed, flaky, skipped] = [sum("passed"), sum("flaky"), sum("skipped")];
  if (passed + flaky === 0) return [];
  return [counted(passed + flaky, "test"), flaky > 0 && `${flaky} flaky`, skipped > 0 && `${skipped} skipped`]
    .filter((part) => part !== false);
}

/** Adds what the tests did not reach, which the policy may not let pass without a person. */
function withReach(
  { change: { policy, impact } }: Case,
  evidence: Evidence,
  module: string,
  lines: ChangedLines | undefined,
  found: Finding,
): Finding {
  const untested = !evidence.isTested(module);
  const shown = { ...found, untested, ...(lines && lines.ran < lines.total && { linesNotRun: lines.missed }) };
  const floor = evidence.duty.check?.coverage && impact.changed.includes(module) ? policy.minChangedLines : undefined;
  if (!floor || found.status !== "ok" || (lines && lines.ran * 100 >= floor * lines.total)) return shown;
  const reason = lines
    ? `tests ran ${lines.ran} of ${counted(lines.total, "changed line")}, and the policy asks for ${floor}%`
    : `no coverage was recorded for its changed lines, and the policy asks for ${floor}%`;
  return { ...shown, status: "weak", reason, fix: `add tests, then ${FIX.prove}`, needsApproval: true };
}
