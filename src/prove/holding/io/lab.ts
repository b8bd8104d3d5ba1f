// Runs tests on variants of the change, all in one scratch copy, within a budget of time.

import { caseOf, type Session } from "../../../gate/io/mod.ts";
import type { Batch, Variant } from "../../../gate/mod.ts";
import { requireTemporaryRoom } from "../../../host/disk/mod.ts";
import { decodeText } from "../../../host/mod.ts";
import type { LineCoverage, Observation, Outcome, TestResult } from "../../../ledger/mod.ts";
import type { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import { wasEnded } from "../../io/run_check.ts";
import { listedTests } from "../listed_tests.ts";
import { measuring, stoppingEarly } from "../runner_flags.ts";
import { runOnVariant } from "./run_on_variant.ts";

/** What some tests made of a variant. One that does not build or load shows nothing. */
export type Trial =
  | { readonly kind: "caught"; readonly by: readonly TestResult[]; readonly batch: Batch }
  | { readonly kind: "survived"; readonly passed: readonly TestResult[] }
  | { readonly kind: "unbuildable" | "no-passing-test" };

/** Thrown once the budget is spent. */
export class OutOfTime extends Error {}

const UNCHANGED: Variant = new Map();
/** A variant that takes this many times as long as its tests usually do, and some seconds more, is looping. */
const PATIENCE = 3;
const GRACE_SECONDS = 3;

/** The place and the clock for one command's holding. No run is made twice. */
export class Lab {
  /** The test files in which a test has failed on some variant. */
  readonly alert = new Set<string>();
  readonly #session: Session;
  readonly #copy: ScratchCopy;
  readonly #signal: AbortSignal | undefined;
  readonly #deadline: number;
  readonly #runs = new Map<string, Observation>();
  /** The longest run so far of each batch, in seconds. */
  readonly #longest = new Map<string, number>();
  readonly #coverage = new Map<string, LineCoverage | undefined>();
  /** The batches with a test that fails anyway. */
  readonly #red = new Set<string>();
  readonly #outlived = new Set<string>();
  readonly #unmeasurable = new Set<string>();
  /** The tests that have failed on this code with nothing broken. They catch nothing. */
  readonly #unsteady: Set<string>;

  constructor(session: Session, copy: ScratchCopy, signal?: AbortSignal) {
    this.#session = session;
    this.#copy = copy;
    this.#signal = signal;
    this.#unsteady = idsOf(listedTests(caseOf(session)), "failed", "flaky");
    this.#deadline = performance.now() + session.policy.holdingSeconds * 1000;
  }

  /** Runs tests on a variant. `given` is what it is compared with, such as the base's tests on the new code. */
  async attempt(batch: Batch, variant: Variant, given: Variant = UNCHANGED): Promise<Trial> {
    const usual = await this.#usualOutcomes(batch, given);
    const passing = idsOf(usual, "passed").difference(this.#unsteady);
    if (passing.size === 0) return { kind: "no-passing-test" };
    const failing = idsOf(usual, "failed").union(this.#unsteady);

    const broken = new Map([...given, ...variant]);
    const seen = this.#runs.get(this.#keyOf(batch, broken)) ?? await this.#runBriefly(batch, broken, given, failing);
    if (wasEnded(seen)) return { kind: "caught", by: [], batch };

    const { failed = [], passed = [] } = Object.groupBy(seen.tests ?? [], ({ outcome }) => outcome);
    const by = failed.filter(({ id }) => passing.has(id));
    if (by.length > 0) return { kind: "caught", by, batch };
    // A failure under a name that no test has is that of a file or package which did not load.
    if (!seen.tests?.length || failed.some(({ id }) => !failing.has(id))) return { kind: "unbuildable" };
    return passed.length > 0 ? { kind: "survived", passed } : { kind: "no-passing-test" };
  }

  /** Runs tests on a variant, and says only what was seen. */
  async run(batch: Batch, variant: Variant = UNCHANGED, seconds?: number): Promise<Observation> {
    const key = this.#keyOf(batch, variant);
    const seen = this.#runs.get(key) ?? await this.#start(batch, variant, seconds);
    if (wasEnded(seen)) return seen;
    const failed = seen.tests?.find(({ id, outcome }) => outcome === "failed" && !this.#unsteady.has(id));
    if (failed?.file) this.alert.add(failed.file);
    const size = this.#keyOf(batch, UNCHANGED);
    this.#longest.set(size, Math.max(this.#longest.get(size) ?? 0, seen.durationMs / 1000));
    return this.#runs.getOrInsert(key, seen);
  }

  /** Notes that a mutant has survived these tests and all others. */
  noteOutlived(batch: Batch): void {
    this.#outlived.add(this.#keyOf(batch, UNCHANGED));
  }

  /** Whether `noteOutlived` was told of these tests. */
  wasOutlived(batch: Batch): boolean {
    return this.#outlived.has(this.#keyOf(batch, UNCHANGED));
  }

  /** The lines that some tests run, if `measure` has found that out. */
  coverageOf(batch: Batch): LineCoverage | undefined {
    return this.#coverage.get(this.#keyOf(batch, UNCHANGED));
  }

  /** Finds out which lines some tests run. Whether a plugin for that is installed shows by trying it. */
  async measure(batch: Batch, given: Variant = UNCHANGED): Promise<LineCoverage | undefined> {
    const key = this.#keyOf(batch, given);
    const check = measuring(batch.check);
    if (!check || this.#unmeasurable.has(check.name) || this.#coverage.has(key)) return this.#coverage.get(key);
    const { coverage, tests = [] } = await this.#start({ ...batch, check }, given);
    if (coverage && idsOf(tests, "passed").size > 0) return this.#coverage.getOrInsert(key, coverage);
    this.#unmeasurable.add(check.name);
  }

  /** Runs tests once more with nothing broken, beyond the budget if need be. Gives the ids of those that pass. */
  async stillPassing(batch: Batch): Promise<Set<string>> {
    const { tests = [] } = await this.#start(batch, UNCHANGED, undefined, Infinity);
    idsOf(tests, "failed", "flaky").forEach((id) => this.#unsteady.add(id));
    return idsOf(tests, "passed");
  }

  /** The change's own runs have mostly shown this already. A catch that rests on their word is confirmed at the end. */
  async #usualOutcomes(batch: Batch, given: Variant): Promise<readonly TestResult[]> {
    const listed = given === UNCHANGED ? listedTests(caseOf(this.#session), { check: batch.check.name }) : [];
    const files = new Set(listed.map(({ file }) => file));
    const isListed = files.has(undefined) ||
      batch.files.filter((path) => files.has(path)).length * 2 > batch.files.length;
    return isListed ? listed : (await this.run(batch, given)).tests ?? [];
  }

  /** Stops at the first failure, unless that turns out to be of a test which fails anyway. */
  async #runBriefly(batch: Batch, broken: Variant, given: Variant, failing: ReadonlySet<string>): Promise<Observation> {
    const key = this.#keyOf(batch, given);
    if (!this.#red.has(key)) {
      const seen = await this.#runPatiently(batch, { ...batch, check: stoppingEarly(batch.check) }, broken, given);
      if (idsOf(seen.tests ?? [], "failed").isDisjointFrom(failing)) return seen;
      this.#red.add(key);
    }
    return this.#runPatiently(batch, batch, broken, given);
  }

  /** A slow run is held against one with nothing broken that is made right after it, since machines get busy. */
  async #runPatiently(batch: Batch, quick: Batch, broken: Variant, given: Variant): Promise<Observation> {
    const limitFor = (seconds: number): number => PATIENCE * seconds + GRACE_SECONDS;
    const longest = Math.max(...[batch, quick].map((each) => this.#longest.get(this.#keyOf(each, UNCHANGED)) ?? 0));
    const guess = limitFor(longest || this.#recordedSeconds(batch));
    const seen = await this.run(quick, broken, guess);
    if (!wasEnded(seen)) return seen;
    const usual = await this.#start(batch, given);
    if (wasEnded(usual)) return { ...usual, exitCode: 1 };
    const seconds = usual.durationMs / 1000;
    return PATIENCE * seconds > guess ? this.run(quick, broken, limitFor(seconds)) : seen;
  }

  #recordedSeconds({ check }: Batch): number {
    const runs = [...this.#session.journal.ledger.histories.values()].map(({ claim }) => claim.run);
    return runs.reduce((longest, run) => Math.max(longest, run?.check === check.name ? run.durationMs / 1000 : 0), 0);
  }

  async #start(
    { check, files }: Batch,
    variant: Variant,
    seconds = check.timeout ?? Infinity,
    deadline = this.#deadline,
  ): Promise<Observation> {
    const timeout = Math.min(seconds, (deadline - performance.now()) / 1000);
    if (timeout <= 0) throw new OutOfTime();
    const batch = { check: timeout < Infinity ? { ...check, timeout } : check, files };
    const seen = await runOnVariant(this.#session, this.#copy, batch, variant, this.#signal);
    if (wasEnded(seen) && performance.now() >= deadline) throw new OutOfTime();
    if (seen.exitCode !== 0) await requireTemporaryRoom();
    return seen;
  }

  /** A file's only stretch, undone, is the base's file: the new tests have been run on that already. */
  #keyOf({ check, files }: Batch, variant: Variant): string {
    const { snapshot } = this.#session.change.before;
    const isBase = (path: string, text: string | null): boolean =>
      text === null || (snapshot.files.has(path) && text === decodeText(snapshot.read(path) ?? new Uint8Array()));
    const texts = [...variant].map(([path, text]) => [path, isBase(path, text) ? null : text]);
    return JSON.stringify([check.name, check.run, files, texts]);
  }
}

function idsOf(tests: readonly TestResult[], ...outcomes: Outcome[]): Set<string> {
  return new Set(tests.filter(({ outcome }) => outcomes.includes(outcome)).map(({ id }) => id));
}
