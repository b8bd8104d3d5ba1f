// What a record rests on, and whether that has changed. Claims, failures, facts, reads and tasks all ask here.

import { sortedSet } from "../host/mod.ts";

/** The hash that each named thing had when a record was made. The names are of one kind: modules, say, or files. */
export type Binding = Readonly<Record<string, string>>;

/** Gives the hash that a named thing has now, or undefined if it is gone. A graph's `coneOf` is one. */
export type HashNow = (name: string) => string | undefined;

/** How a recorded hash compares with the present one. */
export type Freshness = "fresh" | "stale" | "gone";

/** Compares a recorded hash with the present one. Where nothing was recorded, nothing is fresh. */
export function freshness(was: string | undefined, now: string | undefined): Freshness {
  if (now === undefined) return "gone";
  return was === now ? "fresh" : "stale";
}

/** Binds to these things as they are now. Those that do not exist are left out. */
export function bind(names: Iterable<string>, now: HashNow): Binding {
  return Object.fromEntries([...names].map((name) => [name, now(name)]).filter(([, hash]) => hash !== undefined));
}

/** Whether a binding holds a name, with the hash that it has now. */
export function isFreshAt(binding: Binding, name: string, now: HashNow): boolean {
  return Object.hasOwn(binding, name) && freshness(binding[name], now(name)) === "fresh";
}

/** The names of a binding that are as they were. */
export function freshIn(binding: Binding, now: HashNow): string[] {
  return Object.keys(binding).filter((name) => isFreshAt(binding, name, now));
}

/** The names of a binding that have changed, or are gone. */
export function staleIn(binding: Binding, now: HashNow): string[] {
  return Object.keys(binding).filter((name) => !isFreshAt(binding, name, now));
}

/** Whether all of a binding is as it was: `isFresh(cones, graph.coneOf)` says that files still have these cones. */
export function isFresh(binding: Binding, now: HashNow): boolean {
  return Object.keys(binding).every((name) => isFreshAt(binding, name, now));
}

/** The names that have changed, gone or come between two bindings, sorted. */
export function changedBetween(was: Binding, now: Binding): string[] {
  return sortedSet([...Object.keys(was), ...Object.keys(now)]).filter((name) => !isFreshAt(was, name, () => now[name]));
}
