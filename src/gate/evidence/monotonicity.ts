// No test that passed on the base may quietly stop running.

import { listed, memoize, once, sortedSet } from "../../host/mod.ts";
import { bestVouched, type History, isVouched, isWitnessed, type Outcome, OUTCOMES } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import { affectedTests } from "../change/check_reach.ts";
import type { Duty } from "../obligation/duty.ts";
import type { NamedCheck } from "../policy/policy.ts";
import { Evidence } from "./evidence.ts";
import { isFreshOnBase, staleSubjects } from "./freshness.ts";
import { doubtfulSkips, type Loss, lostTests, type Outcomes, type TestFile } from "./lost_tests.ts";

/** Something about a check's tests that the gate cannot let pass. */
export interface Concern {
  readonly module: string;
  readonly reason: string;
  /** The test file, where the report names one. */
  readonly path?: string;
  /** The test's id, where it is about one. */
  readonly test?: string;
  /** Set where the tests are known to be lost. */
  readonly lost?: { readonly fate: Loss["fate"]; readonly ids: readonly string[] };
}

/** How a check's tests compare with the base's. */
export interface Monotonicity {
  /** What takes a person: tests that were lost, and doubts that a run on the base did not settle. */
  readonly losses: readonly Concern[];
  /** What a run on the merge base has yet to settle. */
  readonly doubts: readonly Concern[];
  /** The runs on the base that settle a doubt, and that nobody stands behind yet. */
  readonly unvouched: readonly { readonly module: string; readonly run: History }[];
  /** The run that would settle it, if any is called for. */
  readonly baseRun?: { readonly duty: Duty; readonly tests: readonly string[] };
}

/** Compares the tests of one check, given the evidence for all that the change owes. */
export function monotonicityOf(judged: Case, check: NamedCheck, all: readonly Evidence[]): Monotonicity {
  if (!check.report) return { losses: [], doubts: [], unvouched: [] };
  const { change } = judged;
  const owed = (predicate: string): Evidence | undefined =>
    all.find(({ duty }) => duty.check === check && duty.predicate === predicate);
  const onBase: Duty = { predicate: "tests-pass", scope: "cone", tree: "base", check, modules: [] };
  const runs = new Runs(judged, owed("tests-pass"), owed("behavior-preserved"), new Evidence(judged, onBase));

  const before = affectedTests(change, check, "base");
  const paths = sortedSet([...before, ...affectedTests(change, check)]);
  const files = [...paths, undefined].flatMap((path) => runs.fileAt(path, before) ?? []);
  const moduleOf = (path: string | undefined): string =>
    path === undefined ? change.impact.changed[0] ?? "." : change.moduleOf(path);

  const lost = Map.groupBy(lostTests(files), ({ path, fate }) => `${fate} ${path}`).values().map((group): Concern => {
    const [{ path, fate }] = group as [typeof group[number]];
    const ids = group.map(({ id }) => id);
    const reason = `passed on the base, and now ${fate}: ${listed(ids)}`;
    return { module: moduleOf(path), reason, path, lost: { fate, ids } };
  });
  const changed = new Set(change.impact.changedFiles);
  const namesFiles = files.some(({ path, now }) => path !== undefined && now.size > 0);
  const open = files.flatMap((file) => {
    const reason = doubtAbout(file, changed, namesFiles);
    return reason
      ? [{ path: file.path, module: moduleOf(file.path), reason, tried: runs.wasTried(file.path, before) }]
      : [];
  });
  const unsettled = open.filter(({ tried }) => tried).map(({ module, path, reason }): Concern => (
    { module, path, reason: `${reason}, and the base could not be run to compare` }
  ));
  const unvouched = files.filter((file) => file.base && doubtAbout({ ...file, base: undefined }, changed, namesFiles))
    .flatMap(({ path }) => runs.unvouchedFor(path, before).map((run) => ({ module: moduleOf(path), run })));
  const result = { losses: [...lost, ...unsettled], doubts: open.filter(({ tried }) => !tried), unvouched };
  if (open.length === 0) return result;

  // One file that is known to hold tests is run too, since a runner that finds no test writes no report.
  const companion = files.find(({ path, now }) => path !== undefined && before.includes(path) && now.size > 0)?.path;
  const doubted = open.flatMap(({ path }) => path ?? before);
  const hasTests = files.some(({ path = "", now }) => doubted.includes(path) && now.size > 0);
  const tests = sortedSet(hasTests || !companion ? doubted : [...doubted, companion]);
  const holders = tests.length > 0 ? tests.map((path) => change.before.moduleOf(path)) : change.impact.radius;
  const modules = sortedSet(holders).filter((module) => change.before.modules.has(module));
  return { ...result, baseRun: { duty: { ...onBase, modules }, tests } };
}

