// What the checks that a change owes have shown, before any approval is counted.

import type { History } from "../ledger/mod.ts";
import { failuresOf } from "./base/failures.ts";
import type { Flake } from "./base/flaky.ts";
import { silencedTests } from "./base/silenced.ts";
import type { Case } from "./case.ts";
import type { BadNews } from "./evidence/bad_news.ts";
import { judgeDuty } from "./evidence/judge_duty.ts";
import { Evidence } from "./evidence/evidence.ts";
import { type Concern, monotonicityOf } from "./evidence/monotonicity.ts";
import { voidConclusions } from "./evidence/void_runs.ts";
import { dutiesOf, type Duty, serves } from "./obligation/duty.ts";
import { type Failure, worstOf } from "./report.ts";
import type { RowConclusion } from "./rows.ts";

/** What the checks showed. */
export interface Checked {
  readonly conclusions: readonly RowConclusion[];
  /** The base's tests that no longer run. */
  readonly losses: readonly Concern[];
  readonly flakes: readonly Flake[];
  readonly failures: readonly Failure[];
}

const UNTESTED = {
  status: "weak",
  cause: { kind: "untested" },
  remedy: { kind: "prove", after: "add-a-test" },
  needsApproval: true,
} as const;

/** The evidence for each duty of a change. */
export function evidenceFor(judged: Case): Evidence[] {
  return dutiesOf(judged.obligation, judged.change.policy).map((duty) => new Evidence(judged, duty));
}

/** Judges each requirement by the evidence of its checks, and compares the tests with the base's. */
export function judgeChecks(judged: Case, news: BadNews): Checked {
  const { policy, impact } = judged.change;
  const evidence = evidenceFor(judged);
  const judges = evidence.map((each) => {
    const failures = failuresOf(judged, news, each);
    return { duty: each.duty, evidence: each, failures, judge: judgeDuty(judged, news, each, failures) };
  });
  const compared = policy.checks
    .filter((check) => check.predicate === "tests-pass" && evidence.some(({ duty }) => duty.check === check))
    .map((check) => monotonicityOf(judged, check, evidence));

  const owed = judged.obligation.requirements.filter(({ predicate }) => predicate !== "human-approved");
  const shown = owed.flatMap((requirement): RowConclusion[] => {
    const { predicate, module } = requirement;
    const found = judges.filter(({ duty }) => serves(duty, requirement))
      .flatMap(({ duty, judge }) => [...voidConclusions(judged.voidRuns ?? [], duty), judge(module)]);
    // A module is untested only if the tests of no check reach it.
    const untested = found.every(({ untested }) => untested) || undefined;
    const worst = worstOf(found);
    const refused = untested && worst.status === "ok" && policy.untested === "refuse" &&
      impact.changed.includes(module);
    return (refused ? [{ ...worst, ...UNTESTED }] : found).map((each) => (
      { predicate, module, ...each, untested }
    ));
  });
  const doubts = compared.flatMap(({ doubts }) => doubts).map(({ module, reason }): RowConclusion => ({
    predicate: "tests-pass",
    module,
    status: "weak",
    claim: null,
    cause: { kind: "base-not-run", detail: reason },
    remedy: { kind: "prove" },
  }));
  const unvouched = [
    ...judges.flatMap(({ duty, failures }) => failures.unvouched.map((run) => awaitingReview(run, duty))),
    ...compared.flatMap(({ unvouched }) => unvouched)
      .map(({ run, module }) => awaitingReview(run, { predicate: "tests-pass", modules: [module] })),
  ];
  return {
    conclusions: [...shown, ...doubts, ...unvouched],
    losses: [...compared.flatMap(({ losses }) => losses), ...silencedTests(judged, judges)],
    flakes: judges.flatMap(({ failures }) => failures.flakes),
    failures: distinct(judges.flatMap(({ failures }) => failures.listed)),
  };
}

/** What a run on the base excuses is good news, so it takes somebody else behind it, as a pass does. */
function awaitingReview(
  { claim }: History,
  { predicate, modules }: Pick<Duty, "predicate" | "modules">,
): RowConclusion {
  const cause = { kind: "base-run-unreviewed", author: claim.by.name } as const;
  return { predicate, module: modules[0]!, status: "unreviewed", claim: claim.id, cause, remedy: { kind: "review" } };
}

/** A test may fail both as it is now and as the base has it. */
function distinct(failures: readonly Failure[]): Failure[] {
  const keyOf = ({ check, standing, test, path, line, message }: Failure): string =>
    JSON.stringify([check, standing, test ?? [path, line, message]]);
  return [...Map.groupBy(failures, keyOf).values()].map(([first]) => first!);
}
