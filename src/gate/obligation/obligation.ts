import type { Graph } from "../../graph/mod.ts";
import { listed, sortedSet, treeMatcher } from "../../host/mod.ts";
import type { OtherTree, Predicate } from "../../ledger/mod.ts";
import { type Change, governs } from "../change/change.ts";
import { affectedTests, coverageOf } from "../change/check_reach.ts";
import type { PathRule } from "../policy/policy.ts";
import { type Level, levelOf } from "./level.ts";
import { type Churn, commitsByModule, riskOf } from "./risk.ts";

/** One thing that must be shown of one module. */
export interface Requirement {
  readonly predicate: Predicate;
  readonly module: string;
  /** The checks that must each show it. Empty for what a person, a contract or the built-in scan shows. */
  readonly checks: readonly string[];
  /** Set where the checks run on the base's tests. */
  readonly tree?: OtherTree;
  /** Why it is owed. */
  readonly reason: string;
}

/** All that a change owes. */
export interface Obligation {
  readonly level: Level;
  /** Why it has that level. */
  readonly reason: string;
  /** The highest risk in the radius. */
  readonly risk: number;
  readonly requirements: readonly Requirement[];
  /** The claims files whose facts must hold. */
  readonly facts: readonly { readonly claimsFile: string; readonly modules: readonly string[] }[];
  /** What could not be asked for, or had to be assumed. */
  readonly notes: readonly string[];
}

/** Works out what a change owes. */
export function obligationOf(change: Change, churn: Churn): Obligation {
  const { level, reason, risk } = rate(change, churn);
  const { changed, changedFiles, radius } = change.impact;
  const requirements = new Requirements(change);
  const notes = unscannedNotes(change.after, change.impact.affectedFiles);
  if (churn.cut && radius.length > 0) notes.push(SHALLOW_NOTE);

  for (const path of changedFiles.filter(governs)) {
    requirements.add("human-approved", change.moduleOf(path), `${path} changed`);
  }
  if (level === 3) changed.forEach((module) => requirements.add("human-approved", module, `level 3: ${reason}`));
  for (const module of level === 0 ? changed : radius) {
    requirements.addTests(module, changed.includes(module) ? "it changed" : "the change reaches it");
  }
  if (level === 0) requirements.addTestHolders();
  if (level >= 2) {
    const present = changed.filter((module) => change.after.modules.has(module));
    const unlinted = present.filter((module) => !requirements.addChecked("lint-clean", module, "it changed"));
    if (unlinted.length > 0) notes.push(`lint-clean is not checked on ${listed(unlinted)}: no linter is declared`);
    for (const module of present) requirements.addAnyhow("no-secrets", module, "it changed");
  }
  requirements.addBaseTests();

  const facts = new Map<string, string[]>();
  for (const rule of change.policy.rules) {
    const modules = sortedSet(changedFiles.filter(treeMatcher(rule.paths)).map(change.moduleOf));
    for (const predicate of rule.require) {
      for (const module of modules) requirements.addAnyhow(predicate, module, `the rule for ${listed(rule.paths)}`);
    }
    if (rule.facts && modules.length > 0) {
      facts.set(rule.facts, sortedSet([...facts.get(rule.facts) ?? [], ...modules]));
    }
  }
  const claimsFiles = [...facts].map(([claimsFile, modules]) => ({ claimsFile, modules }));
  return { level, reason, risk, requirements: requirements.all(), facts: claimsFiles, notes };
}

/** What to say where churn could not be counted. */
export const SHALLOW_NOTE =
  "this clone is shallow, so every module's churn counts as full: `git fetch --unshallow` mends that";

/** What to say of affected code whose imports are not known, if there is any. */
export function unscannedNotes(graph: Graph, affectedFiles: readonly string[]): string[] {
  const unscanned = new Set(graph.unscanned).intersection(new Set(affectedFiles));
  return unscanned.size > 0
    ? [`not scanned for imports, so taken to use all of their package: ${listed(unscanned)}`]
    : [];
}

function rate({ before, after, impact, policy }: Change, churn: Churn): { level: Level; reason: string; risk: number } {
  const commitsIn = commitsByModule(before, churn);
  // The larger fan-in, so that a change cannot lower its own risk by cutting imports.
  const fanIn = (module: string): number =>
    Math.max(...[before, after].map((graph) => graph.modules.get(module)?.fanIn ?? 0));
  const risk = impact.radius.reduce(
    (highest, module) => Math.max(highest, riskOf(commitsIn(module), fanIn(module))),
    0,
  );
  const modules = new Set([...before.modules.keys(), ...after.modules.keys()]).size;
  const rating = levelOf({ radius: impact.radius.length, modules, risk }, policy.levels);
  const affected = new Set(impact.affectedFiles);
  const cap = levelCap(policy.rules, impact.changedFiles.filter((path) => affected.has(path)));
  if (cap >= rating.level) return { ...rating, risk };
  return { level: cap, reason: `${rating.reason}, but a rule caps the level for these paths`, risk };
}

/** The highest level that any one of the paths allows. */
function levelCap(rules: readonly PathRule[], paths: readonly string[]): Level {
  const caps = rules.map(({ paths, maxLevel = 3 }) => ({ matches: treeMatcher(paths), maxLevel }));
  const capOf = (path: string): number =>
    Math.min(3, ...caps.filter((cap) => cap.matches(path)).map((cap) => cap.maxLevel));
  return (paths.length === 0 ? 3 : paths.reduce<number>((highest, path) => Math.max(highest, capOf(path)), 0)) as Level;
}

/** Gathers requirements, one for each predicate and module, and sees to it that each can be met. */
class Requirements {
  readonly #change: Change;
  readonly #owed = new Map<string, Requirement>();
  readonly #checks: { name: string; predicate: Predicate; covers: (module: string) => boolean }[];

  constructor(change: Change) {
    this.#change = change;
    this.#checks = change.policy.checks.map((check) => ({ ...check, covers: coverageOf(check, change.after) }));
  }

  all(): Requirement[] {
    return [...this.#owed.keys()].sort().map((key) => this.#owed.get(key)!);
  }

  add(predicate: Predicate, module: string, reason: string, checks: readonly string[] = [], tree?: OtherTree): void {
    this.#owed.getOrInsert(`${predicate} ${module} ${tree ?? ""}`, { predicate, module, checks, tree, reason });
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
    const exists = this.#change.after.modules.has(module);
    if (exists && (predicate === "no-secrets" || predicate === "spec-satisfied")) this.add(predicate, module, reason);
    else if (predicate === "human-approved") this.add(predicate, module, reason);
    else this.add("human-approved", module, `${reason} asks for ${predicate}, and no check can show that here`);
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
