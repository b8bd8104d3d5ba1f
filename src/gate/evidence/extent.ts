// How much of a check a change must run: the tests that it affects, or all that the project's own command collects.

import type { Graph } from "../../graph/mod.ts";
import { globMatcher, once, sortedSet, treeMatcher } from "../../host/mod.ts";
import type { OtherTree } from "../../ledger/mod.ts";
import type { Change } from "../change/change.ts";
import { affectedTests, appliesTo, testsAmong, unreachedBy } from "../change/check_reach.ts";
import { type OwnCommand, ownCommandOf } from "../checks/runners/own_command.ts";
import { listingOf } from "../checks/selection/listing.ts";
import type { Duty } from "../obligation/duty.ts";
import type { Check } from "../policy/check.ts";

/** What must run of one check on one tree. */
export interface Extent {
  /** The files that the run must take in. */
  readonly tests: readonly string[];
  /** Whether those are all of the check's tests, and every module rests on each of them. */
  readonly isWhole: boolean;
  /** Why no list of files will do, so that the project's own command must run. */
  readonly unread?: string;
}

/** What a change must run of a check. */
export function extentOf(change: Change, check: Check, tree?: OtherTree): Extent {
  const graph = change.graphOf(tree);
  const affected = affectedTests(change, check, tree);
  const present = change.impact.affectedFiles.filter((path) => graph.snapshot.files.has(path));
  const own = ownCommandIn(graph, check);
  // A framework may load a file that no import names, so any test may depend on one that none is known to use.
  const isWide = affected.length === 0 || isJudgedByExit(check) ||
    (tree === undefined && (check.whole === true || unreachedBy(change, check).length > 0));
  const all = once(() => testsAmong(graph.snapshot.files.keys(), check, graph));
  const built = own && tree === undefined ? present.filter(own.builds) : [];
  const named = sortedSet([...isWide ? all() : affected, ...built]);
  const unread = own && whyUnnamed(own, named);
  return unread ? { tests: all(), isWhole: true, unread } : { tests: named, isWhole: isWide };
}

/**
 * The modules beyond a change's radius that a whole run rests on, and that its claim must be bound to: those that hold
 * its tests or, where no report tells what ran or the policy says `whole`, all that it covers.
 */
export function restsOn(change: Change, { check, tree }: Pick<Duty, "check" | "tree">): string[] {
  if (check?.predicate !== "tests-pass" || tree) return [];
  const { after, impact } = change;
  const { tests, isWhole } = extentOf(change, check);
  if (!isWhole) return [];
  const covered = check.whole || isJudgedByExit(check) ? after.modules.keys().filter(appliesTo(check, after)) : [];
  const radius = new Set(impact.radius);
  return sortedSet([...tests.map(after.moduleOf), ...covered]).filter((module) => !radius.has(module));
}

function isJudgedByExit({ predicate, report }: Check): boolean {
  return predicate === "tests-pass" && !report;
}

/** The project's own command, with a file that it collects and that the check's `tests` lack, if there is one. */
type Standing = OwnCommand & { readonly unlisted: string | undefined };

/** The setting or file because of which naming these files would not run what the project's own command does. */
export function whyUnnamed(own: Standing, files: readonly string[]): string | undefined {
  return own.unread ?? own.unlisted ?? files.find(own.mayPassOver);
}

const standings = new WeakMap<Graph, WeakMap<Check, Standing | undefined>>();

/** The project's own command, if a check stands for it. A check that the policy keeps to a part of the tests does not. */
export function ownCommandIn(graph: Graph, check: Check): Standing | undefined {
  return standings.getOrInsert(graph, new WeakMap()).getOrInsertComputed(check, () => {
    const own = ownCommandOf(check, listingOf(graph.snapshot));
    if (!own) return undefined;
    const collected = [...graph.snapshot.files.keys()].filter(own.collects);
    const listed = new Set(testsAmong(collected, check, graph));
    const lacking = collected.filter((path) => !listed.has(path) && !own.mayPassOver(path));
    if (lacking.length === 0) return { ...own, unlisted: undefined };
    if (!own.isDetected && check.tests) return undefined;

    const covers = check.covers ? treeMatcher(check.covers) : () => true;
    // An exclusion that only spares the runner a package which it passes over says nothing of the folders below.
    const exclusions = (check.tests ?? []).filter((glob) => glob.startsWith("!"))
      .map((glob) => globMatcher([glob.slice(1)]))
      .filter((excludes) => !collected.filter(excludes).some(own.mayPassOver));
    const unlisted = lacking.find((path) => covers(path) && !exclusions.some((excludes) => excludes(path)));
    // What the policy leaves out on purpose runs only where nothing else would take in all the rest.
    const standing = { ...own, unlisted };
    return whyUnnamed(standing, [...listed]) ? standing : undefined;
  });
}
