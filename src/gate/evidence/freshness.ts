import { once, sortedSet } from "../../host/mod.ts";
import type { ClaimBody } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import { bindingOf, type Change, shortState } from "../change/change.ts";

/** Whether a claim speaks of a module, fresh or not. */
export function isAbout(claim: ClaimBody, module: string): boolean {
  return Object.hasOwn(claim.subjects, module);
}

/** Whether a claim speaks of a module as it is now. */
export function isFreshFor(change: Change, claim: ClaimBody, module: string): boolean {
  return isAbout(claim, module) && claim.subjects[module] === bindingOf(change, claim, module);
}

/** The subjects of a claim that have changed since, or are gone. */
export function staleSubjects(change: Change, claim: ClaimBody): string[] {
  return Object.keys(claim.subjects).filter((module) => !isFreshFor(change, claim, module));
}

/** Whether any of a claim's subjects is as it was. */
export function isPartlyFresh(change: Change, claim: ClaimBody): boolean {
  return Object.keys(claim.subjects).some((module) => isFreshFor(change, claim, module));
}

/** The files that are not as they were when a claim was made, as far as that can be told. */
export function changedSince({ change, movedSince }: Situation, claim: ClaimBody): string[] {
  const { base = "", files = {} } = claim.change ?? {};
  const steps = new Map(Object.entries(files));
  const candidates = [...steps.keys(), ...change.impact.changedFiles, ...movedSince?.get(base) ?? []];
  return sortedSet(candidates).filter((path) => {
    return steps.get(path)?.split("..")[1] !== shortState(change.after.snapshot, path);
  });
}

/** Each candidate costs a walk of the graph, and a few names are enough to explain. */
const MAX_CULPRITS = 12;

/** Gives, for any stale subject of a claim, the changed files that its binding takes in. */
export function culpritsOf(situation: Situation, claim: ClaimBody): (module: string) => string[] {
  const { change } = situation;
  const graphs = [change.graphOf(claim.tree), change.before];
  const reach = (path: string): Set<string> => {
    if (claim.scope === "self") return new Set([change.moduleOf(path)]);
    const reaching = graphs.flatMap((graph) => [...graph.reaching([path])].map((file) => graph.moduleOf(file)));
    return new Set([change.moduleOf(path), ...reaching]);
  };
  const isWide = claim.scope === "repo" || claim.scope === "change";
  const suspects = changedSince(situation, claim)
    .filter((path) => claim.scope === "repo" || !change.after.isInert(path) || path === "assay.json")
    .slice(0, MAX_CULPRITS)
    .map((path) => ({ path, modules: once(() => reach(path)) }));
  return (module) => suspects.filter(({ modules }) => isWide || modules().has(module)).map(({ path }) => path);
}
