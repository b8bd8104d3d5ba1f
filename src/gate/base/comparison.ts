// Tells what a change broke from what was broken before it.

import { decodeText } from "../../host/mod.ts";
import {
  bestVouched,
  type ClaimBody,
  type Diagnostic,
  failureOf,
  type History,
  type TestResult,
} from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { isFreshFor } from "../evidence/freshness.ts";
import { titleOf } from "../evidence/lost_tests.ts";
import type { NamedCheck } from "../policy/policy.ts";
import { BaseRuns } from "./base_runs.ts";
import { movedFindings } from "./moved_findings.ts";

/** From the most lenient to the strictest. */
const ORIGINS = ["inherited", "unclear", "new", "unknown"] as const;

/**
 * Where a failure comes from. It is `inherited` if the base fails in the same way, `unclear` if the base fails and the
 * two cannot be told apart, and `unknown` until the base has run.
 */
export type Origin = typeof ORIGINS[number];

/** A failed test or a finding, and where it comes from. */
export interface Traced extends Partial<Diagnostic> {
  readonly origin: Origin;
}

/** How a run that failed compares with the base. */
export interface Comparison {
  /** Of the run as a whole. */
  readonly origin: Origin;
  readonly items: readonly Traced[];
  /** Whether the base is known to fail too, in whatever way. */
  readonly baseFails: boolean;
  /** The runs on the base that show this. */
  readonly restsOn: readonly History[];
}

/** A run, signed or not, with what its lists hold. */
export interface Shown {
  readonly claim: ClaimBody;
  readonly tests?: readonly TestResult[];
  readonly diagnostics?: readonly Diagnostic[];
}

/** A run that the ledger holds. */
export function shownBy({ ledger }: Situation, { claim }: History): Shown {
  return { claim, tests: ledger.testsOf(claim), diagnostics: ledger.diagnosticsOf(claim) };
}

/** Whether a failure of this origin need not block. Only review by evidence lets one through. */
export function isExcused({ policy }: Change, origin: Origin): boolean {
  return policy.review === "evidence" && (origin === "inherited" || origin === "unclear");
}

/** Compares a failed run of a check with what is known of the base. */
export function compareWithBase(situation: Situation, check: NamedCheck, shown: Shown): Comparison {
  const base = new BaseRuns(situation, check);
  const { claim: { run }, tests } = shown;
  if (run?.fault === undefined && tests?.some(({ outcome }) => outcome === "failed")) {
    return compareTests(situation.change, base, shown);
  }
  if (run?.fault === undefined && !tests && check.predicate !== "tests-pass") {
    return compareFindings(situation, check, base, shown);
  }
  // Nothing shows that a single test passed, or that none of those that failed is new.
  const restsOn = base.complete();
  return { origin: restsOn.length > 0 ? "new" : "unknown", items: [], baseFails: allFailed(restsOn), restsOn };
}

function compareTests(
  change: Change,
  base: BaseRuns,
  { claim, tests = [], diagnostics = [] }: Shown,
): Comparison {
  const originOf = (test: TestResult): Origin => {
    if (test.file !== undefined && !change.before.snapshot.files.has(test.file)) return "new";
    if (base.of(test.file).length === 0) return "unknown";
    const outcomes = base.outcomesOf(test);
    if (outcomes.size !== 1 || !outcomes.has("failed")) return "new";
    // Where nothing at all passes on the base, the fault may lie with the copy that it ran in.
    const isAlive = base.of(test.file).some(({ claim: { run } }) => run?.tests?.passed);
    return isAlive && !mayStandForOthers(change, test) ? "inherited" : "unclear";
  };
  const said = new Map(diagnostics.map((diagnostic) => [diagnostic.test, diagnostic]));
  const items = tests.filter(({ outcome }) => outcome === "failed").map((test): Traced => (
    { test: test.id, path: test.file, ...said.get(test.id), origin: originOf(test) }
  ));
  const old = items.filter(({ origin }) => origin === "inherited" || origin === "unclear");
  const nonePassed = !claim.tree && tests.every(({ outcome }) => outcome === "failed" || outcome === "skipped");
  return {
    origin: strictest([...items.map(({ origin }) => origin), ...nonePassed ? ["new" as const] : []]),
    items,
    baseFails: old.length > 0,
    restsOn: [...new Set(old.flatMap(({ path }) => base.of(path)))],
  };
}

