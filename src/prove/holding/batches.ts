// The order in which tests are tried on a variant: the few that are most likely to catch it, and then the rest.

import { type Batch, type Change, extentOf, testsAround } from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { testsIn } from "../../graph/syntax/mod.ts";
import { decodeText, nameOf } from "../../host/mod.ts";
import { narrowedTo } from "./runner_flags.ts";

const LAST_TURN = 2;

/**
 * The tests that could notice a change of a file. First come those that have failed on some variant already, then the
 * change's own and the file's namesakes.
 */
export function batchesFor(change: Change, path: string, alert: ReadonlySet<string>): Batch[] {
  const isLikely = (test: string): boolean => change.editedTests.includes(test) || subjectOf(test) === subjectOf(path);
  const turnOf = (test: string): number => alert.has(test) ? 0 : isLikely(test) ? 1 : LAST_TURN;
  const turns = testsAround(change, path).flatMap(({ check, files }) => {
    if (files.length === 0 || !check.run.some((word) => word.includes("{tests}"))) {
      return [{ turn: LAST_TURN, check, files }];
    }
    const groups = Map.groupBy(files, turnOf);
    // The project's own command may collect tests that no list of files names, such as doctests.
    const { unread, tests } = extentOf(change, check);
    if (unread) groups.set(LAST_TURN, [...tests]);
    return [...groups].map(([turn, files]) => (
      { turn, ...turn === LAST_TURN ? { check, files } : batchOf(change, { check, files }) }
    ));
  });
  return turns.sort((a, b) => a.turn - b.turn);
}

/** A batch that runs these files and no others, even where the runner would take their whole package. */
export function batchOf({ after, parse }: Change, { check, files }: Batch, { snapshot }: Graph = after): Batch {
  const titles = files.flatMap((path) => {
    const syntax = parse(path, decodeText(snapshot.read(path) ?? new Uint8Array()));
    return syntax ? testsIn(syntax).map(({ title }) => title) : [undefined];
  });
  return { check: titles.every((title) => title !== undefined) ? narrowedTo(check, titles) : check, files };
}

/** What a file is named after: "cart" for cart.py, cart/index.js, test_cart.py, cart.spec.ts and CartTest.java. */
export function subjectOf(path: string): string {
  const stem = nameOf(path.replace(/\/(index|mod|__init__)\.[^/]+$/, "")).replace(/\.\w+$/, "");
  return stem.replace(/^test_|[._-](test|spec)$|(Tests?|Spec)$/, "").toLowerCase();
}
