// Finds the edits of a test file that could make the base's tests weaker. Adding tests and assertions cannot.

import {
  codeLines,
  declarationsIn,
  essenceOf,
  type Lines,
  suitesIn,
  type Syntax,
  type Test,
  testsIn,
  wordsOn,
} from "../../graph/syntax/mod.ts";
import { type Hunk, hunksBetween } from "../../snapshot/mod.ts";
import type { Change } from "../change/change.ts";
import { isAmong, type Version, versionIn } from "../change/versions.ts";

/** An edit of one test, or of what tests share. `from` and `to` are in the new file. */
export interface TestEdit extends Lines {
  /** The test's title now. Absent for code outside any test, and for a title that is computed. */
  readonly title?: string;
  /** The names that the base's form used: first those on the edited lines, then the rest of the test's. */
  readonly names: readonly string[];
  /** The literals on the edited lines of the base's form. */
  readonly literals: readonly string[];
  /** Whether it has fewer assertions, and a value that they named is nowhere in the file any more. */
  readonly losesAssertion: boolean;
}

/** A hunk by the numbers of its lines of code. `at` is where it lies in the new file. */
interface Difference {
  readonly removed: readonly number[];
  readonly added: readonly number[];
  readonly oldAt: number;
  readonly at: number;
}

/** Names that a runner calls unasked, so that defining one can change tests that never mention it. */
const HOOK = /^(pytest_\w+|pytestmark|TestMain|init|(set_?up|tear_?down)\w*|run)$/i;

/** The edits of a test file or its support that must be shown to be no weaker. */
export function testEditsIn(change: Change, path: string): TestEdit[] {
  const [was, now] = [change.before, change.after].map(({ snapshot }) => versionIn(snapshot, path, change.parse));
  const [old, syntax] = [was?.syntax(), now?.syntax()];
  if (!was || !now || !old || !syntax) {
    const isData = !change.after.languageOf(path);
    const onlyAdds = was && now && hunksBetween([...was.lines], [...now.lines]).every(({ removed }) => !removed.length);
    return isData && onlyAdds
      ? []
      : [{ from: 1, to: now?.lines.length || 1, names: [], literals: [], losesAssertion: false }];
  }
  if (essenceOf(old, "layout") === essenceOf(syntax, "layout")) return [];

  const [oldTests, tests] = [testsIn(old), testsIn(syntax)];
  const isInline = change.splicedTests.has(path);
  const edits = differencesBetween(was, old, now, syntax).filter(({ removed, added }) =>
    isInline && !removed.some((line) => isAmong(line, oldTests)) && !added.some((line) => isAmong(line, tests))
      ? false
      : removed.length > 0 || !onlyAsserts(added, tests)
  );
  const literalsNow = wordsOn(syntax, { from: 1, to: now.lines.length }).literals;
  const byTest = Map.groupBy(
    edits,
    ({ removed, oldAt }) => oldTests.find((test) => isAmong(removed[0] ?? oldAt, [test])),
  );
  return [...byTest].map(([test, own]): TestEdit => {
    const edited = own.flatMap(({ removed }) => removed).map((line) => wordsOn(old, { from: line, to: line }));
    const around = own.map(({ added, at }) => wordsOn(syntax, { from: added[0] ?? at, to: added.at(-1) ?? at }));
    const heir = test?.title === undefined ? undefined : tests.find(({ title }) => title === test.title);
    const asserted = test?.assertions.flatMap((lines) => [...wordsOn(old, lines).literals]) ?? [];
    return {
      from: own[0]!.added[0] ?? own[0]!.at,
      to: own.at(-1)!.added.at(-1) ?? own.at(-1)!.at,
      title: heir?.title,
      names: [...new Set([...edited, ...test ? [wordsOn(old, test)] : around].flatMap(({ names }) => [...names]))],
      literals: edited.flatMap(({ literals }) => [...literals]),
      losesAssertion: heir !== undefined && heir.assertions.length < test!.assertions.length &&
        asserted.some((literal) => !literalsNow.has(literal)),
    };
  });
}

