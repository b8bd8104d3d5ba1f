// The moves that can be made on a claim, and the status that they lead to. Appending and the gate both use this.

import { counted, listed } from "../host/mod.ts";
import type { Claim, ClaimBody, Move, Replay, ResponseKind, VerdictKind } from "./entry.ts";
import { barToVouching, isWitness, sameAuthor, standsAlone } from "./vouching.ts";

/** From the most lenient to the strictest. Where branches judged a claim differently, the strictest stands. */
const STRICTNESS = [
  "accepted",
  "attested",
  "contested",
  "countered",
  "superseded",
  "escalated",
  "refuted",
  "failed",
] as const;

/** Where a claim stands. It is derived from its history, and never stored. */
export type Status = typeof STRICTNESS[number];

const COUNTERS_TO_ESCALATE = 3;

const LEADS_TO = {
  "accept": "accepted",
  "counter": "countered",
  "refute": "refuted",
  "escalate": "escalated",
  "accept-finding": "superseded",
  "contest": "contested",
  "supersede": "superseded",
} as const satisfies Record<VerdictKind | ResponseKind, Status>;

interface State {
  readonly status: Status;
  readonly counters: number;
}

/** A claim and all that was said of it. */
export interface History extends State {
  readonly claim: Claim;
  /** The legal moves, each after those that it follows. */
  readonly moves: readonly Move[];
  /** The entries that nothing follows yet. The next move follows them all. */
  readonly heads: readonly string[];
  readonly replays: readonly Replay[];
}

/** Why a move is not allowed, and what to do instead. */
export interface Objection {
  readonly why: string;
  readonly hint: string;
}

/** Why a claim's run is no evidence, or undefined if it succeeded or failed only as the base does. */
export function failureOf({ run, predicate, tree }: ClaimBody): string | undefined {
  if (!run) return undefined;
  if (run.fault) return run.fault;
  if (run.tests?.failed && !run.inherited) {
    return `${counted(run.tests.failed, "test")} failed: ${listed(run.failing?.tests ?? [])}`;
  }
  if (run.exitCode !== 0 && !run.inherited) {
    return run.failing?.tests.length ? listed(run.failing.tests) : `exit code ${run.exitCode}`;
  }
  if (predicate !== "tests-pass" && predicate !== "behavior-preserved") return undefined;
  // The base's tests of one edited file may all be red. It is the change's own run that must hold a pass.
  if (run.inherited && tree) return undefined;
  if (run.tests && run.tests.passed + run.tests.flaky === 0) {
    return run.tests.skipped > 0 ? "every test was skipped" : "no test ran";
  }
}

/** Whether a run is more than its author's word. */
export function isVouched({ claim, status }: History): boolean {
  return status === "accepted" || standsAlone(claim.by);
}

/** Whether a runner made a claim, or ran it again and saw the same. */
export function isWitnessed({ claim, replays }: History): boolean {
  return isWitness(claim.by) || replays.some(({ by, agrees }) => agrees && isWitness(by));
}

/**
 * Of several runs, those that are more than their author's word; or all, while none is. A run that nobody has accepted
 * thus adds nothing to those that the gate passes on.
 */
export function bestVouched(runs: readonly History[]): readonly History[] {
  const vouched = runs.filter(isVouched);
  return vouched.length > 0 ? vouched : runs;
}

/** What speaks against a move on a claim in this state, if anything. */
export function objectionTo(
  { move, by, reason }: Pick<Move, "move" | "by" | "reason">,
  claim: Claim,
  { status }: State,
): Objection | undefined {
  const attestor = claim.by.name;
  if (status === "failed") return { why: "its run failed", hint: "mend the failure, then run `assay prove`" };
  if (status === "refuted" || status === "superseded") {
    return { why: `it is ${status}, which is final`, hint: "make a new claim with `assay prove`" };
  }
  if (move === "accept-finding" || move === "contest" || move === "supersede") {
    if (!sameAuthor(by, claim.by)) {
      return { why: `only ${attestor} may answer for it`, hint: `leave it to ${attestor}` };
    }
    if (status === "escalated") return { why: "it is escalated", hint: "a human must accept or refute it" };
    if (move !== "supersede" && status !== "countered") {
      return { why: `it is ${status}, so there is no finding to answer`, hint: "see `assay claims`" };
    }
  } else {
    const bar = barToVouching(by, claim.by, "judging");
    if (bar === "role") return { why: `${by.name} is no reviewer`, hint: "leave the review to a reviewer or a person" };
    if (bar) return { why: `it is ${attestor}'s own claim`, hint: "somebody else must review it" };
    if (status === "countered") {
      return { why: "its finding is not answered yet", hint: `${attestor} must answer with \`assay respond\`` };
    }
    if (status === "escalated" && !(by.roles.includes("human") && (move === "accept" || move === "refute"))) {
      return { why: "it is escalated", hint: "a human must accept or refute it" };
    }
  }
  if (move !== "accept" && move !== "supersede" && move !== "accept-finding" && !reason?.trim()) {
    const wanted = move === "contest" ? "the harm that following the finding would do" : "what you found";
    return { why: `to ${move} takes a reason`, hint: `add --reason, naming ${wanted}` };
  }
}

/** Plays a claim's moves, in any order. Those that were not allowed, or follow what is not there, are left out. */
export function historyOf(
  claim: Claim,
  moves: readonly Move[],
  replays: readonly Replay[],
): { history: History; rejected: { move: Move; why: string }[] } {
  // A run on the base reports what is so there, failures included, and is reviewed like any report.
  const states = new Map<string, State>([[claim.id, {
    status: failureOf(claim) && claim.tree !== "base" ? "failed" : "attested",
    counters: 0,
  }]]);
  const heads = new Set([claim.id]);
  const played: Move[] = [];
  const rejected: { move: Move; why: string }[] = [];
  const join = (ids: Iterable<string>): State => [...ids].map((id) => states.get(id)!).reduce(stricter);
  const canPlay = (move: Move): boolean => move.follows.every((id) => states.has(id));

  let waiting = moves.toSorted((a, b) => a.id < b.id ? -1 : 1);
  for (let ready = waiting.filter(canPlay); ready.length > 0; ready = waiting.filter(canPlay)) {
    waiting = waiting.filter((move) => !canPlay(move));
    for (const move of ready) {
      const state = join(move.follows);
      const objection = objectionTo(move, claim, state);
      if (objection) {
        rejected.push({ move, why: objection.why });
        continue;
      }
      states.set(move.id, advance(state, move));
      move.follows.forEach((id) => heads.delete(id));
      heads.add(move.id);
      played.push(move);
    }
  }
  rejected.push(...waiting.map((move) => ({ move, why: "it follows an entry that is not in the ledger" })));
  return { history: { ...join(heads), claim, moves: played, heads: [...heads].sort(), replays }, rejected };
}

function advance({ counters }: State, { move }: Move): State {
  if (move !== "counter") return { status: LEADS_TO[move], counters };
  return { status: counters + 1 >= COUNTERS_TO_ESCALATE ? "escalated" : "countered", counters: counters + 1 };
}

function stricter(a: State, b: State): State {
  const { status } = STRICTNESS.indexOf(a.status) >= STRICTNESS.indexOf(b.status) ? a : b;
  return { status, counters: Math.max(a.counters, b.counters) };
}
