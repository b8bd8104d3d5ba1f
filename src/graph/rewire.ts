// Most edits add and remove no edge. The graph after one can then take over the edges of the graph before it.

import { canonicalJson, once } from "../host/mod.ts";
import { differingPaths, type Snapshot } from "../snapshot/mod.ts";
import { FileIndex } from "./file_index.ts";
import type { GraphSettings } from "./graph.ts";
import type { Language, Scan } from "./language.ts";
import { type ScanMemo, scanOf } from "./scans.ts";
import { wire, type Wiring } from "./wiring.ts";

/** A snapshot's edges, which may have been found in another snapshot. */
export interface SharedWiring {
  /** Right in all but the lines and exports of edited files. */
  readonly wiring: Wiring;
  /** The scans of the code that differs from what was wired. */
  readonly edited: ReadonlyMap<string, Scan | undefined>;
  /** Right in all. It costs a wiring of its own if any code differs. */
  exact(): Wiring;
}

interface Wired {
  readonly wiring: Wiring;
  readonly settings: string;
  readonly languages: readonly Language[];
}

/** The latest wiring that was made with each memo. */
const latest = new WeakMap<ScanMemo, Wired>();

/** Finds a snapshot's edges, or takes over the latest that were found with this memo if they are sure to be the same. */
export function wireOrShare(
  snapshot: Snapshot,
  settings: GraphSettings,
  languages: readonly Language[],
  memo: ScanMemo,
): SharedWiring {
  const own = once(() => wire(snapshot, settings, languages, memo));
  const known = latest.get(memo);
  const isAlike = known?.settings === canonicalJson(settings) && known.languages === languages;
  const edited = isAlike ? harmlessEdits(known.wiring, snapshot, memo) : undefined;
  if (known && edited) return { wiring: known.wiring, edited, exact: edited.size > 0 ? own : () => known.wiring };
  latest.set(memo, { wiring: own(), settings: canonicalJson(settings), languages });
  return { wiring: own(), edited: new Map(), exact: own };
}

/** The new scans of the edited code. Undefined if any difference could move an edge. */
function harmlessEdits(wiring: Wiring, snapshot: Snapshot, memo: ScanMemo): SharedWiring["edited"] | undefined {
  const wired = wiring.layout.index;
  const index = once(() => new FileIndex(snapshot));
  const edited = new Map<string, Scan | undefined>();
  for (const path of differingPaths(wired.snapshot, snapshot)) {
    const kind = snapshot.files.get(path)?.kind;
    if (kind !== wired.snapshot.files.get(path)?.kind || kind === "link" || wiring.consulted.has(path)) {
      return undefined;
    }
    const language = wiring.layout.code.get(path)?.language;
    if (!language) continue;
    const scan = scanOf(path, language, index(), memo);
    if (essenceOf(scan) !== essenceOf(wiring.scans.get(path))) return undefined;
    edited.set(path, scan);
  }
  return edited;
}

/** What a resolver may go by. */
function essenceOf(scan: Scan | undefined): string | undefined {
  const withoutLines = (key: string, value: unknown): unknown =>
    key === "line" && typeof value === "number" ? 0 : value;
  return scan && JSON.stringify({ ...scan, exports: [] }, withoutLines);
}
