// Opens a change. A file whose metadata is as the cache has it is not read or scanned again.

import type { Project } from "../../gate/io/mod.ts";
import { type Change, changeBetween } from "../../gate/mod.ts";
import { readIfPresent } from "../../host/disk/mod.ts";
import { once } from "../../host/mod.ts";
import { type Content, type ContentMemory, snapshotPair, stampOf, type Survey } from "../../snapshot/io/mod.ts";
import { type FileHash, scannable } from "../../snapshot/mod.ts";
import { readCache, writeCache } from "./cache.ts";
import { CachedGraphs } from "./cached_graphs.ts";

type StampedFile = [stamp: string, hash: FileHash, objectId: string, isText: boolean];

interface Stored {
  readonly files: [path: string, StampedFile][];
}

/** Below this many misses, writing the cache again takes longer than they do. */
const MISSES_WORTH_A_WRITE = 16;

/** A change that was opened by way of the cache. */
export interface CachedChange {
  readonly change: Change;
  /** Stores the graphs that were built since it was opened. */
  keep(): void;
}

/** Like `openChange`, by way of the cache. */
export async function openCachedChange({ repo, base, policy }: Project, survey: Survey): Promise<CachedChange> {
  const stored = readCache<Stored>(repo, "files");
  const files = new StampedFiles(stored?.files ?? [], survey);
  // The graphs are read while git lists the files.
  const listing = snapshotPair(repo, base.mergeBase, files);
  const graphs = new CachedGraphs(repo);
  const { before, after } = await listing;
  const change = changeBetween(policy, before, after, graphs.scans);

  if (!stored || files.misses >= MISSES_WORTH_A_WRITE) {
    writeCache(repo, "files", { files: [...files.current] } satisfies Stored);
  }
  graphs.keep();
  return { change, keep: () => graphs.keep() };
}

class StampedFiles implements ContentMemory {
  readonly current = new Map<string, StampedFile>();
  misses = 0;
  readonly #earlier: ReadonlyMap<string, StampedFile>;

  constructor(earlier: Stored["files"], readonly survey: Survey) {
    this.#earlier = new Map(earlier);
  }

  recall(path: string, info: Deno.FileInfo, location: string): Content | undefined {
    const known = this.#earlier.get(path);
    if (!known || known[0] !== stampOf(info, this.survey.time)) return undefined;
    this.current.set(path, known);
    const [, hash, objectId, isText] = known;
    const read = once(() => isText ? scannable(readIfPresent(location) ?? new Uint8Array()) : undefined);
    return {
      hash,
      objectId,
      get bytes() {
        return read();
      },
    };
  }

  remember(path: string, info: Deno.FileInfo, { hash, objectId, bytes }: Content): void {
    this.misses++;
    const stamp = stampOf(info, this.survey.time);
    if (stamp) this.current.set(path, [stamp, hash, objectId, bytes !== undefined]);
  }
}
