// What `init` makes of having tried the checks.

import type { Drift } from "../gate/checks/mod.ts";
import type { Check } from "../gate/mod.ts";
import { listed } from "../host/mod.ts";
import type { Tried } from "../prove/io/mod.ts";

type Checks = Readonly<Record<string, Check>>;

/** Choosing tests saves too little in a suite that is quicker than this to be worth any reliance on the graph. */
const QUICK_MS = 60_000;

/**
 * The checks to write. A test check stays even if it cannot start, since without it broken code could be approved.
 * Any other is then left out, unless the tests cannot start either: that says more of the machine than of the check.
 */
export function checksAfter(checks: Checks, tried: readonly Tried[]): Checks {
  const unstarted = tried.filter(({ result }) => result === "cannot-start").map(({ check }) => check);
  const isSetUp = !unstarted.some((name) => checks[name]?.predicate === "tests-pass");
  return Object.fromEntries(
    Object.entries(checks).filter(([name]) => !(isSetUp && unstarted.includes(name))).map(([name, check]) => {
      const isQuick = tried.some((each) => each.check === name && isQuickSuite(check, each));
      return [name, isQuick ? { ...check, whole: true } : check];
    }),
  );
}

/** The checks that always run whole, and have outgrown that. */
export function outgrown(checks: Checks, tried: readonly Tried[]): Drift[] {
  return tried.filter(({ check, durationMs }) => checks[check]?.whole && durationMs >= QUICK_MS).map(({ check }) => (
    { check, detail: 'it takes over a minute now: without "whole", only the affected tests would run' }
  ));
}

/** What the owner should know of the tried checks. `written` are those that the policy has. */
export function notesOnTried(written: Checks, tried: readonly Tried[]): string[] {
  return tried.flatMap((each) => {
    const { check: name, result, wrote } = each;
    const check = written[name];
    if (!check) return [`"${name}" was left out of assay.json: once it can start, \`assay init\` shows what to add`];
    return [
      result === "cannot-start" && `"${name}" is in assay.json, but no change that owes it can pass until it starts`,
      !check.whole && isQuickSuite(check, each) &&
      `"${name}" takes under a minute: with "whole": true it would always run all of its tests`,
      wrote.length > 0 && `"${name}" writes ${listed(wrote)}: have git ignore that, or its runs will not count`,
    ].filter((note) => note !== false);
  });
}

function isQuickSuite({ run }: Check, { tests, durationMs }: Tried): boolean {
  return tests !== undefined && durationMs < QUICK_MS && run.some((word) => word.includes("{tests}"));
}
