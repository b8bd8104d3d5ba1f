import { listed, sortedSet } from "../host/mod.ts";
import { isSharedKey, type Problem } from "../ledger/mod.ts";
import { judgeApproval } from "./approval.ts";
import type { Case } from "./case.ts";
import { badNewsIn } from "./evidence/bad_news.ts";
import { judgeDuty } from "./evidence/judge_duty.ts";
import { Evidence } from "./evidence/evidence.ts";
import { type Concern, monotonicityOf } from "./evidence/monotonicity.ts";
import { voidConclusions } from "./evidence/void_runs.ts";
import { approvalAfter, giveUpsIn } from "./give_up.ts";
import { dutiesOf, serves } from "./obligation/duty.ts";
import { type Conclusion, type GateReport, type Row, worded, worstOf } from "./report.ts";

/** The gate: a pure function of the change, what it owes, and the ledger. */
export function decide(judged: Case, factRows: readonly Row[] = []): GateReport {
  const { changedFiles, changed, radius } = judged.change.impact;
  const { level, reason } = judged.obligation;
  const rows = [...rowsOf(judged), ...factRows];
  const problems = [...judged.ledger.problems, ...objectionsIn(judged)];
  const verdict = problems.length === 0 && rows.every(({ status }) => status === "ok") ? "pass" : "fail";
  return { verdict, level, reason, changedFiles, changed, radius, rows, problems, notes: notesOn(judged, rows) };
}

/** The evidence for each duty of a change. */
export function evidenceFor(judged: Case): Evidence[] {
  return dutiesOf(judged.obligation, judged.change.policy).map((duty) => new Evidence(judged, duty));
}

function rowsOf(judged: Case): Row[] {
  const { policy, impact } = judged.change;
  const news = badNewsIn(judged);
  const evidence = evidenceFor(judged);
  const judges = evidence.map((each) => ({ duty: each.duty, judge: judgeDuty(judged, news, each) }));
  const approvalOf = judgeApproval(judged, news);
  const compared = policy.checks
    .filter((check) => check.predicate === "tests-pass" && evidence.some(({ duty }) => duty.check === check))
    .map((check) => monotonicityOf(judged, check, evidence));

  const rows = new Map<string, Row>();
  const put = (predicate: Row["predicate"], module: string, found: Conclusion): void => {
    const key = `${predicate} ${module}`;
    const earlier = rows.get(key);
    const row = { predicate, module, ...worded(found) };
    rows.set(key, earlier ? worstOf([earlier, row]) : row);
  };
  const orApproved = (module: string, found: Conclusion): Conclusion => {
    const approval = found.needsApproval ? approvalOf(module, found.cause) : undefined;
    return approval?.status === "ok" ? { ...found, ...approval, remedy: undefined, needsApproval: false } : found;
  };

  const owed = Map.groupBy(judged.obligation.requirements, ({ predicate }) => predicate === "human-approved");
  for (const requirement of owed.get(false) ?? []) {
    const { predicate, module } = requirement;
    const findings = judges.filter(({ duty }) => serves(duty, requirement)).flatMap(({ duty, judge }) => [
      ...voidConclusions(judged.voidRuns ?? [], duty),
      orApproved(module, judge(module)),
    ]);
    // A module is untested only if the tests of no check reach it.
    const found = { ...worstOf(findings), untested: findings.every(({ untested }) => untested) || undefined };
    const refused = found.untested && found.status === "ok" && policy.untested === "refuse" &&
      impact.changed.includes(module);
    put(predicate, module, refused ? orApproved(module, { ...found, ...UNTESTED }) : found);
  }
  for (const { module, reason } of compared.flatMap(({ doubts }) => doubts)) {
    const cause = { kind: "no-baseline", detail: reason } as const;
    put("tests-pass", module, { status: "weak", claim: null, cause, remedy: { kind: "prove" } });
  }
  const concerns: Concern[] = [...compared.flatMap(({ losses }) => losses), ...owed.get(true) ?? []];
  for (const [module, group] of Map.groupBy(concerns, ({ module }) => module)) {
    const details = group.map(({ reason }) => reason);
    put("human-approved", module, approvalOf(module, { kind: "needs-person", details }));
  }
  for (const giveUp of giveUpsIn(judged).filter(({ stands }) => stands).reverse()) {
    for (const module of impact.changed.length > 0 ? impact.changed : ["."]) {
      const approval = approvalOf(module, { kind: "gave-up", detail: giveUp.reason });
      put("human-approved", module, approvalAfter(giveUp, approval));
    }
  }
  return [...rows.values()];
}

const UNTESTED = {
  status: "weak",
  cause: { kind: "untested" },
  remedy: { kind: "prove", after: "add-a-test" },
  needsApproval: true,
} as const;

function objectionsIn({ forge }: Case): Problem[] {
  return (forge?.objections ?? []).map((name) => (
    { message: `${name} asked for changes on the pull request`, fix: `have ${name} approve, or dismiss that review` }
  ));
}

function notesOn({ change, obligation, ledger }: Case, rows: readonly Row[]): string[] {
  const { changedFiles, affectedFiles } = change.impact;
  const relied = sortedSet(rows.flatMap(({ claim }) => claim ?? [])).flatMap((id) => ledger.histories.get(id) ?? []);
  const unmatched = sortedSet(relied.flatMap(({ claim }) => claim.run?.lines?.unmatched ?? []));
  const shared = relied.some(({ claim, moves }) => [claim, ...moves].some(({ by }) => isSharedKey(by.key)));
  return [
    ...obligation.notes,
    ...giveUpsIn({ change, ledger }).filter(({ stands }) => !stands).map(({ reason }) =>
      `before the last edit, ${reason}`
    ),
    changedFiles.length > 0 && affectedFiles.length === 0 && rows.length === 0 &&
    "only files that no code reads have changed, so nothing is owed",
    unmatched.length > 0 && `the coverage report names paths that match no one file: ${listed(unmatched)}`,
    shared && "some evidence is signed with the shared key, which does not prove who signed",
  ].filter((note) => note !== false);
}
