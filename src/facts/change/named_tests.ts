// Whether a named test passes, and whether it fails without the change.

import {
  baseJobFor,
  BaseRuns,
  currentAnswers,
  Evidence,
  isFreshFor,
  type Job,
  type NamedCheck,
  questionsOf,
  staleSubjects,
  testChecksOf,
  testsAmong,
} from "../../gate/mod.ts";
import { counted, listed, sortedSet } from "../../host/mod.ts";
import type { History, Outcome, TestResult } from "../../ledger/mod.ts";
import { filesWriting, names, type TestName, titleIn } from "./test_name.ts";
import { type ChangeView, credulousView, doubt, isUndisputed, type Seen, unvouched } from "./view.ts";

/** One test, as one fresh run listed it. */
interface Listed extends TestResult {
  readonly run: History;
  readonly check: NamedCheck;
}

/** Whether every test that a name stands for passes on the code as it is now. */
export function testPasses(name: TestName, view: ChangeView): Seen {
  const tests = listedIn(view, name);
  if (tests.length === 0) return unlisted(name, view);
  const ended = (outcome: Outcome): Listed[] => tests.filter((test) => test.outcome === outcome);
  const passes = Map.groupBy(ended("passed").filter(({ run }) => isUndisputed(run)), ({ id }) => id);
  const lacking = (outcome: Outcome): Listed[] => ended(outcome).filter(({ id }) => !passes.has(id));

  if (lacking("failed").length > 0) return { holds: false, detail: `${idsOf(lacking("failed"))} failed` };
  const unsteady = [...ended("flaky"), ...ended("failed").filter((test) => !isSetAside(test, view))];
  if (unsteady.length > 0) return doubt(`${idsOf(unsteady)} passed, and also failed on the same code`);
  if (lacking("skipped").length > 0) return doubt(`${idsOf(lacking("skipped"))} was skipped`);
  const disputed = tests.filter(({ id, run }) => !passes.has(id) || view.news().against(run.claim).rulings.length > 0);
  if (disputed.length > 0) return doubt(`the run in which ${idsOf(disputed)} passed is disputed`);

  const runs = [...passes.values()].map((each) => each.map(({ run }) => run));
  const waiting = runs.find((each) => !each.some(view.counts));
  if (waiting) return unvouched(waiting);
  const by = sortedSet(runs.map((each) => each.find(view.counts)!.claim.by.name));
  const what = passes.size === 1 ? idsOf(tests) : counted(passes.size, "test");
  return { holds: true, detail: `${what} passed, run by ${listed(by)}` };
}

/** Whether a test passes now, and at least one of its cases fails without the change. */
export function testFixed(name: TestName, view: ChangeView): Seen {
  const now = testPasses(name, view);
  if (!now.holds) return now;
  const tests = new Map(listedIn(view, name).map((test) => [test.id, test]));
  const before = [...tests.values()].map((test) => failsAsNew(test, view) ?? failsOnBase(test, name, view));
  return before.find(({ holds }) => holds) ?? before.find(({ holds }) => holds === undefined) ?? before[0]!;
}

/** The runs that would list a test, where no passing run that counts has taken in its file. */
export function runsListing(name: TestName, view: ChangeView): Job[] {
  const { after } = view.change;
  const files = name.file === undefined ? filesWriting(name, after) : [name.file];
  return reportingChecks(view).flatMap((check): Job[] => {
    const evidence = evidenceOf(view, check);
    const tests = testsAmong(files.filter((path) => after.snapshot.files.has(path)), check, after).filter((path) =>
      !evidence.sound(after.moduleOf(path)).some((run) => view.counts(run) && evidence.takesIn(run, path))
    );
    return tests.length > 0 ? [{ ...evidence.duty, modules: sortedSet(tests.map(after.moduleOf)), tests }] : [];
  });
}

/** The runs that would show how a test ends on the base, if it is there. Holding tries the new ones. */
export function baseRunsListing(name: TestName, view: ChangeView): Job[] {
  const { change } = view;
  const files = filesWriting(name, change.before);
  return reportingChecks(view).flatMap((check) => {
    const known = new BaseRuns(view, check);
    const tests = testsAmong(files, check, change.before).filter((path) => !known.of(path).some(view.counts));
    return tests.length > 0 ? [baseJobFor(change, check, tests)] : [];
  });
}

function reportingChecks({ change }: ChangeView): NamedCheck[] {
  return testChecksOf(change).filter(({ report }) => report !== undefined);
}

function evidenceOf(view: ChangeView, check: NamedCheck, tree?: "base-tests"): Evidence {
  const predicate = tree ? "behavior-preserved" : check.predicate;
  return new Evidence(view, { predicate, scope: check.scope, tree, check, modules: [] });
}

