// Compares one set of test files' outcomes with another's, by the tests' identity.

import type { Outcome } from "../../ledger/mod.ts";

/** The outcome of each test of one file, by id. */
export type Outcomes = ReadonlyMap<string, Outcome>;

/** What is known of one test file. */
export interface TestFile {
  /** Undefined for the tests whose report names no file. */
  readonly path: string | undefined;
  /** Whether its tests sit in source, where not all of the base's can be run on the new code. */
  readonly inline: boolean;
  /** Whether `preserved` is of fewer files than `now`, so that counts cannot tell a renamed test from a lost one. */
  readonly isPartial?: boolean;
  /** On the merge base. */
  readonly base?: Outcomes;
  /** The base's tests on the new code. */
  readonly preserved?: Outcomes;
  readonly now: Outcomes;
}

/** A test that passed before and no longer runs. */
export interface Loss {
  readonly path: string | undefined;
  readonly id: string;
  readonly fate: "gone" | "skipped";
}

/** The tests that no longer run. A test that was only renamed, or moved to another file, is not lost. */
export function lostTests(files: readonly TestFile[]): Loss[] {
  // A test that is new in one file may be one that was moved out of another. Each accounts for one such test.
  const arrivals = new Map<string, TestFile[]>();
  for (const file of files) {
    const added = passing(file.now).filter((id) => !file.base?.has(id) && !file.preserved?.has(id));
    for (const id of added) arrivals.getOrInsert(titleOf(id), []).push(file);
  }
  const movedFrom = (file: TestFile, id: string): boolean => {
    const homes = arrivals.get(titleOf(id)) ?? [];
    const at = homes.findIndex((other) => other !== file);
    if (at >= 0) homes.splice(at, 1);
    return at >= 0;
  };

  return files.flatMap((file) => {
    const { path, base, preserved, now } = file;
    const before = [...new Set([...passing(base), ...passing(preserved)])];
    const skipped = before.filter((id) => (now.get(id) ?? preserved?.get(id)) === "skipped");
    const gone = before.filter((id) => !now.has(id) && !skipped.includes(id));
    const strayed = gone.filter((id) => !movedFrom(file, id));
    const kept = passing(now).length + skipped.length + gone.length - strayed.length;
    const stillPass = !file.inline || strayed.every((id) => passes(preserved?.get(id)));
    // A test of the base still counts as one that the base had, even if it fails on the new code.
    const rerun = [...preserved?.values() ?? []].filter((outcome) => outcome !== "skipped");
    const renamed = stillPass && !file.isPartial && kept >= Math.max(passing(base).length, rerun.length);
    return [
      ...skipped.map((id): Loss => ({ path, id, fate: now.has(id) ? "skipped" : "gone" })),
      ...(renamed ? [] : strayed).map((id): Loss => ({ path, id, fate: "gone" })),
    ];
  });
}

/** The skipped tests of a file that may have passed on the base, for all that is known. */
export function doubtfulSkips({ base, preserved, now }: TestFile): string[] {
  // If the base's tests ran on the new code, they show every test that the base has.
  const skipped = [...preserved ?? now].filter(([id, outcome]) => outcome === "skipped" && !passes(now.get(id)));
  const didNotLoad = passing(base).length === 0 && (base?.values().some((outcome) => outcome === "failed") ?? true);
  return skipped.map(([id]) => id).filter((id) => didNotLoad && !base?.has(id));
}

function passes(outcome: Outcome | undefined): boolean {
  return outcome === "passed" || outcome === "flaky";
}

function passing(outcomes: Outcomes | undefined): string[] {
  return [...outcomes ?? []].filter(([, outcome]) => passes(outcome)).map(([id]) => id);
}

/** An id without the file, package, module, class or suite before it. A test's parameters may hold anything. */
export function titleOf(id: string): string {
  const own = id.replace(/^.*?::/s, "");
  const parameters = own.endsWith("]") && own.includes("[") ? own.slice(own.indexOf("[")) : "";
  return own.slice(0, own.length - parameters.length).split(/::| > /).at(-1) + parameters;
}
