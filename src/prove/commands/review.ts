import { judgeWith } from "../../gate/commands/gate.ts";
import {
  askEach,
  caseOf,
  openProject,
  openSession,
  signerFor,
  type SignerOptions,
  type Supplement,
} from "../../gate/io/mod.ts";
import {
  badNewsIn,
  type Case,
  changedSince,
  decide,
  type GateReport,
  isFreshFor,
  isPartlyFresh,
  judgeChecks,
} from "../../gate/mod.ts";
import { AssayError, listed, Refusal } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import {
  type Author,
  type Body,
  failureOf,
  findClaim,
  type History,
  mayReview,
  moveOn,
  type Predicate,
  shortId,
  type Status,
  type VerdictBody,
  type VerdictKind,
  VERDICTS,
} from "../../ledger/mod.ts";
import { replayClaim, type RerunOptions } from "../io/replay_claim.ts";

/** What to review, and how. */
export interface ReviewOptions extends SignerOptions, RerunOptions {
  /** A claim's id, any unique start of one, or "pending" for all fresh claims that wait. */
  readonly id: string;
  readonly verdict: VerdictKind;
  readonly reason?: string;
  /** Run the claim's commands again, and accept only if the outcomes agree. */
  readonly replay?: boolean;
  /** Accept although the same check also failed on the same code. */
  readonly override?: boolean;
}

/** What a review did. */
export interface ReviewReport {
  readonly reviewed: readonly {
    readonly claim: string;
    readonly predicate: Predicate;
    readonly subjects: readonly string[];
    readonly status: Status;
    /** The failed, refuted or escalated claims that this set aside. */
    readonly overrides: readonly string[];
  }[];
  /** The pending claims that could not be given this verdict. */
  readonly refused: readonly { readonly claim: string; readonly reason: string; readonly hint: string }[];
  /** The required claims files that the reviewer checked again, if any waited for that. */
  readonly facts?: readonly string[];
  /** Where the gate stands afterwards. */
  readonly gate: GateReport;
}

/** Judges one claim, or all that wait. A refused move on one claim throws; among the pending ones it is reported. */
export async function reviewWith(options: ReviewOptions, supplements: readonly Supplement[]): Promise<ReviewReport> {
  checkOptions(options);
  const project = await openProject(options);
  const signer = await signerFor(project, options, ["reviewer", "human"]);
  if (!mayReview(signer.roles)) {
    throw new Refusal(`${signer.name} is no reviewer`, "leave the review to CI, a reviewer or a person");
  }
  const session = await openSession(project, { narrow: options.id === "pending" });
  const { journal } = session;
  const isBatch = options.id === "pending";

  const refused: ReviewReport["refused"][number][] = [];
  const orRefuse = (claim: string, error: unknown): [] => {
    if (!isBatch || !(error instanceof Refusal)) throw error;
    refused.push({ claim, reason: error.message, hint: error.hint });
    return [];
  };
  const chosen: string[] = [];
  for (const history of isBatch ? pendingIn(caseOf(session)) : [findClaim(journal.ledger, options.id)]) {
    try {
      verdictOn(history, signer, options, caseOf(session)); // refuses before a replay, not after it
      if (options.replay) {
        const { agrees, differences } = await replayClaim(session, history.claim, signer, options);
        const message = `The replay of claim ${shortId(history.claim.id)} disagrees: ${listed(differences)}`;
        if (!agrees) throw new Refusal(message, "find out why, and refute the claim if it is false");
      }
      chosen.push(history.claim.id);
    } catch (error) {
      orRefuse(history.claim.id, error);
    }
  }

  const records = chosen.length === 0
    ? []
    : await askEach(supplements, session, (supplement) => supplement.signedWithVerdicts?.(session, signer));
  const entries = chosen.length === 0 ? [] : await journal.append(signer, (ledger) => {
    const verdicts = chosen.flatMap((id): Body[] => {
      try {
        return [verdictOn(findClaim(ledger, id), signer, options, caseOf(session, ledger))];
      } catch (error) {
        return orRefuse(id, error);
      }
    });
    return { bodies: [...verdicts, ...records] };
  });
  const reviewed = entries.filter((entry) => entry.type === "verdict").map(({ claim: id, overrides = [] }) => {
    const { claim, status } = findClaim(journal.ledger, id);
    return { claim: id, predicate: claim.predicate, subjects: Object.keys(claim.subjects), status, overrides };
  });
  const confirmed = isBatch && options.verdict === "accept"
    ? await askEach(supplements, session, (supplement) => supplement.confirm?.(session, signer))
    : [];
  const facts = confirmed.map(({ claimsFile }) => claimsFile);
  return { reviewed, refused, ...facts.length > 0 && { facts }, gate: await judgeWith(session, supplements) };
}

