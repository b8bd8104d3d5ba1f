// Runs tests on variants of the change, all in one scratch copy, within a budget of time.

import type { Batch, Variant } from "../../../gate/mod.ts";
import type { Session } from "../../../gate/io/mod.ts";
import { requireTemporaryRoom } from "../../../host/disk/mod.ts";
import type { LineCoverage, Observation, TestResult } from "../../../ledger/mod.ts";
import type { ScratchCopy } from "../../../snapshot/scratch/mod.ts";
import { wasEnded } from "../../io/run_check.ts";
import { measuring, stoppingEarly } from "../runner_flags.ts";
import { runOnVariant } from "./run_on_variant.ts";

/** What some tests made of a variant. One that does not build or load shows nothing. */
export type Trial =
  | { readonly kind: "caught"; readonly by: readonly TestResult[]; readonly batch: Batch }
  | { readonly kind: "survived"; readonly passed: readonly TestResult[] }
  | { readonly kind: "unbuildable" };

/** How some tests fare with nothing broken. */
export interface Reference {
  /** By id. Only these can catch anything. */
  readonly passing: ReadonlyMap<string, TestResult>;
  /** Whether nothing failed, so that a run may stop at its first failure. */
  readonly isClean: boolean;
  readonly seconds: number;
  readonly coverage?: LineCoverage;
}

/** Thrown once the budget is spent. */
export class OutOfTime extends Error {}

const UNCHANGED: Variant = new Map();
/** A variant that takes this many times as long as its tests usually do, and some seconds more, is looping. */
const PATIENCE = 3;
const GRACE_SECONDS = 3;

/** The place and the clock for one command's holding. No run is made twice. */
export class Lab {
  readonly #session: Session;
  readonly #copy: ScratchCopy;
  readonly #signal: AbortSignal | undefined;
  readonly #deadline: number;
  readonly #unsteady: Set<string>;
  readonly #references = new Map<string, Reference>();
  readonly #runs = new Map<string, Observation>();
  readonly #unmeasurable = new Set<string>();

  /** @param unsteady The ids of tests that are known to fail at times on this code. */
  constructor(session: Session, copy: ScratchCopy, unsteady: Iterable<string>, signal?: AbortSignal) {
    this.#session = session;
    this.#copy = copy;
    this.#signal = signal;
    this.#unsteady = new Set(unsteady);
    this.#deadline = performance.now() + session.policy.holdingSeconds * 1000;
  }

  /** Runs tests with nothing broken, and measures their coverage where that works. */
  async reference(batch: Batch, given: Variant = UNCHANGED): Promise<Reference> {
    const key = keyOf(batch, given);
    const known = this.#references.get(key);
    if (known) return known;
    const { tests = [], exitCode, fault, durationMs, coverage } = await this.#measure(batch, given);
    const passed = tests.filter(({ id, outcome }) => outcome === "passed" && !this.#unsteady.has(id));
    const passing = new Map(passed.map((test) => [test.id, test]));
    const isClean = exitCode === 0 && !fault;
    return this.#references.getOrInsert(key, { passing, isClean, seconds: durationMs / 1000, coverage });
  }

  /** Runs tests on a variant. `given` is what both it and the reference differ in, such as the base's tests. */
  async attempt(batch: Batch, variant: Variant, given: Variant = UNCHANGED): Promise<Trial> {
    const { passing, isClean, seconds } = await this.reference(batch, given);
    const check = isClean ? stoppingEarly(batch.check) : batch.check;
    const limit = PATIENCE * seconds + GRACE_SECONDS;
    const seen = await this.run({ ...batch, check }, new Map([...given, ...variant]), limit);
    if (wasEnded(seen)) return { kind: "caught", by: [], batch };

    const { tests = [] } = seen;
    const having = (wanted: string): TestResult[] =>
      tests.filter(({ id, outcome }) => outcome === wanted && passing.has(id));
    if (having("failed").length > 0) return { kind: "caught", by: having("failed"), batch };
    const reported = new Set(tests.map(({ id }) => id));
    const allRan = passing.keys().every((id) => reported.has(id));
    const newlyFails = isClean && tests.some(({ outcome }) => outcome === "failed");
    const survived = having("passed").length > 0 && (allRan || !newlyFails);
    return survived ? { kind: "survived", passed: having("passed") } : { kind: "unbuildable" };
  }

  /** Runs tests on a variant, and says only what was seen. */
  async run(batch: Batch, variant: Variant, seconds?: number): Promise<Observation> {
    const key = keyOf(batch, variant);
    return this.#runs.get(key) ?? this.#runs.getOrInsert(key, await this.#runCheck(batch, variant, seconds));
  }

  /** The ids of the tests that still pass with nothing broken. This last look is not charged to the budget. */
  async stillPassing(batch: Batch): Promise<Set<string>> {
    const { tests = [] } = await this.#runCheck(batch, UNCHANGED, undefined, Infinity);
    return new Set(tests.filter(({ outcome }) => outcome === "passed").map(({ id }) => id));
  }

  /** Whether a plugin for coverage is installed shows by trying it. */
  async #measure(batch: Batch, given: Variant): Promise<Observation> {
    const check = this.#unmeasurable.has(batch.check.name) ? undefined : measuring(batch.check);
    const seen = check && await this.#runCheck({ ...batch, check }, given);
    if (seen?.coverage && seen.tests?.some(({ outcome }) => outcome === "passed")) return seen;
    this.#unmeasurable.add(batch.check.name);
    return this.#runCheck(batch, given);
  }

  async #runCheck(
    { check, files }: Batch,
    variant: Variant,
    seconds = check.timeout ?? Infinity,
    deadline = this.#deadline,
  ): Promise<Observation> {
    const left = (deadline - performance.now()) / 1000;
    if (left <= 0) throw new OutOfTime();
    const timeout = Math.min(seconds, left);
    const batch = { check: timeout < Infinity ? { ...check, timeout } : check, files };
    const seen = await runOnVariant(this.#session, this.#copy, batch, variant, this.#signal);
    if (wasEnded(seen) && performance.now() >= deadline) throw new OutOfTime();
    if (seen.exitCode !== 0) await requireTemporaryRoom();
    return seen;
  }
}

function keyOf({ check, files }: Batch, variant: Variant): string {
  return JSON.stringify([check.name, check.run, files, [...variant]]);
}
