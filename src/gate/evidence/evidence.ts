import { listed, memoize, once } from "../../host/mod.ts";
import type { History } from "../../ledger/mod.ts";
import { compareWithBase, isExcused, shownBy } from "../base/comparison.ts";
import type { Situation } from "../case.ts";
import { type Change, fileStep } from "../change/change.ts";
import { affectedTests, modulesReachedBy } from "../change/check_reach.ts";
import { checkNameOf, type Duty, SECRET_SCAN } from "../obligation/duty.ts";
import { type Extent, extentOf, restsOn } from "./extent.ts";
import { isFreshFor, staleSubjects } from "./freshness.ts";
import { type Worth, worthOf } from "./plausibility.ts";

/** What the ledger holds for one duty. The gate judges by it, and `prove` asks it what is left to run. */
export class Evidence {
  readonly duty: Duty;
  /** Every claim that is, or was meant to be, about this duty. Newest first. */
  readonly claims: readonly History[];
  readonly worthOf: (history: History) => Worth;
  readonly #situation: Situation;

  constructor(situation: Situation, duty: Duty) {
    this.#situation = situation;
    this.duty = duty;
    this.claims = [...situation.ledger.histories.values()].reverse().filter(({ claim }) =>
      claim.predicate === duty.predicate && claim.tree === duty.tree &&
      (claim.run?.check === undefined || claim.run.check === checkNameOf(duty))
    );
    this.worthOf = memoize((history) => worthOf(situation, duty, history));
  }

  get #change(): Change {
    return this.#situation.change;
  }

  /** The claims that speak of a module as it is now. */
  fresh(module: string): History[] {
    return (this.#bySubject().get(module) ?? []).filter(({ claim }) => isFreshFor(this.#change, claim, module));
  }

  /** The fresh passes that are what the policy asks for, and that nobody has withdrawn or refuted. */
  sound(module: string): History[] {
    return this.fresh(module).filter((history) =>
      !["failed", "refuted", "superseded"].includes(history.status) && this.flawIn(history, module) === undefined
    );
  }

  /** Why a fresh claim is no evidence for a module. */
  flawIn(history: History, module: string): string | undefined {
    const { flaw } = this.worthOf(history);
    if (flaw) return flaw;
    const moved = this.#movedUnder(history);
    if (moved.length > 0) return `the check must run whole, and has not run on ${listed(moved)} as it is now`;
    if (this.#lacksExcuse(history)) return "it failed, and no run on the merge base fails in the same way";
    if (this.#mayHideLosses(history)) {
      return "part of it is stale, and its report does not say which tests that concerns";
    }
    if (history.claim.run?.check !== SECRET_SCAN) return undefined;
    // The scan passes over what the base already had, so it counts only against that same base.
    const other = this.#changedIn().get(module)?.find((path) => {
      return history.claim.change?.files[path] !== fileStep(this.#change, path);
    });
    return other && `it did not scan ${other} against this base`;
  }

  /** Whether a claim ran a test file. */
  takesIn(history: History, path: string): boolean {
    const worth = this.worthOf(history);
    return worth.flaw === undefined && worth.takesIn(path);
  }

  /** Whether these claims together ran all of a module's tests. */
  suffice(histories: readonly History[], module: string): boolean {
    if (histories.length === 0 || this.whyWholeDespite(histories) !== undefined) return false;
    const { paths, modules } = this.leftOutBy(histories);
    return paths.length === 0 || (!this.extent().isWhole && this.isTested(module) && !modules.has(module));
  }

  /** Why the project's own command must run, if it must and none of these claims ran it. */
  whyWholeDespite(histories: readonly History[]): string | undefined {
    const { unread } = this.extent();
    const ranWhole = (worth: Worth): boolean => worth.flaw === undefined && worth.isWhole === true;
    return histories.map(this.worthOf).some(ranWhole) ? undefined : unread;
  }

  /** The test files that should run and that none of these claims ran, and the modules that they reach. */
  leftOutBy(histories: readonly History[]): { paths: string[]; modules: Set<string> } {
    return this.#leftOut.getOrInsertComputed(histories.map(({ claim }) => claim.id).join(), () => {
      const paths = this.extent().tests.filter((path) => !histories.some((history) => this.takesIn(history, path)));
      return { paths, modules: modulesReachedBy(paths, this.#change.graphOf(this.duty.tree)) };
    });
  }

  /** Whether an affected test reaches a module. One that none reaches rests on the rest of the run. */
  isTested(module: string): boolean {
    return this.#tested().has(module);
  }

  /** The test files that evidence for these modules must take in. */
  testsFor(modules: readonly string[]): string[] {
    const { tests, isWhole } = this.extent();
    if (isWhole || !modules.every((module) => this.isTested(module))) return [...tests];
    const graph = this.#change.graphOf(this.duty.tree);
    const reaching = graph.reaching(modules.flatMap((module) => graph.modules.get(module)?.files ?? []));
    return tests.filter((path) => reaching.has(path));
  }

  /** How much of the check must run. */
  readonly extent: () => Extent = once(() =>
    this.duty.check ? extentOf(this.#change, this.duty.check, this.duty.tree) : { tests: [], isWhole: false }
  );

  readonly #leftOut = new Map<string, { paths: string[]; modules: Set<string> }>();
  readonly #affected = once(() => this.duty.check ? affectedTests(this.#change, this.duty.check, this.duty.tree) : []);
  readonly #tested = once(() => modulesReachedBy(this.#affected(), this.#change.graphOf(this.duty.tree)));

  readonly #restsOn = once(() => restsOn(this.#change, this.duty));
  readonly #movedUnder = memoize(({ claim }: History) =>
    this.#restsOn().filter((module) => !isFreshFor(this.#change, claim, module))
  );

  readonly #bySubject = once(() => {
    const index = new Map<string, History[]>();
    for (const history of this.claims) {
      for (const module of Object.keys(history.claim.subjects)) index.getOrInsert(module, []).push(history);
    }
    return index;
  });

  readonly #changedIn = once(() => {
    const { after, impact } = this.#change;
    const code = impact.changedFiles.filter((path) => after.snapshot.files.has(path) && !after.isInert(path));
    return Map.groupBy(code, (path) => after.moduleOf(path));
  });

  readonly #lacksExcuse = memoize((history: History): boolean => {
    if (!history.claim.run?.inherited) return false;
    const [situation, { check }] = [this.#situation, this.duty];
    return !check || !isExcused(this.#change, compareWithBase(situation, check, shownBy(situation, history)).origin);
  });

  /** An old pass of a test without a file could stand in for one that has since been removed. */
  readonly #mayHideLosses = memoize(({ claim }: History): boolean =>
    staleSubjects(this.#change, claim).length > 0 &&
    (this.#situation.ledger.testsOf(claim)?.some(({ file }) => file === undefined) ?? false)
  );
}
