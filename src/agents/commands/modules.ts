// The modules as somebody new to the project needs them.

import { moduleNamed, type ProjectOptions, projectPath } from "../../gate/io/mod.ts";
import { commitsByModule } from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { recentCommits } from "../../host/git/mod.ts";
import { advise, type View } from "../io/advisory.ts";
import { type Export, exportRanking } from "../orientation/exports.ts";
import { type RankedModule, rankModules } from "../orientation/importance.ts";
import { purposeOf } from "../orientation/purpose.ts";

/** A module at a glance. */
export interface ModuleSummary extends RankedModule {
  /** What its manifest, README or doc comment says of it, unless that is boilerplate. */
  readonly purpose?: string;
  /** The few exported names that are used most. */
  readonly mainExports: readonly string[];
}

/** One module and its neighbours. */
export interface ModuleDetail extends ModuleSummary {
  readonly files: readonly string[];
  /** Those that are used most come first. */
  readonly exports: readonly Export[];
  /** The modules that it uses, most important first. */
  readonly deps: readonly string[];
  /** The modules that use it, most important first. */
  readonly usedBy: readonly string[];
  /** The test files whose cones reach it. */
  readonly tests: readonly string[];
  /** What the change has done to it. */
  readonly state: "changed" | "affected" | "untouched";
}

const MAIN_EXPORTS = 5;

/**
 * Lists the modules, most important first.
 *
 * @example
 * ```ts
 * import { modules } from "@assay/cli";
 *
 * const [mostImportant] = (await modules()).modules;
 * console.log(mostImportant?.name); // shop
 * ```
 */
export function modules(options: ProjectOptions = {}): Promise<{ modules: ModuleSummary[] }> {
  return advise(options, ["modules"], async (view) => {
    const ranking = await rankingIn(view);
    return { modules: summariesOf((await view.change()).after, ranking) };
  });
}

/**
 * Describes one module. A file stands for the module that holds it.
 *
 * @example
 * ```ts
 * import { module } from "@assay/cli";
 *
 * const { state, deps } = await module("shop/mail");
 * console.log(state, deps[0]); // changed shop
 * ```
 */
export function module(name: string, options: ProjectOptions = {}): Promise<ModuleDetail> {
  return advise(options, ["module", name], (view) => detailOf(name, view));
}

async function detailOf(name: string, view: View): Promise<ModuleDetail> {
  const [{ repo }, { after: graph, impact }, ranking] = await Promise.all([
    view.project(),
    view.change(),
    rankingIn(view),
  ]);
  const { files: all } = graph.snapshot;
  const path = projectPath(repo, name, (path) => graph.modules.has(path) || all.has(path));
  const found = graph.modules.get(moduleNamed(graph, all.has(path) ? graph.moduleOf(path) : path))!;
  const names = ranking.map(({ name }) => name);
  const isTest = (path: string): boolean => ["test", "inline"].includes(graph.testRole(path) ?? "");
  const reached = impact.radius.includes(found.name) ? "affected" : "untouched";
  return {
    ...summariesOf(graph, ranking.filter(({ name }) => name === found.name))[0]!,
    files: found.files,
    exports: exportRanking(graph)(found.name),
    deps: names.filter((name) => found.deps.includes(name)),
    usedBy: names.filter((name) => graph.modules.get(name)!.deps.includes(found.name)),
    tests: [...graph.reaching(found.files)].filter(isTest).sort(),
    state: impact.changed.includes(found.name) ? "changed" : reached,
  };
}

/** The working tree's modules, most important first. */
export async function rankingIn(view: View): Promise<RankedModule[]> {
  const { repo, base } = await view.project();
  const [history, { before, after }] = await Promise.all([recentCommits(repo, base.mergeBase), view.change()]);
  // Unlike the score for risk, this count leaves out bumps of dependencies, and history that a shallow clone hides.
  const commits = history.commits.map((paths) => paths.filter((path) => before.languageOf(path)));
  return rankModules(after, commitsByModule(before, { commits, cut: false }));
}

/** Adds what must be read from their files to some modules. */
export function summariesOf(graph: Graph, ranked: readonly RankedModule[]): ModuleSummary[] {
  const exportsOf = exportRanking(graph);
  return ranked.map((module) => ({
    ...module,
    purpose: purposeOf(graph, module.name),
    mainExports: exportsOf(module.name).slice(0, MAIN_EXPORTS).map(({ name }) => name),
  }));
}
