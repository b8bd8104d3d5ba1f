// Which lines to break in order to compare two forms of a test: those that the edited lines speak of.

import { type Change, kindOf, numbersOf, type TestEdit } from "../../gate/mod.ts";
import { codeLines, declarationsIn, mutantsAt, type Parser, type Syntax } from "../../graph/syntax/mod.ts";
import { decodeText } from "../../host/mod.ts";
import type { LineCoverage } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import { subjectOf } from "./batches.ts";

/** A line of the product. */
export interface Target {
  readonly path: string;
  readonly syntax: Syntax;
  readonly line: number;
}

/** Each costs a parse. */
const MAX_FILES = 12;
/** A shorter literal, such as 1, occurs everywhere. */
const MIN_LITERAL = 2;

/** The product's files that some tests use, those that the edits most likely concern first. */
export function filesUsedBy(change: Change, tests: readonly string[], edits: readonly TestEdit[]): string[] {
  const { after } = change;
  const subjects = new Set(tests.map(subjectOf));
  const words = [...new Set(edits.flatMap(({ names, literals }) => [...names, ...literals]))];
  const weighed = [...after.reachedFrom(tests)].filter((path) =>
    after.languageOf(path) && kindOf(change, path) === "product"
  )
    .sort().map((path) => {
      const text = textOf(change, path);
      const mentions = words.filter((word) => text.includes(word)).length;
      return { path, weight: mentions + (subjects.has(subjectOf(path)) ? words.length + 1 : 0) };
    });
  return weighed.sort((a, b) => b.weight - a.weight).slice(0, MAX_FILES).map(({ path }) => path);
}

/** Gives the lines to break for an edit, the most promising first. Lines that are known not to run are left out. */
export function targetsIn(
  change: Change,
  paths: readonly string[],
  parse: Parser,
  coverage: LineCoverage | undefined,
): (edit: TestEdit) => Iterable<Target> {
  const files = paths.flatMap((path) => {
    const syntax = parse(path, textOf(change, path));
    if (!syntax) return [];
    const runs = (line: number): boolean => coverage?.files.get(path)?.get(line) !== false;
    const texts = syntax.text.split("\n");
    const targetsAt = (lines: Iterable<number>): (Target & { text: string })[] =>
      [...lines].filter(runs).map((line) => ({ path, syntax, line, text: texts[line - 1]!.trim() }));
    const definitions = declarationsIn(syntax).filter(({ kind }) => kind === "definition");
    return [{ all: targetsAt(codeLines(syntax)), definitions, targetsAt }];
  });
  const byLot = <T extends { text: string }>(targets: T[]): T[] =>
    targets.map((target) => ({ target, lot: hashFields("line", [target.text]) }))
      .sort((a, b) => a.lot < b.lot ? -1 : 1).map(({ target }) => target);

  return function* ({ names, literals }) {
    const telling = literals.filter((literal) => literal.length >= MIN_LITERAL);
    const naming = telling.map((literal) =>
      files.flatMap(({ all }) => all.filter(({ text }) => text.includes(literal)))
    );
    const defining = names.map((name) =>
      files.flatMap(({ definitions, targetsAt }) =>
        targetsAt(definitions.filter((each) => each.names.includes(name)).flatMap(numbersOf))
      )
    );
    // A literal that few lines hold says more than one that many do.
    const aimed = inTurns([...naming.sort((a, b) => a.length - b.length).slice(0, 2), ...defining].map(byLot));
    const seen = new Set<string>();
    for (const target of [...aimed, ...files.flatMap(({ all }) => byLot(all))]) {
      const place = `${target.line} ${target.path}`;
      if (!seen.has(place) && mutantsAt(target.syntax, target.line).length > 0) yield target;
      seen.add(place);
    }
  };
}

/** The first of each list, then the second of each, and so on. */
function inTurns<T>(lists: readonly (readonly T[])[]): T[] {
  return lists.flatMap((list) => list.map((item, turn) => ({ item, turn }))).sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}

function textOf({ after }: Change, path: string): string {
  return decodeText(after.snapshot.read(path) ?? new Uint8Array());
}
