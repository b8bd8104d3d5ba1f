// Cuts a changed file of the product into the stretches that tests must hold.

import { codeLines, essenceOf, type Lines, mutantsAt, type Parser, type Syntax } from "../../graph/syntax/mod.ts";
import { type Hunk, hunksBetween } from "../../snapshot/mod.ts";
import type { Change } from "../change/change.ts";
import { inlineTestLines } from "../change/inline_tests.ts";
import { isAmong, numbersOf, runsOf, type Version, versionIn } from "../change/versions.ts";
import { addedBy, followersAmong, removedBy } from "./followers.ts";

/** Files that differ from the working tree's: each with other text, or as the base has it (null). */
export type Variant = ReadonlyMap<string, string | null>;

/** Neighbouring lines that changed. One that only deletes lies at the line after the deletion. */
export interface Stretch extends Lines {
  readonly path: string;
  /** Its new lines of code, without those that were only indented anew. */
  readonly newLines: readonly number[];
  /** Ways to undo it. The first that builds is the one that counts. */
  readonly undoings: readonly Variant[];
  /** Whether nothing in it runs, old or new, so that a build which needs it is all that could hold it. */
  readonly onlyDeclares: boolean;
}

/** Each hunk costs a parse. A file with more is rewritten rather than edited, and is one stretch. */
const MAX_HUNKS = 100;

/** The stretches of one file. What changes only comments, layout, types or logging is in none. */
export function stretchesIn(change: Change, path: string): Stretch[] {
  const { before, after, parse } = change;
  const [was, now] = [before, after].map(({ snapshot }) => versionIn(snapshot, path, parse));
  const [oldKind, newKind] = [before, after].map(({ snapshot }) => snapshot.files.get(path)?.kind);
  const whole = { path, from: 1, to: now?.lines.length || 1, undoings: [new Map([[path, null]])] };
  if (!was || !now || (oldKind && oldKind !== newKind)) return [{ ...whole, newLines: [], onlyDeclares: false }];

  const hunks = withoutInlineTests(path, was, now, hunksBetween([...was.lines], [...now.lines]));
  const [old, syntax] = [was.syntax(), now.syntax()];
  if (!old || !syntax) {
    if (!oldKind) return [{ ...whole, newLines: [], onlyDeclares: false }];
    const undoing = (hunk: Hunk): Variant => new Map([[path, undone(now, [hunk])]]);
    return hunks.map((hunk) => (
      { path, ...placeOf([hunk], now), newLines: [], undoings: [undoing(hunk)], onlyDeclares: false }
    ));
  }

  const essence = essenceOf(syntax, "remarks");
  const needsNoTest = (undoneSyntax: Syntax | undefined): boolean =>
    undoneSyntax !== undefined && essenceOf(undoneSyntax, "remarks") === essence;
  if (needsNoTest(parse(path, undone(now, hunks)))) return [];

  const followers = followersAmong(hunks, old, syntax);
  const leading = hunks.filter((hunk) => !followers.has(hunk));
  const code = codeLines(syntax);
  return groupsThatParse(leading, now, (text) => parse(path, text)).flatMap(({ group, undoneSyntax }): Stretch[] => {
    if (needsNoTest(undoneSyntax)) return [];
    const own = [...followers].flatMap(([hunk, leaders]) => leaders.some((each) => group.includes(each)) ? [hunk] : []);
    const texts = new Set(undoingsOf(group, own).map((each) => undone(now, each)));
    const added = group.flatMap((hunk) => numbersOf(addedBy(hunk))).filter((line) => code.has(line));
    const kept = new Set(group.flatMap(({ removed }) => removed.map((line) => line.trim())));
    const runs = (tree: Syntax, lines: number[]): boolean => lines.some((line) => mutantsAt(tree, line).length > 0);
    return [{
      path,
      ...added.length > 0 ? { from: added[0]!, to: added.at(-1)! } : placeOf(group, now),
      newLines: added.filter((line) => !kept.has(now.lines[line - 1]!.trim())),
      undoings: [...texts].map((text) => new Map([[path, text === "" && !oldKind ? null : text]])),
      onlyDeclares: !runs(syntax, added) && !runs(old, group.flatMap((hunk) => numbersOf(removedBy(hunk)))),
    }];
  });
}

/**
 * Old code needs its old imports, or it would fail for that reason alone, and the other stretches need the new ones.
 * Where a language refuses to have both, the imports are undone too, or else left as they are.
 */
function undoingsOf(group: readonly Hunk[], followers: readonly Hunk[]): Hunk[][] {
  const restored = followers.map((hunk) => ({ ...hunk, added: [] }));
  return [[...group, ...restored], [...group, ...followers], [...group]];
}

/** Joins each hunk with those after it until undoing them leaves a file that parses, as with a block's two ends. */
function groupsThatParse(
  hunks: readonly Hunk[],
  now: Version,
  parse: (text: string) => ReturnType<Parser>,
): { group: Hunk[]; undoneSyntax: Syntax | undefined }[] {
  if (hunks.length > MAX_HUNKS) return [{ group: [...hunks], undoneSyntax: undefined }];
  const groups = [];
  let group: Hunk[] = [];
  for (const hunk of hunks) {
    group.push(hunk);
    const undoneSyntax = parse(undone(now, group));
    if (!undoneSyntax && hunk !== hunks.at(-1)) continue;
    groups.push({ group, undoneSyntax });
    group = [];
  }
  return groups;
}

function undone({ lines }: Version, hunks: readonly Hunk[]): string {
  const lastFirst = hunks.toSorted((a, b) => b.newStart - a.newStart);
  return lastFirst.reduce(
    (text, { newStart, added, removed }) => text.toSpliced(newStart, added.length, removed.join("")),
    lines,
  ).join("");
}

function placeOf(hunks: readonly Hunk[], { lines }: Version): Lines {
  const from = Math.min(addedBy(hunks[0]!).from, lines.length || 1);
  return { from, to: Math.max(from, addedBy(hunks.at(-1)!).to) };
}

/** Cuts out of hunks the tests that sit inside a source file. */
function withoutInlineTests(path: string, was: Version, now: Version, hunks: readonly Hunk[]): Hunk[] {
  const [oldTests, newTests] = [was, now].map(({ lines }) => inlineTestLines(path, lines.join("")));
  return hunks.flatMap((hunk): Hunk[] => {
    const removed = hunk.removed.filter((_, index) => !isAmong(hunk.oldStart + index + 1, oldTests!));
    const runs = runsOf(numbersOf(addedBy(hunk)).filter((line) => !isAmong(line, newTests!)));
    if (runs.length === 0) return removed.length > 0 ? [{ ...hunk, removed, added: [] }] : [];
    return runs.map(({ from, to }, index) => (
      { ...hunk, newStart: from - 1, added: now.lines.slice(from - 1, to), removed: index === 0 ? removed : [] }
    ));
  });
}
