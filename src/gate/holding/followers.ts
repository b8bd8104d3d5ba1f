// Imports and declarations stand or fall with the changed code that uses them. A hunk of that kind is a *follower*.

import { codeLines, declarationsIn, type Lines, type Syntax, wordsOn } from "../../graph/syntax/mod.ts";
import type { Hunk } from "../../snapshot/mod.ts";
import { isAmong, numbersOf } from "../change/versions.ts";

/** The lines of the new version that a hunk wrote. */
export function addedBy({ newStart, added }: Hunk): Lines {
  return { from: newStart + 1, to: newStart + added.length };
}

/** The lines of the old version that a hunk took out. */
export function removedBy({ oldStart, removed }: Hunk): Lines {
  return { from: oldStart + 1, to: oldStart + removed.length };
}

/** The followers among a file's hunks, each with the hunks that it follows. */
export function followersAmong(hunks: readonly Hunk[], old: Syntax, now: Syntax): Map<Hunk, Hunk[]> {
  const [declaredBefore, declaredNow] = [declarer(old, true), declarer(now, false)];
  const declaring = new Map(hunks.flatMap((hunk) => {
    const [was, is] = [declaredBefore(removedBy(hunk)), declaredNow(addedBy(hunk))];
    return was && is ? [[hunk, { lost: was.difference(is), gained: is.difference(was) }]] : [];
  }));
  const users = hunks.filter((hunk) => !declaring.has(hunk)).map((hunk) => (
    { hunk, used: wordsOn(old, removedBy(hunk)).names, uses: wordsOn(now, addedBy(hunk)).names }
  ));

  const followers = new Map<Hunk, Hunk[]>();
  for (const [hunk, { lost, gained }] of declaring) {
    const leaders = [
      ...lost.values().map((name) => users.filter(({ used }) => used.has(name))),
      ...gained.values().map((name) => users.filter(({ uses }) => uses.has(name))),
    ];
    // A name that now comes from elsewhere changes code that nobody edited.
    const isRebound = hunk.added.length > 0 &&
      !allWords(old, removedBy(hunk)).difference(lost).isSubsetOf(allWords(now, addedBy(hunk)));
    if (leaders.length > 0 && leaders.every((each) => each.length > 0) && !isRebound) {
      followers.set(hunk, leaders.flat().map((user) => user.hunk));
    }
  }
  return followers;
}

/**
 * Gives the names that some lines declare, or undefined if they do more than that. A whole function counts as a
 * declaration only when it is removed: a new one has lines that tests must hold.
 */
function declarer(syntax: Syntax, isOld: boolean): (lines: Lines) => Set<string> | undefined {
  const [code, declarations] = [codeLines(syntax), declarationsIn(syntax)];
  return (lines) => {
    const touched = declarations.filter(({ kind, from, to, decorated }) =>
      kind === "definition"
        ? isOld && !decorated && lines.from <= from && to <= lines.to
        : from <= lines.to && lines.from <= to
    );
    if (!numbersOf(lines).every((line) => !code.has(line) || isAmong(line, touched))) return undefined;
    const written = allWords(syntax, lines);
    const isWritten = (name: string): boolean => written.values().some((word) => word.includes(name));
    return new Set(touched.flatMap(({ names }) => names).filter(isWritten));
  };
}

function allWords(syntax: Syntax, lines: Lines): Set<string> {
  const { names, literals } = wordsOn(syntax, lines);
  return names.union(literals);
}