/** Why a file must run on the base before it can be judged, if it must. */
function doubtAbout(file: TestFile, changed: ReadonlySet<string>, namesFiles: boolean): string | undefined {
  const skips = doubtfulSkips(file);
  if (skips.length > 0) return `${listed(skips)} ${skips.length === 1 ? "is" : "are"} skipped`;
  if (file.base || file.path === undefined) return undefined;
  if (file.inline && changed.has(file.path)) return `${file.path} holds tests and was changed`;
  return namesFiles && (file.preserved ?? file.now).size === 0 ? `no test of ${file.path} ran` : undefined;
}

/** The three runs of one check that can be compared: on the base, of the base's tests on the new code, and now. */
class Runs {
  readonly #judged: Case;
  readonly #now: Evidence | undefined;
  readonly #preserved: Evidence | undefined;
  readonly #base: Evidence;
  /** Ordinary claims that were made when the working tree was what the base is now. */
  readonly #earlier: readonly History[];

  constructor(judged: Case, now: Evidence | undefined, preserved: Evidence | undefined, base: Evidence) {
    this.#judged = judged;
    this.#now = now;
    this.#preserved = preserved;
    this.#base = base;
    this.#earlier =
      now?.claims.filter(({ claim, status }) =>
        judged.ledger.isMerged(claim.id) && claim.scope === "cone" && status !== "failed"
      ) ?? [];
  }

