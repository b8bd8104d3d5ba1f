import { type Graph, isDocument, isForTests, isProse } from "../../graph/mod.ts";
import { lockFormatOf } from "../../graph/manifests/mod.ts";
import type { Change } from "./change.ts";
import { isExplained, manifestsAt } from "./dependencies.ts";
import { editOf } from "./edits.ts";
import { onlyBumpsVersion } from "./own_version.ts";
import { policyRoleOf } from "./policy_files.ts";

/**
 * What a file is to a review by evidence. Tests must hold a change of the `product`, and an edited `test` must be no
 * weaker. The `policy` judges the work. A `manifest` or lockfile is one whose change is all dependencies, the project's
 * own version or settings of tools. An `inert` file is one that nothing reads, or prose.
 */
export type FileKind = "product" | "test" | "policy" | "manifest" | "inert";

/** The kind of a file that the working tree has, or that the base had. A generated file is product like any other. */
export function kindOf(change: Change, path: string): FileKind {
  const graphs = [change.before, change.after].filter(({ snapshot }) => snapshot.files.has(path));
  if (roleInJudging(change, path)) return "policy";
  const manifests = manifestsAt(change, path);
  if (lockFormatOf(path) || (manifests && isExplained(manifests))) return "manifest";
  if (graphs.every((graph) => graph.isInert(path) || isOnlyProse(graph, path))) return "inert";
  if (graphs.every((graph) => ["test", "support"].includes(graph.testRole(path) ?? ""))) return "test";
  const edit = keepsItsMode(change, path) ? editOf(change, path) : undefined;
  return edit && onlyBumpsVersion(path, edit) ? "manifest" : "product";
}

/** How a file judges the work, as the rest of a sentence about it. Undefined if it does not. */
export function roleInJudging({ before, after }: Change, path: string): string | undefined {
  const isCalled = [before, after].some((graph) => graph.isCalled(path)) &&
    [before, after].every((graph) => graph.testRole(path) !== "test");
  return policyRoleOf(path) ?? (isCalled ? "is run or read by a check" : undefined);
}

/** A document that the product names, such as a template, is part of it. A README or a change log never is. */
function isOnlyProse(graph: Graph, path: string): boolean {
  const names = (user: string): boolean =>
    graph.stepsFrom(user).some(({ to, kind }) => to === path && kind !== "assumed");
  if (!isProse(path) || graph.testRole(path) !== undefined) return false;
  return !isDocument(path) ||
    !graph.reaching([path]).values().some((user) => graph.languageOf(user) && !isForTests(graph, user) && names(user));
}

function keepsItsMode({ before, after }: Change, path: string): boolean {
  return before.snapshot.files.get(path)?.kind === after.snapshot.files.get(path)?.kind;
}
