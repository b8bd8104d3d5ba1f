import { type ProjectOptions, unobservedProjectAt, workingText } from "../../gate/io/mod.ts";
import {
  NOTHING_OBSERVED,
  type Observed,
  OBSERVED_FILE,
  observedText,
  parseObserved,
  type Shard,
  type Use,
  usesOnlyIn,
} from "../../gate/mod.ts";
import { buildGraph } from "../../graph/mod.ts";
import { readIfPresent, writeAtomically } from "../../host/disk/mod.ts";
import { openRepository, resolveBase } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, encodeText, listed, sortedSet } from "../../host/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import { overlay, snapshotOf } from "../../snapshot/mod.ts";
import { ScratchCopy } from "../../snapshot/scratch/mod.ts";
import { usableRecorders, Watcher } from "../observing/io/watch.ts";
import { knownFrom, observedFrom } from "../observing/known.ts";
import { strace } from "../observing/recorders/mod.ts";
import { stampOf, takesTests, type Unit, unitsOf } from "../observing/units.ts";
import { requireShard } from "../shard.ts";

/** How to observe. */
export interface ObserveOptions extends ProjectOptions {
  /** Write nothing, and say whether the file is out of date. */
  readonly check?: boolean;
  /** Run only this part of the tests. What the file says of the others stays. */
  readonly shard?: Shard;
  /** The files that other shards wrote. What they saw is taken over where it still holds. */
  readonly merge?: readonly string[];
  /** Called before each run. */
  onTests?(step: ObserveStep): void;
  /** Ends the run, and rejects with the signal's reason. What was seen by then is written. */
  readonly signal?: AbortSignal;
}

/** One of the runs. `index` counts from 1. */
export interface ObserveStep {
  readonly tests: readonly string[];
  readonly index: number;
  readonly count: number;
}

/** What `observe` saw. */
export interface ObserveReport {
  /** Whether every test was observed to its end and, under `check`, the file is up to date. */
  readonly passed: boolean;
  /** The file's path, from the project's root. */
  readonly file: string;
  readonly written: boolean;
  /** The test files that were run. */
  readonly ran: readonly string[];
  /** How many were not, since their cones are as they were. */
  readonly unchanged: number;
  /** The uses that the file lacked. */
  readonly added: readonly Use[];
  /** The uses in the file that are gone, or that a cone now holds anyway. */
  readonly dropped: readonly Use[];
  /** The tests that may use more than was seen. They lose no use, and are run again next time. */
  readonly incomplete: readonly {
    readonly tests: readonly string[];
    readonly reason: string;
    readonly output: string;
  }[];
  readonly notes: readonly string[];
}

/**
 * Runs each test file alone, and writes the files that it opened and that its cone lacks to `assay.observed`.
 *
 * @example
 * ```ts
 * import { observe } from "@assay/cli";
 *
 * const { passed, added } = await observe({ check: true });
 * console.log(passed, added.length); // true 0
 * ```
 */
export async function observe(options: ObserveOptions = {}): Promise<ObserveReport> {
  const { index, count } = requireShard(options.shard);
  const repo = await openRepository(options.cwd ?? ".");
  const { base, policy, notes: [...notes] } = await unobservedProjectAt(repo, await resolveBase(repo, options.base));
  const text = workingText(repo, OBSERVED_FILE);
  const earlier = text === undefined ? NOTHING_OBSERVED : parseObserved(text);
  const sources = [earlier, ...options.merge?.map(readShard) ?? []];

  const checks = policy.checks.filter(({ predicate }) => predicate === "tests-pass");
  // The file is left out, or a test that reads all files would make its own stamp stale.
  const graph = buildGraph(overlay(await snapshotWorkingTree(repo), snapshotOf({}), [OBSERVED_FILE]), policy.graph);
  const units = unitsOf(checks.filter(takesTests), graph);
  if (units.length === 0) {
    throw new AssayError("There is no test file to observe", 'give a check of assay.json {tests} in its "run"');
  }
  const known = knownFrom(sources, units, graph);
  const own = units.filter((_, position) => position % count === index - 1);
  const { due = [], elsewhere = [] } = Object.groupBy(
    own.filter((unit) => !known.get(unit)!.stamp),
    ({ runs }) => runs.every(({ check }) => (check.platform ?? Deno.build.os) === Deno.build.os) ? "due" : "elsewhere",
  );
  const whole = checks.filter((check) => !takesTests(check)).map(({ name }) => name);
  if (whole.length > 0) notes.push(`not observed, since it cannot run one test file alone: ${listed(whole)}`);
  if (elsewhere.length > 0) notes.push(`not observed on this system: ${listed(testsOf(elsewhere))}`);

  const incomplete: ObserveReport["incomplete"][number][] = [];
  const save = async (): Promise<boolean> => {
    const now = observedText(observedFrom(known));
    if (options.check || now === observedText(earlier)) return false;
    await writeAtomically(join(repo.root, OBSERVED_FILE), encodeText(now));
    return true;
  };
  if (due.length > 0) {
    const recorders = await usableRecorders();
    if (!recorders.includes(strace)) {
      notes.push("strace cannot be used here, so only Python, Node, Deno and Go were watched");
    }
    await using scratch = new ScratchCopy(repo);
    const copy = await scratch.hold({ snapshot: graph.snapshot, commit: base.mergeBase, fromCommit: new Set() });
    const watcher = new Watcher(repo, copy, graph.snapshot, recorders, options.signal);
    for (const [position, unit] of due.entries()) {
      options.onTests?.({ tests: unit.tests, index: position + 1, count: due.length });
      const { opened, trouble } = await watcher.watch(unit).catch(async (error) => {
        if (position > 0) await save();
        throw error;
      });
      const cone = graph.reachedFrom(unit.tests);
      const used = sortedSet([...opened.filter((path) => !cone.has(path)), ...trouble ? known.get(unit)!.used : []]);
      known.set(unit, { used, stamp: trouble ? undefined : stampOf(unit, used, graph) });
      if (trouble) incomplete.push({ tests: unit.tests, ...trouble });
    }
  }

  const { uses } = observedFrom(known);
  const [added, dropped] = [usesOnlyIn(uses, earlier.uses), usesOnlyIn(earlier.uses, uses)];
  return {
    passed: incomplete.length === 0 && !(options.check && added.length + dropped.length > 0),
    file: OBSERVED_FILE,
    written: await save(),
    ran: testsOf(due),
    unchanged: testsOf(own).length - testsOf([...due, ...elsewhere]).length,
    added,
    dropped,
    incomplete,
    notes,
  };
}

function testsOf(units: readonly Unit[]): string[] {
  return units.flatMap(({ tests }) => tests);
}

function readShard(path: string): Observed {
  const bytes = readIfPresent(path);
  if (!bytes) throw new AssayError(`There is no file ${path}`, `name the ${OBSERVED_FILE} that a shard wrote`);
  return parseObserved(decodeText(bytes), path);
}