/** A run that failed for another test's sake still tells how this one ended. */
function listedIn(view: ChangeView, name: TestName, tree?: "base-tests"): Listed[] {
  const { change, ledger } = view;
  return reportingChecks(view).flatMap((check) => {
    const { claims, worthOf } = evidenceOf(view, check, tree);
    return claims.flatMap((run) => {
      const { claim, status } = run;
      if (status === "failed" ? claim.run?.check !== check.name : worthOf(run).flaw !== undefined) return [];
      const isFresh = ({ file }: TestResult): boolean =>
        file === undefined
          ? staleSubjects(change, claim).length === 0
          : isFreshFor(change, claim, change.graphOf(tree).moduleOf(file));
      const tests = ledger.testsOf(claim)?.filter((test) => names(name, test) && isFresh(test)) ?? [];
      return tests.map((test) => ({ ...test, run, check }));
    });
  });
}

function unlisted(name: TestName, view: ChangeView): Seen {
  const { after } = view.change;
  if (reportingChecks(view).length === 0) {
    return doubt('no check of the policy has a "report" that lists its tests', "means");
  }
  if (name.file !== undefined && !after.snapshot.files.has(name.file)) {
    return { holds: false, detail: `there is no file ${name.file}` };
  }
  if (runsListing(name, credulousView(view)).length > 0) {
    return doubt("no fresh run lists it: run `assay prove`", "run");
  }
  const where = name.file === undefined ? "" : ` in ${name.file}`;
  // A file that has the title may have failed to load, and a title that is computed may be in any file.
  if (name.file === undefined || filesWriting(name, after).length > 0) {
    return doubt(`no fresh run lists a test "${name.parts.join(" > ")}"${where}`);
  }
  return { holds: false, detail: `there is no test "${titleIn(name)}"${where}` };
}

function isSetAside({ run, check }: Listed, view: ChangeView): boolean {
  const topic = { predicate: check.predicate, check: check.name };
  return run.status === "failed" && !view.news().failuresOn(topic).includes(run);
}

/** What holding found of a test that the change adds. Undefined if it does not list the test as new. */
function failsAsNew({ id }: Listed, view: ChangeView): Seen | undefined {
  const tries = questionsOf(view.change).filter(({ kind }) => kind === "new-tests")
    .flatMap((question) => currentAnswers(view, question))
    .flatMap(({ answer, history }) =>
      (answer.newTests ?? []).flatMap((test) => test.id === id ? { ...test, history } : [])
    );
  const ended = new Set(tries.map(({ withoutChange }) => withoutChange));
  if (ended.size === 0) return undefined;
  if (ended.has("passes")) return { holds: false, detail: `${id} passes without the change too` };
  if (ended.has("not-run")) return doubt(`${id} did not run without the change`);
  const runs = tries.map(({ history }) => history).filter(isUndisputed);
  if (runs.length === 0) return doubt(`the run of ${id} without the change is disputed`);
  return runs.some(view.counts)
    ? { holds: true, detail: `${id} fails without the change, and passes` }
    : unvouched(runs);
}

/** A test that the base has is fixed only if the base's own form of it now passes: an edit could have gutted it. */
function failsOnBase(test: Listed, name: TestName, view: ChangeView): Seen {
  const { id, file, check } = test;
  const { editedTests, policy } = view.change;
  const base = new BaseRuns(view, check);
  const ended = didNotLoad(base.of(file), file, name, view) ? new Set(["failed"]) : base.outcomesOf(test);
  const isEdited = file === undefined ? editedTests.length > 0 : editedTests.includes(file);
  if (ended.size === 0) {
    const unknown = `nothing shows how ${id} ends without the change`;
    if (policy.review !== "evidence") {
      return doubt(`${unknown}: tests are tried so under "review": "evidence"`, "means");
    }
    const isUntried = baseRunsListing(name, credulousView(view)).length > 0 ||
      questionsOf(view.change).some((question) =>
        question.path === file && currentAnswers(view, question).length === 0
      );
    return isUntried ? doubt(`${unknown}: run \`assay prove\``, "run") : doubt(unknown, "means");
  }
  if (!ended.has("failed") || ended.size > 1) {
    if (ended.has("passed") && ended.size === 1 && !isEdited) {
      return { holds: false, detail: `${id} passes on the base too` };
    }
    return doubt(`as the base has it, ${id} is ${[...ended].join(" or ")} there: add a new test that fails`);
  }
  const former = listedIn(view, name, "base-tests").filter((other) => other.id === id);
  if ((isEdited && former.length === 0) || former.some(({ outcome }) => outcome !== "passed")) {
    return doubt(`tests were edited, and nothing shows that ${id} passes as the base has it`);
  }
  const waiting = [base.of(file), former.map(({ run }) => run)].find((runs) => runs[0] && !runs.some(view.counts));
  return waiting ? unvouched(waiting) : { holds: true, detail: `${id} fails on the base, and passes` };
}

/** Whether the base has the test, and its file failed there before any test of it passed. */
function didNotLoad(runs: readonly History[], file: string | undefined, name: TestName, view: ChangeView): boolean {
  if (file === undefined || runs.length === 0 || !filesWriting(name, view.change.before).includes(file)) return false;
  return runs.every(({ claim }) => {
    const listed = view.ledger.testsOf(claim)?.filter((test) => test.file === file) ?? [];
    return claim.run?.exitCode !== 0 && listed.every((test) => test.outcome === "failed" && !names(name, test));
  });
}

function idsOf(tests: readonly Listed[]): string {
  return listed(new Set(tests.map(({ id }) => id)));
}
