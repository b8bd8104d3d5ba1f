import { listed } from "../../host/mod.ts";
import type { OtherTree, Predicate, Scope } from "../../ledger/mod.ts";
import type { Change } from "../change/change.ts";
import { affectedTests, appliesTo } from "../change/check_reach.ts";

/** One thing that must be shown of one module. */
export interface Requirement {
  readonly predicate: Predicate;
  readonly module: string;
  /** The checks that must each show it. Empty for what a person, a contract or the built-in scan shows. */
  readonly checks: readonly string[];
  /** Set where the checks run on the base's tests. */
  readonly tree?: OtherTree;
  /** Set where the built-in scan must bind more widely than it does by default. */
  readonly scope?: Scope;
  /** Why it is owed. */
  readonly reason: string;
}

/** Whether anything but a person can show a predicate of a module: a check, the built-in scan or a task's contract. */
export function canBeShown({ policy, after }: Change, predicate: Predicate, module: string): boolean {
  const isBuiltIn = predicate === "no-secrets" || predicate === "spec-satisfied";
  return (isBuiltIn && after.modules.has(module)) ||
    policy.checks.some((check) => check.predicate === predicate && appliesTo(check, after)(module));
}

/** Gathers requirements, one for each predicate and module, and sees to it that each can be met. */
export class Requirements {
  readonly #change: Change;
  readonly #owed = new Map<string, Requirement>();
  readonly #checks: { name: string; predicate: Predicate; covers: (module: string) => boolean }[];

  constructor(change: Change) {
    this.#change = change;
    this.#checks = change.policy.checks.map((check) => ({ ...check, covers: appliesTo(check, change.after) }));
  }

  all(): Requirement[] {
    return [...this.#owed.keys()].sort().map((key) => this.#owed.get(key)!);
  }

  add(predicate: Predicate, module: string, reason: string, checks: readonly string[] = [], tree?: OtherTree): void {
    this.#owed.getOrInsert(keyOf(predicate, module, tree), { predicate, module, checks, tree, reason });
  }

  /** Whether a check is owed on the working tree. */
  isOwed(check: string): boolean {
    return this.#owed.values().some(({ checks, tree }) => tree === undefined && checks.includes(check));
  }

  /** Owes a predicate through every check that covers the module. False if there is none. */
  addChecked(predicate: Predicate, module: string, reason: string): boolean {
    const checks = this.#checks.filter((check) => check.predicate === predicate && check.covers(module));
    if (checks.length > 0) this.add(predicate, module, reason, checks.map(({ name }) => name));
    return checks.length > 0;
  }

  /** Owes a predicate through its checks, else in its built-in way, else through a person. */
  addAnyhow(predicate: Predicate, module: string, reason: string): void {
    if (this.addChecked(predicate, module, reason)) return;
    if (predicate === "human-approved" || canBeShown(this.#change, predicate, module)) {
      this.add(predicate, module, reason);
    } else this.add("human-approved", module, `${reason} asks for ${predicate}, and no check can show that here`);
  }

  /** Owes the built-in scan for a file that is in no module's hash, and so binds it to the whole tree. */
  addScanOfInert(path: string): void {
    const [predicate, module] = ["no-secrets", this.#change.moduleOf(path)] as const;
    if (this.addChecked(predicate, module, "it changed")) return;
    this.#owed.set(keyOf(predicate, module), { predicate, module, checks: [], scope: "repo", reason: "it changed" });
  }

  addTests(module: string, reason: string): void {
    if (!this.#change.after.modules.has(module) || this.addChecked("tests-pass", module, reason)) return;
    const untested = "no test check covers it";
    const built = this.addChecked("build-ok", module, untested);
    const typed = this.addChecked("typecheck-clean", module, untested);
    if (!built && !typed) this.add("human-approved", module, untested);
  }

  /** Owes the modules that hold the tests to be run, so that a claim goes stale when those tests change. */
  addTestHolders(): void {
    const owed = new Set(this.#owed.values().flatMap(({ checks }) => checks));
    for (const [module, checks] of this.#checksByTestHolder()) {
      const running = [...checks.intersection(owed)];
      if (running.length > 0) this.add("tests-pass", module, "its tests reach the change", running);
    }
  }

  /** Where tests were edited, the tests as the base has them must pass too. */
  addBaseTests(): void {
    const { editedTests } = this.#change;
    if (editedTests.length === 0) return;
    for (const [module, checks] of this.#checksByTestHolder("base-tests")) {
      this.add("behavior-preserved", module, `${listed(editedTests)} changed`, [...checks], "base-tests");
    }
  }

  /** For each module that holds affected tests: the checks that run them. */
  #checksByTestHolder(tree?: OtherTree): Map<string, Set<string>> {
    const { policy, graphOf } = this.#change;
    const checksByModule = new Map<string, Set<string>>();
    for (const check of policy.checks.filter(({ predicate }) => predicate === "tests-pass")) {
      for (const path of affectedTests(this.#change, check, tree)) {
        checksByModule.getOrInsert(graphOf(tree).moduleOf(path), new Set()).add(check.name);
      }
    }
    return checksByModule;
  }
}

function keyOf(predicate: Predicate, module: string, tree?: OtherTree): string {
  return `${predicate} ${module} ${tree ?? ""}`;
}