/** In an edited file, an old id may hide a new test: one of the same name, or all of them if the file does not load. */
function mayStandForOthers({ before, after }: Change, { id, file }: TestResult): boolean {
  if (file === undefined || before.snapshot.files.get(file)?.hash === after.snapshot.files.get(file)?.hash) {
    return false;
  }
  const [was, now] = [before, after].map(({ snapshot }) => decodeText(snapshot.read(file) ?? new Uint8Array()));
  // Some runners put the titles of suites before a test's own, and some put parameters or subtests after it.
  const words = (titleOf(id).replace(/[[/].*/s, "") || id).split(" ");
  const count = (text: string, title: string): number =>
    text.split(new RegExp(`(?<=["'\`]|\\b(?:def|fn|func|fun|void) +)${RegExp.escape(title)}(?=["'\`(])`)).length - 1;
  const title = words.map((_, at) => words.slice(at).join(" ")).find((each) => count(was!, each) > 0);
  return title === undefined || count(now!, title) > count(was!, title);
}

function compareFindings(situation: Situation, check: NamedCheck, base: BaseRuns, shown: Shown): Comparison {
  const findings = shown.diagnostics ?? [];
  const against = (run: History): Comparison => compareOutputs(situation, check, shown, run);
  const complete = base.complete();
  const passed = complete.find(({ claim }) => failureOf(claim) === undefined);
  if (complete[0]) return against(passed ?? complete[0]);
  // A baseline of an older commit can excuse a finding. It cannot blame one, since the linter's settings may differ.
  return bestVouched(base.partial()).map(against).find(({ origin }) => origin === "inherited") ??
    {
      origin: "unknown",
      items: findings.map((each) => ({ ...each, origin: "unknown" })),
      baseFails: false,
      restsOn: [],
    };
}

function compareOutputs({ change, ledger }: Situation, check: NamedCheck, shown: Shown, run: History): Comparison {
  const { claim } = run;
  const now = shown.diagnostics ?? [];
  const whole = (origin: Origin): Comparison => (
    { origin, items: now.map((each) => ({ ...each, origin })), baseFails: allFailed([run]), restsOn: [run] }
  );
  if (!allFailed([run]) || claim.run?.fault !== undefined) return whole("new");
  const was = (ledger.diagnosticsOf(claim) ?? []).filter(({ path }) =>
    path === undefined || isFreshFor(change, claim, change.before.moduleOf(path))
  );
  if (![was, now].every((findings) => findings.some(({ path }) => path !== undefined))) return whole("unclear");

  const old = movedFindings({ before: change.before.snapshot, after: change.after.snapshot }, was, now);
  // Beside errors, nothing shows whether a warning alone would fail the check.
  const warningsFail = was.every(({ warning, path }) => warning || path === undefined);
  const items = now.map((finding): Traced => {
    const counts = finding.path !== undefined && (warningsFail || !finding.warning);
    return { ...finding, origin: old.has(finding) ? "inherited" : counts ? "new" : "unclear" };
  });
  const isComparable = claim.run?.exitCode === shown.claim.run?.exitCode && listsAll(check, now);
  const origin = strictest([...items.map(({ origin }) => origin), isComparable ? "inherited" : "unclear"]);
  return { origin, items, baseFails: true, restsOn: [run] };
}

/** A build stops at its first errors, and a chain of commands at the first that fails. What comes after is unseen. */
function listsAll({ predicate, run }: NamedCheck, findings: readonly Diagnostic[]): boolean {
  const unplaced = findings.flatMap(({ path, message }) => path === undefined ? [message] : []);
  return (predicate === "lint-clean" || predicate === "typecheck-clean") &&
    ![...run, ...unplaced].some((text) => text.includes("&&"));
}

function allFailed(runs: readonly History[]): boolean {
  // A run that Assay could not start says nothing of the base.
  return runs.length > 0 && runs.every(({ claim }) => failureOf(claim) !== undefined && claim.run?.exitCode !== -1);
}

function strictest(origins: readonly Origin[]): Origin {
  return ORIGINS.findLast((origin) => origins.includes(origin)) ?? "inherited";
}
