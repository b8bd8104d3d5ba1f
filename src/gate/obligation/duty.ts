import { defaultScope, type OtherTree, type Predicate, type Scope } from "../../ledger/mod.ts";
import type { NamedCheck, Policy } from "../policy/policy.ts";
import type { Obligation } from "./obligation.ts";
import type { Requirement } from "./requirements.ts";

/** The name under which the built-in scan for secrets is recorded. No check of a policy can have it. */
export const SECRET_SCAN = "(secrets)";

/** What one check must show, and of which modules: the unit in which evidence is made and judged. */
export interface Duty {
  readonly predicate: Predicate;
  readonly scope: Scope;
  readonly tree?: OtherTree;
  /** Absent for what the built-in scan or a task's contract shows. */
  readonly check?: NamedCheck;
  readonly modules: readonly string[];
}

/** The name that claims for a duty record as their check. */
export function checkNameOf({ check, predicate }: Duty): string | undefined {
  return check?.name ?? (predicate === "no-secrets" ? SECRET_SCAN : undefined);
}

/** Whether a duty is part of a requirement. */
export function serves(duty: Duty, { predicate, tree, checks }: Requirement): boolean {
  const isNamed = duty.check ? checks.includes(duty.check.name) : checks.length === 0;
  return isNamed && duty.predicate === predicate && duty.tree === tree;
}

/** Regroups an obligation by check. What a person must approve is no duty. */
export function dutiesOf({ requirements }: Obligation, policy: Policy): Duty[] {
  const duties = new Map<string, Duty & { modules: string[] }>();
  const widened = new Map(requirements.flatMap(({ predicate, scope }) => scope ? [[predicate, scope]] : []));
  for (const { predicate, module, checks, tree } of requirements) {
    if (predicate === "human-approved") continue;
    for (const check of checks.length > 0 ? policy.checks.filter(({ name }) => checks.includes(name)) : [undefined]) {
      const scope = check?.scope ?? widened.get(predicate) ?? defaultScope(predicate);
      const key = `${predicate} ${tree} ${check?.name}`;
      duties.getOrInsert(key, { predicate, scope, tree, check, modules: [] }).modules.push(module);
    }
  }
  // The tests come first: they are what people wait for.
  return [...duties.values()].sort((a, b) =>
    Number(b.predicate === "tests-pass") - Number(a.predicate === "tests-pass")
  );
}
