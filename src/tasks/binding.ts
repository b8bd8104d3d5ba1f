// What the claim of a verified contract is bound to, so that it goes stale when anything that was looked at changes.

import { bareClaim, type Change } from "../gate/mod.ts";
import type { Graph, Impact } from "../graph/mod.ts";
import { sortedSet } from "../host/mod.ts";
import type { Scope, TaskClaim } from "../ledger/mod.ts";
import { type Condition, type Contract, expectationsOf, watchedBy } from "./contract.ts";
import type { Declaration } from "./lineage.ts";

/** The claim that a task has met its contract. `base` is the merge base. */
export function claimOn({ id, contract }: Declaration, change: Change, base: string): TaskClaim {
  const duty = { predicate: "spec-satisfied", ...bindingFor(contract, change.after, change.impact) } as const;
  const { run: _run, tree: _tree, ...bare } = bareClaim(change, base, duty);
  return { ...bare, holding: undefined, predicate: duty.predicate, contract: id, reason: contract.goal };
}

/** The paths and globs that a contract speaks of. */
export function filesNamedBy(contract: Contract): string[] {
  return sortedSet([
    ...watchedBy(contract).flat(),
    ...[...contract.postconditions, ...contract.forbidden].flatMap(pathsOf),
  ])
    .filter((glob) => !glob.startsWith("!"));
}

/** The paths and globs that a condition speaks of, those of its `when` aside. */
export function pathsOf(condition: Condition): readonly string[] {
  if (condition.kind === "fact") return condition.claim.path === undefined ? [] : [condition.claim.path];
  if (condition.kind === "figures") return [condition.path, ...condition.sources];
  if ("paths" in condition) return condition.paths;
  return "path" in condition ? [condition.path] : [];
}

/**
 * Freshness is judged module by module. So the scope is `cone` only where each module's cone holds all that the
 * contract names, and is otherwise the whole project.
 */
export function bindingFor(contract: Contract, graph: Graph, impact: Impact): { scope: Scope; modules: string[] } {
  const existing = (names: readonly string[]): string[] => names.filter((name) => graph.modules.has(name));
  const filesOf = (module: string): readonly string[] => graph.modules.get(module)?.files ?? [];
  const modules = contract.subjects ?? existing(impact.changed);
  const named = [
    ...filesNamedBy(contract),
    ...expectationsOf(contract).flatMap((of) => {
      if (of.kind === "cone") return filesOf(of.module);
      return of.kind === "change" ? impact.changedFiles : [];
    }),
  ];
  const holdsAll = (module: string): boolean => {
    const cone = graph.reachedFrom(filesOf(module));
    return graph.modules.has(module) && named.every((path) => cone.has(path));
  };
  const isNarrow = modules.length > 0 && modules.every(holdsAll) &&
    ![...contract.postconditions, ...contract.forbidden].some(reachesUnnamed);
  return { scope: isNarrow ? "cone" : "repo", modules: modules.length > 0 ? [...modules] : ["."] };
}

/** Whether a verifier reads files that the contract does not name. */
function reachesUnnamed(condition: Condition): boolean {
  return condition.kind === "current" || (condition.kind === "fact" && condition.claim.path === undefined);
}
