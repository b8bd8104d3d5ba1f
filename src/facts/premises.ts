// What claims rest on: the order that `depends_on` gives them, and what a failed premise does to the rest.

import { listed, suggestion } from "../host/mod.ts";
import { complainAboutClaim, idOf } from "./claims.ts";
import type { FactClaim, FactResult } from "./fact.ts";

/** For each claim's position, the positions that it rests on directly. A claim comes after all of those. */
export type Premises = ReadonlyMap<number, readonly number[]>;

/** Orders claims by `depends_on`. Unknown ids, repeated ids and cycles are errors. */
export function premisesOf(claims: readonly FactClaim[]): Premises {
  const direct = directPremises(claims);
  const waiting = direct.map((premises) => premises.length);
  const dependents = claims.map((): number[] => []);
  direct.forEach((premises, index) => premises.forEach((premise) => dependents[premise]!.push(index)));

  const ordered = new Map([...direct.entries()].filter(([, premises]) => premises.length === 0));
  for (const index of ordered.keys()) {
    for (const dependent of dependents[index]!) {
      if (--waiting[dependent]! === 0) ordered.set(dependent, direct[dependent]!);
    }
  }
  if (ordered.size === claims.length) return ordered;

  const cycle = cycleAmong(direct, (index) => !ordered.has(index));
  const ids = listed(cycle.map((index) => `"${claims[index]!.id}"`), 8);
  throw complainAboutClaim(cycle[0]!)(["depends_on"], `there is a cycle through ${ids}`, "remove one of its links");
}

function directPremises(claims: readonly FactClaim[]): number[][] {
  const positions = new Map<string, number>();
  claims.forEach((claim, index) => {
    const id = idOf(claim, index);
    const first = positions.getOrInsert(id, index);
    if (first === index) return;
    throw complainAboutClaim(index)(
      ["id"],
      `the id "${id}" repeats that of claim ${first + 1}`,
      "give each its own id",
    );
  });
  return claims.map((claim, index) =>
    (claim.depends_on ?? []).map((id) => {
      const position = positions.get(id);
      if (position !== undefined) return position;
      throw complainAboutClaim(index)(["depends_on"], `unknown id "${id}"`, suggestion(id, positions.keys()));
    })
  );
}

/** Each claim that could not be ordered rests on another such claim, so following them must come round. */
function cycleAmong(direct: readonly (readonly number[])[], isStuck: (index: number) => boolean): number[] {
  const trail = new Set<number>();
  let index = direct.findIndex((_, at) => isStuck(at));
  for (; !trail.has(index); index = direct[index]!.find(isStuck)!) trail.add(index);
  return [...trail].slice([...trail].indexOf(index));
}

/** Invalidates what rests on a refuted claim, and withholds a pass from what rests on an inconclusive one. */
export function overrule<Result extends FactResult>(own: readonly Result[], premises: Premises): Result[] {
  const results = [...own];
  const refutedBelow = new Map<number, string>();
  const doubtfulBelow = new Map<number, string>();
  for (const [index, direct] of premises) {
    const result = own[index]!;
    const refuted = direct.map((premise) => refutedBelow.get(premise)).find(Boolean);
    const doubtful = direct.map((premise) => doubtfulBelow.get(premise)).find(Boolean);
    if (refuted || result.verdict === "REFUTED") refutedBelow.set(index, refuted ?? result.id);
    if (doubtful || result.verdict === "INCONCLUSIVE") doubtfulBelow.set(index, doubtful ?? result.id);

    if (refuted) {
      results[index] = { ...result, verdict: "INVALIDATED", was: result.verdict, because: refuted };
    } else if (doubtful && (result.verdict === "VERIFIED" || result.verdict === "OBSERVED")) {
      results[index] = { ...result, verdict: "INCONCLUSIVE", was: result.verdict, because: doubtful };
    }
  }
  return results;
}
