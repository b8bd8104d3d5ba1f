import type { Graph } from "../../graph/mod.ts";
import { listed, sortedSet, treeMatcher } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import type { PathRule, Policy } from "../policy/policy.ts";
import { notesOnIdleChecks, oweByLevel } from "./by_level.ts";
import { oweEveryCheck } from "./every_check.ts";
import { type Level, levelOf } from "./level.ts";
import { type Requirement, Requirements } from "./requirements.ts";
import { type Churn, commitsByModule, riskOf } from "./risk.ts";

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
  const { changedFiles, radius } = change.impact;
  const requirements = new Requirements(change);
  const notes = unscannedNotes(change.after, change.impact.affectedFiles);
  if (churn.cut && radius.length > 0) notes.push(SHALLOW_NOTE);

  const byEvidence = change.policy.review === "evidence";
  notes.push(...byEvidence ? oweEveryCheck(change, requirements) : oweByLevel(change, requirements, level, reason));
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
  if (!byEvidence) notes.push(...notesOnIdleChecks(change, requirements));
  notes.push(...exitCodeNotes(change.policy, requirements.all()));
  const claimsFiles = [...facts].map(([claimsFile, modules]) => ({ claimsFile, modules }));
  return { level, reason, risk, requirements: requirements.all(), facts: claimsFiles, notes };
}

/** What to say of the owed checks that run tests and have no report, if there are any. */
function exitCodeNotes({ checks }: Policy, requirements: readonly Requirement[]): string[] {
  const owed = new Set(requirements.flatMap(({ predicate, checks }) => predicate === "tests-pass" ? checks : []));
  const names = checks.filter(({ name, report, tests }) => owed.has(name) && !report && tests?.length !== 0)
    .map(({ name }) => `"${name}"`);
  const unseen = "that a test was removed or skipped, or that tests hold the changed lines";
  return names.length > 0 ? [`${listed(names)}: with no report, an exit code cannot show ${unseen}`] : [];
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
