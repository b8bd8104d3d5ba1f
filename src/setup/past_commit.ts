// What one commit of the past would have owed, as far as can be told without running anything.

import {
  addedProductLines,
  type Change,
  inOrderOfConcern,
  kindOf,
  type Level,
  type Look,
  type Obligation,
  placesInChange,
  questionsOn,
  testsAround,
} from "../gate/mod.ts";

/**
 * Whom a change waits for, whatever its tests show. `human` is a `human-approved`, and `reviewer` the accept that level 2
 * asks of a runner's claims under review by levels. What only a run can tell, such as a lost test, is not counted.
 */
export type Awaited = "nobody" | "reviewer" | "human";

/** What one commit would have owed, as a change to its first parent. */
export interface CommitLevel {
  readonly commit: string;
  readonly subject: string;
  readonly level: Level;
  /** Why it waits for a human. Or else, by levels, why it has that level, and by evidence, what it rests on. */
  readonly reason: string;
  readonly changedFiles: number;
  /** The number of modules that it reached. */
  readonly radius: number;
  readonly risk: number;
  /** The predicates that it owed. */
  readonly owed: readonly string[];
  readonly waitsFor: Awaited;
  /** Present under review by evidence, and with `fixes`. */
  readonly evidence?: Forecast;
  /** With `fixes`: the later commits that call themselves fixes, and rewrote lines of its product code. */
  readonly fixedBy?: readonly string[];
}

/** What review by evidence would make of a commit, before any test has run. */
export interface Forecast {
  /** Why it waits whatever its tests show, in order of concern: the first place for each reason. */
  readonly look: readonly Look[];
  /** Whether it edits code that tests must hold, or tests that must be no weaker. */
  readonly needsHolding: boolean;
  /** The lines that count toward `maxLines`. */
  readonly addedLines: number;
}

/** Reads a change whose policy reviews by evidence, and whose grammars are loaded. */
export function forecastOf(change: Change): Forecast {
  const places = [...placesInChange(change), ...unholdablePlaces(change).take(1)];
  // One question is enough, and those about edited tests take longest to find.
  const isTest = (path: string): number => Number(kindOf(change, path) === "test");
  const files = change.impact.changedFiles.toSorted((a, b) => isTest(a) - isTest(b));
  return {
    look: [...Map.groupBy(inOrderOfConcern(places), ({ reason }) => reason).values()].map(([first]) => first!),
    needsHolding: files.some((path) => questionsOn(change, path).some(({ kind }) => kind !== "new-tests")),
    addedLines: addedProductLines(change).values().reduce((sum, { length }) => sum + length, 0),
  };
}

/** Where product code changed that no run could show to be held. */
function* unholdablePlaces(change: Change): Generator<Look> {
  for (const path of change.impact.changedFiles.filter((path) => kindOf(change, path) === "product")) {
    if (testsAround(change, path).some(({ check }) => check.report)) continue;
    for (const { kind, from, to } of questionsOn(change, path)) {
      if (kind === "stretch") {
        yield { reason: "unheld", path, from, to, detail: "no test check with a report covers this" };
      }
    }
  }
}

type Wait = Pick<CommitLevel, "waitsFor" | "reason">;

/** Whom a commit waits for under review by evidence, and why. */
export function waitByEvidence({ look, needsHolding }: Forecast): Wait {
  if (look.length === 0) {
    return { waitsFor: "nobody", reason: needsHolding ? "passes if held" : "needs only its checks" };
  }
  return { waitsFor: "human", reason: look.map(({ reason, path, from }) => `${reason} ${path}:${from}`).join(", ") };
}

/** Whom a commit waits for under review by levels, and why. */
export function waitByLevels({ level, reason, requirements }: Obligation): Wait {
  const approval = requirements.find(({ predicate }) => predicate === "human-approved");
  return {
    waitsFor: approval ? "human" : level >= 2 && requirements.length > 0 ? "reviewer" : "nobody",
    reason: requirements.length === 0 ? "it owes nothing" : level < 3 && approval ? approval.reason : reason,
  };
}
