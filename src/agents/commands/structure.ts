// Questions about the graph and the change. None of them reads the ledger.

import { openChange, openProject, type Project, type ProjectOptions, projectPath } from "../../gate/io/mod.ts";
import {
  type Change,
  commitsByModule,
  type Obligation,
  obligationOf,
  riskOf,
  SHALLOW_NOTE,
  unscannedNotes,
} from "../../gate/mod.ts";
import { type Impact, supposedImpact, type Unplaced } from "../../graph/mod.ts";
import { recentCommits } from "../../host/git/mod.ts";
import { isWithin } from "../../host/mod.ts";
import { advise } from "../io/advisory.ts";

/** One module of the index. */
export interface IndexedModule {
  readonly files: readonly string[];
  /** Covers the module's own files. */
  readonly hash: string;
  /** Covers all that it reaches. */
  readonly cone: string;
  readonly deps: readonly string[];
  readonly fanIn: number;
  readonly risk: number;
}

/** The working tree's modules and hashes. */
export interface IndexReport {
  readonly root: string;
  readonly modules: Readonly<Record<string, IndexedModule>>;
  /** The imports that look first-party and name no file. Each widens its file's cone. */
  readonly unplaced: readonly Unplaced[];
  /** The code that could not be scanned, and so depends on all of its package. */
  readonly unscanned: readonly string[];
  readonly notes: readonly string[];
}

/** What a change touches and reaches. */
export interface BlastReport extends Impact {
  readonly notes: readonly string[];
}

/** What a change owes, and for which modules. */
export interface ObligationReport extends Obligation, Pick<Impact, "changedFiles" | "changed" | "radius"> {}

/**
 * Hashes the working tree, and lists its modules.
 *
 * @example
 * ```ts
 * import { index } from "@assay/cli";
 *
 * const { modules } = await index();
 * console.log("shop/mail" in modules); // true
 * ```
 */
export async function index(options: ProjectOptions = {}): Promise<IndexReport> {
  const project = await openProject(options);
  const [churn, { before, after }] = await Promise.all([
    recentCommits(project.repo, project.base.mergeBase),
    openChange(project),
  ]);
  const commitsIn = commitsByModule(before, churn);
  const modules = after.modules.values().map(({ name, files, hash, cone, deps, fanIn }) => (
    [name, { files, hash, cone, deps, fanIn, risk: riskOf(commitsIn(name), fanIn) }] as const
  ));
  const notes = [...project.notes, ...churn.cut ? [SHALLOW_NOTE] : []];
  return {
    root: after.root,
    modules: Object.fromEntries(modules),
    unplaced: after.unplaced,
    unscanned: after.unscanned,
    notes,
  };
}

/**
 * The reach of the real change or, given paths, of supposing that those files or folders changed.
 *
 * @example
 * ```ts
 * import { blast } from "@assay/cli";
 *
 * const { radius } = await blast(["shop/cart/total.ts"]);
 * console.log(radius.join(", ")); // shop/cart, tests/cart
 * ```
 */
export function blast(paths: readonly string[] = [], options: ProjectOptions = {}): Promise<BlastReport> {
  return advise(options, ["blast", paths], async (view) => blastOf(paths, await view.project(), await view.change()));
}

function blastOf(paths: readonly string[], project: Project, { after, impact }: Change): BlastReport {
  const exists = (path: string): boolean => after.snapshot.files.keys().some((file) => isWithin(path, file));
  const supposed = paths.map((path) => projectPath(project.repo, path, exists));
  const { changed, radius, changedFiles, affectedFiles } = paths.length > 0 ? supposedImpact(after, supposed) : impact;
  const notes = [
    ...supposed.filter((path) => !exists(path)).map((path) => `${path} does not exist, and is taken for a new file`),
    ...unscannedNotes(after, affectedFiles),
  ];
  return { changed, radius, changedFiles, affectedFiles, notes };
}

/**
 * Works out what the change owes.
 *
 * @example
 * ```ts
 * import { obligation } from "@assay/cli";
 *
 * const { level, changed } = await obligation();
 * console.log(level, changed[0]); // 1 shop/mail
 * ```
 */
export async function obligation(options: ProjectOptions = {}): Promise<ObligationReport> {
  const project = await openProject(options);
  const [churn, change] = await Promise.all([recentCommits(project.repo, project.base.mergeBase), openChange(project)]);
  const { changedFiles, changed, radius } = change.impact;
  const owed = obligationOf(change, churn);
  return { ...owed, changedFiles, changed, radius, notes: [...project.notes, ...owed.notes] };
}