  /** Undefined while the file's own evidence is missing: the gate is shut then anyway. */
  fileAt(path: string | undefined, baseTests: readonly string[]): TestFile | undefined {
    const { before, after } = this.#judged.change;
    const remains = path === undefined || this.#tests().has(path);
    const now = remains && this.#now ? this.#outcomesIn(this.#now, path) : new Map();
    if (!now) return undefined;
    if (path !== undefined && !this.#isAmong(baseTests).has(path)) return { path, inline: false, base: new Map(), now };
    const inline = path !== undefined && [before, after].some((graph) => graph.testRole(path) === "inline");
    const rerun = path !== undefined && !this.#testsPutBack().has(path) ? undefined : this.#preserved;
    const preserved = rerun && (this.#outcomesIn(rerun, path) ?? this.#outcomesDespiteFailure(rerun, path));
    if (rerun && !preserved && !inline) return undefined;
    const isPartial = path === undefined && rerun !== undefined && this.#testsPutBack().size < baseTests.length;
    return { path, inline, isPartial, preserved, now, base: this.#outcomesOf(this.#trusted(path, baseTests), path) };
  }

  /** The runs that tell how a file was on the base, if they are only their author's word. */
  unvouchedFor(path: string | undefined, baseTests: readonly string[]): History[] {
    return this.#trusted(path, baseTests).filter((run) => !this.#isTrusted(run));
  }

  /** Whether the file was run on the base, however that went. */
  wasTried(path: string | undefined, baseTests: readonly string[]): boolean {
    const module = this.#judged.change.before.moduleOf(path ?? baseTests[0] ?? "");
    const attempts = path === undefined && baseTests.length === 0 ? this.#wholeBaseRuns() : this.#base.fresh(module);
    return attempts.some((history) =>
      this.#counts(history) && (history.claim.run?.fault !== undefined || this.#ran(history, path ? [path] : baseTests))
    );
  }

  readonly #isAmong = memoize((paths: readonly string[]) => new Set(paths));
  readonly #tests = once(() => new Set(this.#now ? affectedTests(this.#judged.change, this.#now.duty.check!) : []));
  readonly #testsPutBack = once(() =>
    new Set(this.#preserved ? affectedTests(this.#judged.change, this.#preserved.duty.check!, "base-tests") : [])
  );
  readonly #byFile = memoize(({ claim }: History) =>
    Map.groupBy(this.#judged.ledger.testsOf(claim) ?? [], ({ file }) => file)
  );

  #counts(history: History): boolean {
    const isWithdrawn = history.status === "superseded" && history.claim.tree === "base";
    return history.status !== "refuted" && !isWithdrawn && (!this.#judged.witness || isWitnessed(history));
  }

  #ran(history: History, paths: readonly string[]): boolean {
    return this.#base.worthOf(history).flaw === undefined &&
      paths.every((path) => this.#base.takesIn(history, path));
  }

  #outcomesIn(evidence: Evidence, path: string | undefined): Outcomes | undefined {
    const sound = (module: string): History[] => evidence.sound(module).filter((history) => this.#counts(history));
    if (path !== undefined) {
      const module = this.#judged.change.graphOf(evidence.duty.tree).moduleOf(path);
      return this.#outcomesOf(bestVouched(sound(module).filter((history) => evidence.takesIn(history, path))), path);
    }
    const { modules } = evidence.duty;
    if (!modules.every((module) => evidence.suffice(sound(module), module))) return undefined;
    return this.#outcomesOf([...new Set(modules.flatMap((module) => bestVouched(sound(module))))], undefined);
  }

  /** A person may approve a failure of the base's tests, and must then hear of the tests that were lost as well. */
  #outcomesDespiteFailure(evidence: Evidence, path: string | undefined): Outcomes | undefined {
    if (path === undefined) return undefined;
    const fresh = evidence.fresh(this.#judged.change.graphOf(evidence.duty.tree).moduleOf(path));
    const failed = fresh.filter((run) => run.status === "failed" && this.#counts(run) && this.#byFile(run).has(path));
    return this.#outcomesOf(failed, path);
  }

  /** A run that nobody stands behind adds nothing to one that somebody does. */
  #trusted(path: string | undefined, baseTests: readonly string[]): History[] {
    const runs = this.#onBase(path, baseTests);
    const trusted = runs.filter((run) => this.#isTrusted(run));
    return trusted.length > 0 ? trusted : runs;
  }

  #isTrusted(run: History): boolean {
    return isVouched(run) || (run.claim.tree !== "base" && this.#judged.ledger.isMerged(run.claim.id));
  }

  #onBase(path: string | undefined, baseTests: readonly string[]): History[] {
    const { change } = this.#judged;
    // Tests without a file can be compared only between runs of the same files.
    if (path === undefined) {
      return this.#wholeBaseRuns().filter((run) => this.#counts(run) && this.#ran(run, baseTests));
    }
    const module = change.before.moduleOf(path);
    const earlier = this.#earlier.filter(({ claim }) => isFreshOnBase(change, claim, module));
    return [...this.#base.fresh(module), ...earlier].filter((run) => this.#counts(run) && this.#ran(run, [path]));
  }

  #wholeBaseRuns(): History[] {
    const { change, ledger } = this.#judged;
    return this.#base.claims.filter(({ claim }) =>
      !ledger.isMerged(claim.id) && staleSubjects(change, claim).length === 0
    );
  }

  /** Over several runs of the same code, a test has its best outcome: if any ran it, it is not lost. */
  #outcomesOf(runs: readonly History[], path: string | undefined): Outcomes | undefined {
    if (runs.length === 0) return undefined;
    const outcomes = new Map<string, Outcome>();
    for (const { id, outcome } of runs.flatMap((run) => this.#byFile(run).get(path) ?? [])) {
      if (OUTCOMES.indexOf(outcome) < OUTCOMES.indexOf(outcomes.getOrInsert(id, outcome))) outcomes.set(id, outcome);
    }
    return outcomes;
  }
}
