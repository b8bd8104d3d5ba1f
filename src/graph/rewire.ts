// Most edits add and remove no edge, and the others few. So a graph starts from the nearest one that is wired already.

import { canonicalJson, once } from "../host/mod.ts";
import { Differences } from "./differences.ts";
import type { GraphSettings } from "./graph.ts";
import type { ScanMemo, Scanner } from "./scans.ts";
import { wire } from "./wire.ts";
import type { Wiring } from "./wiring.ts";

/** One for each side of a change, and one for its code with the base's tests. */
const WIRINGS_KEPT = 3;

/** A snapshot's edges, which may have been found in another snapshot. */
export interface SharedWiring {
  /** Right in all but the lines of edited files. */
  readonly wiring: Wiring;
  /** The files that differ from what was wired. */
  readonly edited: ReadonlySet<string>;
  /** Right in all. It resolves the edited files again. */
  exact(): Wiring;
}

const wirings = new WeakMap<ScanMemo, Wiring[]>();

/** The wirings that were last used with a memo, the latest first. All graphs of a memo must have the same languages. */
export function wiringsOf(memo: ScanMemo): Wiring[] {
  return wirings.getOrInsert(memo, []);
}

/** Finds a snapshot's edges, with as much as is sure to be the same taken over from an earlier wiring. */
export function wireOrShare(scanner: Scanner, settings: GraphSettings): SharedWiring {
  const known = wiringsOf(scanner.memo);
  const candidates = known.filter((wiring) => wiring.settings === canonicalJson(settings))
    .map((wiring) => new Differences(wiring, scanner)).filter(({ movesLinks }) => !movesLinks)
    .sort((a, b) => a.paths.size - b.paths.size);
  const same = candidates.find(({ movesNoEdge }) => movesNoEdge);
  const exact = once(() => same?.paths.size === 0 ? same.earlier : wire(scanner, settings, same ?? candidates[0]));
  const wiring = same?.earlier ?? exact();
  known.splice(0, Infinity, ...[...new Set([wiring, ...known])].slice(0, WIRINGS_KEPT));
  return { wiring, edited: same?.paths ?? new Set(), exact };
}
