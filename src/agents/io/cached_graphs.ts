// Keeps scans, wirings and pins between commands, so that the graph after an edit starts from the graph before it.

import {
  pinHashesOf,
  restoredWiring,
  type ScanMemo,
  type StoredResolution,
  storedResolution,
  type StoredWiring,
  storedWiring,
  type Wiring,
  wiringsOf,
} from "../../graph/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { readCache, writeCache } from "./cache.ts";

/** Where a wiring's resolution is: in one of a few files, which is sealed with the id. */
interface Place {
  readonly slot: number;
  readonly id: string;
}

/** A memo that starts with what the cache has. */
export class CachedGraphs {
  readonly scans: ScanMemo;
  readonly #places = new Map<Wiring, Place>();
  #pinsStored: number;

  constructor(readonly repo: Repository) {
    this.scans = new Map(readCache<[string, string][]>(repo, "scans"));
    for (const [place, stored] of readCache<[Place, StoredWiring][]>(repo, "wirings") ?? []) {
      const load = (): StoredResolution | undefined => readCache(repo, `resolution ${place.slot}`, place.id);
      this.#places.set(restoredWiring(stored, load), place);
    }
    wiringsOf(this.scans).push(...this.#places.keys());
    const pins = pinHashesOf(this.scans);
    for (const [state, hash] of readCache<[string, string][]>(repo, "pins") ?? []) pins.set(state, hash);
    this.#pinsStored = pins.size;
  }

  /** Writes what was worked out since the cache was read or written. */
  keep(): void {
    this.#keepWirings(wiringsOf(this.scans));
    this.#keepPins(wiringsOf(this.scans));
  }

  /** They spare parsing a lockfile. There is room for two versions of each. */
  #keepPins(wirings: readonly Wiring[]): void {
    const pins = pinHashesOf(this.scans);
    if (pins.size === this.#pinsStored) return;
    const room = 2 * Math.max(...wirings.map(({ pins }) => Object.keys(pins.groups).length));
    writeCache(this.repo, "pins", [...pins].slice(-room));
    this.#pinsStored = pins.size;
  }

  #keepWirings(wirings: readonly Wiring[]): void {
    const added = wirings.filter((wiring) => !this.#places.has(wiring));
    if (added.length === 0) return;
    for (const wiring of this.#places.keys()) if (!wirings.includes(wiring)) this.#places.delete(wiring);
    for (const wiring of added) {
      const slot = wirings.keys().find((slot) => !this.#places.values().some((place) => place.slot === slot))!;
      const id = crypto.randomUUID();
      this.#places.set(wiring, { slot, id });
      writeCache(this.repo, `resolution ${slot}`, storedResolution(wiring.resolution()!), id);
    }
    writeCache(this.repo, "wirings", wirings.map((wiring) => [this.#places.get(wiring), storedWiring(wiring)]));
    const hashes = new Set<string>(wirings.flatMap(({ files }) => [...files.values()].map(({ hash }) => hash)));
    writeCache(this.repo, "scans", [...this.scans].filter(([key]) => hashes.has(key.slice(0, key.indexOf(" ")))));
  }
}
