import type { Graph } from "../../graph/mod.ts";
import { once } from "../../host/mod.ts";
import { bind, changedBetween, type ClaimBody, freshIn, type HashNow, isFreshAt, staleIn } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import { bindingOf, type Change, shortState } from "../change/change.ts";

/** Whether a claim speaks of a module, fresh or not. */
export function isAbout(claim: ClaimBody, module: string): boolean {
  return Object.hasOwn(claim.subjects, module);
}

/** The hash that each module must have in a claim of this scope and tree, for the claim to be fresh. */
export function subjectsNow(change: Change, claim: Pick<ClaimBody, "scope" | "tree">): HashNow {
  return (module) => bindingOf(change, claim, module);
}

/** Each module's cone hash in a graph. */
export function moduleCones(graph: Graph): HashNow {
  return (module) => graph.modules.get(module)?.cone;
}

/** Whether a claim speaks of a module as it is now. */
export function isFreshFor(change: Change, claim: ClaimBody, module: string): boolean {
  return isFreshAt(claim.subjects, module, subjectsNow(change, claim));
}

/** Whether a claim speaks of a module with the cone that it has on the merge base. */
export function isFreshOnBase({ before }: Change, claim: ClaimBody, module: string): boolean {
  return isFreshAt(claim.subjects, module, moduleCones(before));
}

/** The subjects of a claim that are as they were. */
export function freshSubjects(change: Change, claim: ClaimBody): string[] {
  return freshIn(claim.subjects, subjectsNow(change, claim));
}

/** The subjects of a claim that have changed since, or are gone. */
export function staleSubjects(change: Change, claim: ClaimBody): string[] {
  return staleIn(claim.subjects, subjectsNow(change, claim));
}

/** Whether any of a claim's subjects is as it was. */
export function isPartlyFresh(change: Change, claim: ClaimBody): boolean {
  return freshSubjects(change, claim).length > 0;
}

/** The files that are not as they were when a claim was made, as far as that can be told. */
export function changedSince({ change, movedSince }: Situation, claim: ClaimBody): string[] {
  const { base = "", files = {} } = claim.change ?? {};
  const was = bind(Object.keys(files), (path) => files[path]!.split("..")[1]);
  const candidates = [...Object.keys(files), ...change.impact.changedFiles, ...movedSince?.get(base) ?? []];
  return changedBetween(was, bind(candidates, (path) => shortState(change.after.snapshot, path)));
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
