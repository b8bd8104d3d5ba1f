// A replay judges the same inputs again, and compares outcomes: those of a claim's tests, or those of a receipt's facts.

/** One thing that came out differently the second time. An outcome is undefined where the thing was absent. */
export interface Disagreement<Id> {
  readonly id: Id;
  readonly was: string | undefined;
  readonly now: string | undefined;
}

/** Compares two judgements, each the outcome of every thing by its id. */
export function disagreements<Id>(first: ReadonlyMap<Id, string>, second: ReadonlyMap<Id, string>): Disagreement<Id>[] {
  return [...new Set([...first.keys(), ...second.keys()])]
    .map((id) => ({ id, was: first.get(id), now: second.get(id) }))
    .filter(({ was, now }) => was !== now);
}
