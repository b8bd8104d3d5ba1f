import type { Change } from "./change.ts";
import { policyRoleOf } from "./policy_files.ts";

/**
 * What a file is to a review by evidence. Tests must hold a change of the `product`, and an edited `test` must be no
 * weaker. The `policy` judges the work. A `manifest` or lockfile is one whose change is all dependencies, the project's
 * own version or settings of tools. Nothing reads an `inert` file.
 */
export type FileKind = "product" | "test" | "policy" | "manifest" | "inert";

/** The kind of a file that the working tree has, or that the base had. */
export function kindOf({ before, after }: Change, path: string): FileKind {
  const graphs = [before, after].filter(({ snapshot }) => snapshot.files.has(path));
  if (policyRoleOf(path)) return "policy";
  if (graphs.every((graph) => graph.isInert(path))) return "inert";
  return graphs.every((graph) => ["test", "support"].includes(graph.testRole(path) ?? "")) ? "test" : "product";
}
