// Where the base's tests no longer pass as they did.

import { type Lines, suiteNamesAt, type Test, testsIn } from "../../graph/syntax/mod.ts";
import { listed } from "../../host/mod.ts";
import type { Case } from "../case.ts";
import type { Change } from "../change/change.ts";
import { editOf, lineNow, wholeSpan } from "../change/edits.ts";
import type { Version } from "../change/versions.ts";
import { titleOf } from "../evidence/lost_tests.ts";
import type { Concern } from "../evidence/monotonicity.ts";
import { staleSubjects } from "../evidence/freshness.ts";
import type { Look } from "./look.ts";

/** A place for each test that is lost or skipped. */
export function lostTestPlaces(change: Change, { path, test, reason, lost }: Concern): Look[] {
  if (!lost) return [{ reason: "test-changed", ...placeOfTest(change, path, test), detail: reason }];
  return placesOf(change, lost.ids.map((id) => ({ id, file: path })), `passed on the base, and now ${lost.fate}`);
}

/** A place for each test that fails on the new code in the form that the base has. */
export function formerTestPlaces({ change, ledger }: Case, claimId: string | null, failure: string): Look[] {
  const claim = claimId === null ? undefined : ledger.histories.get(claimId)?.claim;
  const failed = (claim && ledger.testsOf(claim))?.filter(({ outcome }) => outcome === "failed") ?? [];
  if (failed.length === 0) return [{ reason: "test-changed", ...placeOfTest(change, undefined), detail: failure }];
  // A test that fails in its present form too is simply a failure, and is told as one.
  const current = ledger.histories.values().map((history) => history.claim)
    .filter((each) => !each.tree && staleSubjects(change, each).length === 0);
  const failing = new Set(
    current.flatMap((each) => ledger.testsOf(each) ?? []).filter(({ outcome }) => outcome === "failed").map(({ id }) =>
      id
    ),
  );
  return placesOf(
    change,
    failed.filter(({ id }) => !failing.has(id)),
    "fails on the new code in the form that the base has",
  );
}

/** The lines of a test, or the place from which it was removed. What a report leaves unplaced lies at the first edited test. */
export function placeOfTest(change: Change, file: string | undefined, id?: string): Lines & { path: string } {
  const candidates = file === undefined ? [...change.editedTests, ...change.impact.changedFiles] : [file];
  for (const path of id === undefined ? [] : candidates) {
    const edit = editOf(change, path);
    const present = edit && linesOfTest(edit.now, id!);
    if (present) return { path, ...present };
    const former = edit && linesOfTest(edit.was, id!);
    if (former) return { path, from: lineNow(edit, former.to), to: lineNow(edit, former.to) };
  }
  const [path = "."] = candidates;
  return { path, ...wholeSpan(change, path) };
}

/** Tests that lie at one place, such as the cases of one parametrised test, share it. */
function placesOf(change: Change, tests: readonly { id: string; file?: string }[], fate: string): Look[] {
  const placed = tests.map(({ id, file }) => ({ id, place: placeOfTest(change, file, id) }));
  return [...Map.groupBy(placed, ({ place }) => `${place.from} ${place.path}`).values()].map((group) => (
    { reason: "test-changed", ...group[0]!.place, detail: `${fate}: ${listed(group.map(({ id }) => id))}` }
  ));
}

function linesOfTest(version: Version, id: string): Lines | undefined {
  const title = titleOf(id);
  // Runners put suites before a title, and parameters or subtests after it.
  const names = [title, title.replace(/[[(/].*/s, "")];
  const syntax = version.syntax();
  // Tests of several suites may share a title. The right one accounts for most of the id.
  const fit = ({ title, from }: Test): number =>
    [title!, ...suiteNamesAt(syntax!, from)].reduce((sum, name) => sum + (id.includes(name) ? name.length : -1), 0);
  const test = (syntax ? testsIn(syntax) : [])
    .filter((each) => each.title && names.some((name) => name === each.title || name.endsWith(` ${each.title}`)))
    .sort((a, b) => fit(b) - fit(a))[0];
  if (test) return { from: test.from, to: test.to };
  const word = new RegExp(`(?<!\\w)${RegExp.escape(title)}(?!\\w)`);
  const line = version.lines.findIndex((text) => word.test(text)) + 1;
  return line > 0 ? { from: line, to: line } : undefined;
}
