// One form for all that maps names to paths: `paths`, import maps, aliases, and a package's `exports` and `imports`.

import { isRecord } from "../../../host/mod.ts";
import { ANY } from "./reference.ts";

/** A name with at most one `*`, and what it stands for, where each `*` is what that one matched. */
export interface Mapping {
  readonly pattern: string;
  readonly targets: readonly string[];
}

/** Up to this many mappings are quicker to try than to look up. */
const FEW = 8;

/** Long lists of mappings by the text before their `*`, and the lengths of those texts. */
const indexes = new WeakMap<readonly Mapping[], { byStart: Map<string, Mapping[]>; lengths: number[] }>();

/** The targets of the mappings that fit a name best. A computed name takes all that it could fit. */
export function mapped(mappings: readonly Mapping[], name: string): string[] {
  const hole = name.indexOf(ANY);
  const found: string[] = [];
  let best: string[] = [];
  let bestRank = -1;
  for (const { pattern, targets } of hole < 0 && mappings.length > FEW ? candidates(mappings, name) : mappings) {
    const star = starIn(pattern, name);
    if (star === undefined && hole >= 0 && couldFit(pattern, name.slice(0, hole))) found.push(...filled(targets, ANY));
    if (star === undefined) continue;
    const rank = pattern.includes("*") ? pattern.indexOf("*") * 1000 + pattern.length : Infinity;
    if (rank > bestRank) [best, bestRank] = [[], rank];
    if (rank === bestRank) best.push(...filled(targets, star));
  }
  return [...best, ...found];
}

/** The mappings of an object whose values are targets, in lists or under conditions. Every condition counts. */
export function mappingsOf(entries: unknown, place: (target: string) => string | undefined): Mapping[] {
  return Object.entries(isRecord(entries) ? entries : {}).map(([pattern, value]) => {
    const star = pattern.endsWith("/") ? "*" : "";
    return { pattern: pattern + star, targets: stringsIn(value).flatMap((target) => place(target + star) ?? []) };
  });
}

/** The strings at any depth of a JSON value. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > 16) return [];
  return Object.values(value).flatMap((member) => stringsIn(member, depth + 1));
}

/** The mappings that a name starts like. A workspace may have an alias for each of thousands of packages. */
function candidates(mappings: readonly Mapping[], name: string): Mapping[] {
  const { byStart, lengths } = indexes.getOrInsertComputed(mappings, () => {
    const byStart = Map.groupBy(mappings, ({ pattern }) => pattern.split("*", 1)[0]!);
    const starred = mappings.map(({ pattern }) => pattern.indexOf("*")).filter((star) => star >= 0);
    return { byStart, lengths: [...new Set(starred)] };
  });
  return [...lengths.filter((length) => length < name.length), name.length]
    .flatMap((length) => byStart.get(name.slice(0, length)) ?? []);
}

function starIn(pattern: string, name: string): string | undefined {
  const star = pattern.indexOf("*");
  if (star < 0) return pattern === name ? "" : undefined;
  const suffix = pattern.slice(star + 1);
  const fits = name.length >= pattern.length - 1 && name.startsWith(pattern.slice(0, star)) && name.endsWith(suffix);
  return fits ? name.slice(star, name.length - suffix.length) : undefined;
}

function couldFit(pattern: string, prefix: string): boolean {
  return pattern.startsWith(prefix) || (pattern.includes("*") && prefix.startsWith(pattern.split("*")[0]!));
}

function filled(targets: readonly string[], star: string): string[] {
  return targets.map((target) => target.replaceAll("*", () => star));
}
