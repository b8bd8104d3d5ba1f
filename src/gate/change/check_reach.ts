// Which modules a check applies to, and which tests it runs.

import { type Graph, isLockfile, isProse } from "../../graph/mod.ts";
import { globMatcher, isWithin, memoize, once, treeMatcher } from "../../host/mod.ts";
import type { OtherTree } from "../../ledger/mod.ts";
import type { Check } from "../policy/check.ts";
import type { Change } from "./change.ts";

/** Says of a module whether a check covers any of its files. */
export function appliesTo(check: Check, graph: Graph): (module: string) => boolean {
  const covers = check.covers ? treeMatcher(check.covers) : () => true;
  return (module) => graph.modules.get(module)?.files.some(covers) ?? false;
}

/** Those of these files that a check runs as tests. */
export function testsAmong(paths: Iterable<string>, check: Check, graph: Graph): string[] {
  const covers = check.covers ? treeMatcher(check.covers) : () => true;
  const belongs = (path: string): boolean => isWithin(check.cwd ?? ".", path) && covers(path);
  const named = check.tests ? globMatcher(check.tests) : belongs;
  return [...paths].filter((path) => {
    const role = graph.snapshot.files.has(path) ? graph.testRole(path) : undefined;
    return role === "test" ? named(path) : role === "inline" && (named(path) || belongs(path));
  });
}

/** The test files of a check that a change affects, as one of its trees has them. */
export function affectedTests(change: Change, check: Check, tree?: OtherTree): string[] {
  const graph = change.graphOf(tree);
  const tests = testsAmong(change.impact.affectedFiles, check, graph);
  if (tree !== "base-tests") return tests;
  // Tests inside a source file run again only if they were put back themselves, or use a file that was.
  const { editedTests, splicedTests } = change;
  const users = once(() => graph.reaching(editedTests.filter((path) => !splicedTests.has(path))));
  const isPutBack = (path: string): boolean => splicedTests.has(path) || users().has(path);
  if (!rerunsEditedTestsOnly(change)) return tests.filter((path) => graph.testRole(path) === "test" || isPutBack(path));
  const neighbours = change.after.reaching(editedTests.filter((path) => !splicedTests.has(path)));
  return tests.filter((path) => isPutBack(path) || neighbours.has(path));
}

/** Whether the base's form of the tests need run only where it differs. Edited support may concern any test. */
function rerunsEditedTestsOnly({ policy, before, after, editedTests, splicedTests }: Change): boolean {
  const isTest = (path: string): boolean => [before, after].some((graph) => graph.testRole(path) === "test");
  return policy.review === "evidence" && editedTests.every((path) => isTest(path) || splicedTests.has(path));
}

/** What a change alters under a check that none of its tests is known to use: files, and parts of lockfiles. */
export function unreachedBy(change: Change, check: Check): string[] {
  return [...unreachedFiles(change, check), ...unreachedPins(change, check)];
}

/**
 * The changed files that a check covers and that none of its tests is known to use. An observed use does not count,
 * since a test that was written later may use the file in the same unseen way. Prose that was only observed is left out,
 * as it would be inert otherwise.
 */
function unreachedFiles({ before, after, impact }: Change, check: Check): string[] {
  const covers = check.covers ? treeMatcher(check.covers) : () => true;
  const reach = (without?: "observed"): (graph: Graph) => Set<string> =>
    memoize((graph: Graph) => graph.reachedFrom(testsAmong(impact.affectedFiles, check, graph), without));
  const [readIn, reachIn] = [reach(), reach("observed")];
  return impact.changedFiles.filter(covers).filter((path) => {
    const graph = after.snapshot.files.has(path) ? after : before;
    return !graph.isInert(path) && !(isProse(path) ? readIn : reachIn)(graph).has(path);
  });
}

/** The changed parts of lockfiles that code under a check rests on, and that none of its tests is known to use. */
function unreachedPins({ before, after, impact }: Change, check: Check): string[] {
  if (!impact.changedFiles.some(isLockfile)) return [];
  const covered = check.covers ? impact.affectedFiles.filter(treeMatcher(check.covers)) : impact.affectedFiles;
  const was = before.pinsOf(covered);
  const reached = after.pinsOf(after.reachedFrom(testsAmong(impact.affectedFiles, check, after), "observed"));
  return [...after.pinsOf(covered)].filter(([name, hash]) => was.get(name) !== hash && !reached.has(name))
    .map(([name]) => name);
}

/** The modules that the cones of these files reach. */
export function modulesReachedBy(paths: readonly string[], graph: Graph): Set<string> {
  return new Set(graph.reachedFrom(paths).values().map((path) => graph.moduleOf(path)));
}
