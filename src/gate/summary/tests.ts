// Which tests a change adds, edits and removes.

import { type Test, testsIn } from "../../graph/syntax/mod.ts";
import type { NewTest } from "../../ledger/mod.ts";
import type { Change } from "../change/change.ts";
import { editOf, lineNow } from "../change/edits.ts";
import type { Version } from "../change/versions.ts";
import { titleOf } from "../evidence/lost_tests.ts";
import type { ChangedTest } from "./summary.ts";

/** A test as it is written in one version of a file. */
interface Written {
  readonly path: string;
  /** In the file as it is now. */
  readonly line: number;
  readonly title?: string;
  /** Its text, without white space. */
  readonly text: string;
}

/** The tests that differ from the base's. One that only moved, or was laid out anew, does not. */
export function changedTests(change: Change, newTests: readonly NewTest[]): ChangedTest[] {
  const files = change.editedTests.map((path) => ({ path, ...writtenIn(change, path) }));
  const [was, now] = [new Set(files.flatMap(({ was = [] }) => was)), new Set(files.flatMap(({ now = [] }) => now))];
  pairOff(was, now, ({ path, text }) => `${path} ${text}`);
  pairOff(was, now, ({ text }) => text);
  const edited = [
    ...pairOff(was, now, ({ path, title }) => `${path} ${title}`),
    ...pairOff(was, now, ({ text, title = "" }) => text.replace(bare(title), "")),
  ];
  const as = (change: ChangedTest["change"]) => ({ path, line, title }: Written): ChangedTest => (
    { change, path, line, title: title ?? "(a computed title)" }
  );
  const wholeFiles = files.filter((file) => !file.now).map(({ path }) => wholeFile(change, path));
  return withRuns([
    ...[...now].map(as("added")),
    ...edited.map(as("edited")),
    ...[...was].map(as("removed")),
    ...wholeFiles,
  ], newTests);
}

/** Both are absent unless the file parses and has tests that can be told apart. */
function writtenIn(change: Change, path: string): { was?: Written[]; now?: Written[] } {
  // Under review by levels nothing parses, and comparing the lines would be wasted.
  const edit = change.policy.review === "evidence" ? editOf(change, path) : undefined;
  const [old, syntax] = [edit?.was.syntax(), edit?.now.syntax()];
  if (!edit || !old || !syntax) return {};
  const written = ({ lines }: Version, { from, to, title }: Test, line: number): Written => (
    { path, line, title, text: bare(lines.slice(from - 1, to).join("")) }
  );
  const was = testsIn(old).map((test) => written(edit.was, test, lineNow(edit, test.from)));
  const now = testsIn(syntax).map((test) => written(edit.now, test, test.from));
  return was.length + now.length > 0 ? { was, now } : {};
}

function wholeFile({ before, after }: Change, path: string): ChangedTest {
  const [was, now] = [before, after].map(({ snapshot }) => snapshot.files.has(path));
  return { change: was && now ? "edited" : now ? "added" : "removed", path, line: 1 };
}

/** Takes out of both sets the tests that agree in a key, one for one, and returns the new ones among them. */
function pairOff(was: Set<Written>, now: Set<Written>, keyOf: (test: Written) => string): Written[] {
  const waiting = Map.groupBy(was, keyOf);
  return [...now].filter((test) => {
    const former = waiting.get(keyOf(test))?.shift();
    return former !== undefined && was.delete(former) && now.delete(test);
  });
}

/** Says of each added test how it ends without the change. If any of its cases fails, it fails. */
function withRuns(tests: readonly ChangedTest[], newTests: readonly NewTest[]): ChangedTest[] {
  const runs = newTests.map(({ id, withoutChange }) => ({ id, withoutChange, name: titleOf(id) }));
  return tests.map((test) => {
    const { change, path, title } = test;
    if (change !== "added") return test;
    const inFile = runs.filter(({ id }) => id.startsWith(`${path}::`));
    // Runners put suites before a title, and parameters or subtests after it.
    const own = title === undefined
      ? inFile
      : (inFile.length > 0 ? inFile : runs).filter(({ name }) =>
        [name, name.replace(/[[(/].*/s, "")].some((each) => each === title || each.endsWith(` ${title}`))
      );
    const withoutChange = (["fails", "passes", "not-run"] as const)
      .find((outcome) => own.some((run) => run.withoutChange === outcome));
    return withoutChange ? { ...test, withoutChange } : test;
  });
}

function bare(text: string): string {
  return text.replace(/\s+/g, "");
}