/** Whether added lines are assertions, or come after all that their test did before. */
function onlyAsserts(added: readonly number[], tests: readonly Test[]): boolean {
  const test = tests.find((each) => added.every((line) => isAmong(line, [each])));
  return test !== undefined && (added.includes(test.bodyEnd) || added.every((line) => isAmong(line, test.assertions)));
}

/** Compares lines of code, with all that is new and self-contained left out, so that no diff can slide into it. */
function differencesBetween(was: Version, old: Syntax, now: Version, syntax: Syntax): Difference[] {
  const importsOf = (tree: Syntax): Lines[] => declarationsIn(tree).filter(({ kind }) => kind === "import");
  const wordsOfImports = (tree: Syntax): Set<string> =>
    new Set(
      importsOf(tree).map((lines) => wordsOn(tree, lines)).flatMap((words) => [...words.names, ...words.literals]),
    );
  const usedNow = wordsOn(syntax, { from: 1, to: now.lines.length }).names;
  const keepsImports = wordsOfImports(old).difference(wordsOfImports(syntax)).size === 0 ||
    declarationsIn(old).every((each) => each.kind !== "import" || isKept(each, old, wordsOfImports(syntax), usedNow));

  const linesOf = (tree: Syntax, leftOut: readonly Lines[]): number[] =>
    [...codeLines(tree)].sort((a, b) => a - b).filter((line) => !isAmong(line, leftOut));
  const before = linesOf(old, keepsImports ? importsOf(old) : []);
  const after = linesOf(syntax, [...keepsImports ? importsOf(syntax) : [], ...newParts(old, syntax, was)]);
  const textOf = ({ lines }: Version, numbers: number[]): string[] => numbers.map((line) => lines[line - 1]!.trimEnd());
  return hunksBetween(textOf(was, before), textOf(now, after)).map(({ oldStart, newStart, removed, added }: Hunk) => ({
    removed: before.slice(oldStart, oldStart + removed.length),
    added: after.slice(newStart, newStart + added.length),
    oldAt: before[oldStart] ?? was.lines.length + 1,
    at: after[newStart - 1] ?? 1,
  })).filter(({ removed, added }) => removed.length + added.length > 0);
}

/** Whether an import is still there, or else brought only names that nothing uses any more. */
function isKept(
  statement: Lines & { readonly names: readonly string[] },
  old: Syntax,
  imported: ReadonlySet<string>,
  used: ReadonlySet<string>,
): boolean {
  const { names, literals } = wordsOn(old, statement);
  const dropped = new Set(statement.names.filter((name) => !used.has(name)));
  const isUnneeded = dropped.size > 0 && dropped.size === statement.names.length;
  return isUnneeded || names.union(literals).difference(dropped).isSubsetOf(imported);
}

/** The new tests, the suites that hold nothing but those, and the helpers under names that the file never used. */
function newParts(old: Syntax, syntax: Syntax, was: Version): Lines[] {
  const unclaimed = Map.groupBy(testsIn(old), ({ title }) => title);
  const tests = testsIn(syntax);
  const oldText = was.lines.join("");
  const lines = syntax.text.split(/(?<=\n)/);
  const textOf = ({ from, to }: Lines): string => lines.slice(from - 1, to).join("");
  // Where several tests share a title, the unchanged ones are the base's.
  const isUnchanged = (test: Test): boolean => oldText.includes(textOf(test));
  const inOrder = [...tests.filter(isUnchanged), ...tests.filter((test) => !isUnchanged(test))];
  const added = new Set(inOrder.filter((test) => !unclaimed.get(test.title)?.shift()));
  const holdsOnlyNew = (suite: Lines): boolean => {
    const own = tests.filter((test) => isAmong(test.from, [suite]));
    return own.length > 0 && own.every((test) => added.has(test));
  };
  const known = wordsOn(old, { from: 1, to: was.lines.length }).names;
  const helpers = declarationsIn(syntax).filter(({ kind, names, decorated }) =>
    kind !== "import" && !decorated && names.length > 0 && !names.some((name) => known.has(name) || HOOK.test(name))
  );
  return [...added, ...suitesIn(syntax).filter(holdsOnlyNew), ...helpers];
}
