// What `init` makes of having tried the checks.

import type { Drift } from "../gate/checks/mod.ts";
import type { Check } from "../gate/mod.ts";
import { foldersAbove, listed, sortedSet } from "../host/mod.ts";
import type { Tried } from "../prove/io/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";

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

/**
 * The lines that have git ignore what the checks leave behind, which would otherwise count as a change to their own
 * inputs. A folder that was not there before gets one line.
 */
export function ignoreLines(written: Checks, tried: readonly Tried[], { files }: Snapshot): string[] {
  const folders = new Set(files.keys().flatMap((path) => foldersAbove(path)));
  const made = tried.flatMap(({ check, wrote }) => check in written ? wrote : []).filter((path) => !files.has(path));
  return sortedSet(made.map((path) => {
    const folder = [...foldersAbove(path)].findLast((at) => !folders.has(at));
    return `/${folder ? `${folder}/` : path}`.replace(/[\\*?[]| $/g, "\\$&").replace(/[\r\n]/g, "?");
  }));
}

/** What the owner should know of the tried checks. `written` are those that the policy has. */
export function notesOnTried(written: Checks, tried: readonly Tried[], { files }: Snapshot): string[] {
  return tried.flatMap((each) => {
    const { check: name, result, wrote } = each;
    const check = written[name];
    if (!check) return [`"${name}" was left out of assay.json: once it can start, \`assay init\` shows what to add`];
    const changed = wrote.filter((path) => files.has(path));
    return [
      result === "cannot-start" && `"${name}" is in assay.json, but no change that owes it can pass until it starts`,
      result === "unfinished" && `"${name}" is in assay.json, but took too long to try, and is not known to pass`,
      !check.whole && isQuickSuite(check, each) &&
      `"${name}" takes under a minute: with "whole": true it would always run all of its tests`,
      changed.length > 0 &&
      `"${name}" changes ${listed(changed)}: commit what it writes or have git ignore it, or its runs will not count`,
    ].filter((note) => note !== false);
  });
}

function isQuickSuite({ run }: Check, { tests, durationMs }: Tried): boolean {
  return tests !== undefined && durationMs < QUICK_MS && run.some((word) => word.includes("{tests}"));
}