function checkOptions({ verdict, reason, replay, override }: ReviewOptions): void {
  conform(oneOf(VERDICTS), verdict, complainAbout("verdict"));
  if (verdict !== "accept" && (replay || override)) {
    throw new AssayError("Only an accept can replay or override", "leave out --replay and --override");
  }
  if (override && !reason?.trim()) {
    throw new Refusal("An override takes a reason", 'add --reason "why the failure does not count"');
  }
}

/** The fresh claims that wait for a verdict, and the accepted ones whose accept is not enough for this change. */
function pendingIn(judged: Case): History[] {
  const { change, ledger } = judged;
  const news = badNewsIn(judged);
  const lacking = new Set(decide(judged).rows.flatMap(({ status, claim }) => status === "unreviewed" ? [claim] : []));
  const excusing = new Set(
    judgeChecks(judged, news).conclusions.flatMap(({ cause, claim }) =>
      cause.kind === "base-run-unreviewed" ? [claim] : []
    ),
  );
  return [...ledger.histories.values()].filter((history) => {
    const { claim } = history;
    if (excusing.has(claim.id)) return true;
    const status = news.statusOf(history);
    if (status === "accepted") return lacking.has(claim.id) || isBarred(history);
    if ((status !== "attested" && status !== "contested") || claim.tree === "base" || !(claim.run ?? claim.holding)) {
      return false;
    }
    if (ledger.isMerged(claim.id)) return change.impact.radius.some((module) => isFreshFor(change, claim, module));
    const needsNone = claim.by.roles.includes("human") && status === "attested" &&
      news.against(claim).failures.length === 0;
    return !needsNone && isPartlyFresh(change, claim);
  });

  function isBarred({ claim }: History): boolean {
    return !ledger.isMerged(claim.id) && news.against(claim).rulings.some(({ status }) => status === "refuted");
  }
}

function verdictOn(
  history: History,
  by: Author,
  { verdict, reason, override }: ReviewOptions,
  judged: Case,
): VerdictBody {
  const body: VerdictBody = { type: "verdict", move: verdict, ...moveOn(history, verdict, by, reason) };
  if (verdict !== "accept") return body;

  const { claim } = history;
  const cannot = (why: string, hint: string): Refusal =>
    new Refusal(`Cannot accept claim ${shortId(claim.id)}: ${why}`, hint);
  if (!isPartlyFresh(judged.change, claim)) {
    const cause = listed(changedSince(judged, claim)) || "its code";
    throw cannot(`it is stale, since ${cause} changed`, "make a fresh claim with `assay prove`");
  }
  const { failures, rulings } = badNewsIn(judged).against(claim);
  if (failures[0] && !override) {
    const why = `the same check also failed on this code (${failureOf(failures[0].claim)})`;
    throw cannot(why, 'if that failure does not count, add --override and --reason "why"');
  }
  if (rulings[0] && !(by.roles.includes("human") && body.reason)) {
    const why = `claim ${shortId(rulings[0].claim.id)} about the same code is ${rulings[0].status}`;
    throw cannot(why, "a human may accept it, with a reason");
  }
  const overrides = [...failures, ...rulings].map((other) => other.claim.id);
  return overrides.length > 0 ? { ...body, overrides } : body;
}
