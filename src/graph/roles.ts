import { folderOf, nameOf } from "../host/mod.ts";
import type { Calls } from "./calls.ts";
import type { Findings } from "./explicit.ts";
import type { Graph, TestRole } from "./graph.ts";
import type { Layout } from "./layout.ts";
import type { Network } from "./network.ts";
import { isUse } from "./reasons.ts";
import { RUNNER_CONFIGURATION } from "./test_names.ts";

/** Whether a file is a test or its support, and no part of the product. */
export function isForTests(graph: Graph, path: string): boolean {
  const role = graph.testRole(path);
  return role === "test" || role === "support";
}

/** Each file's part in testing. The network must hold the explicit edges. */
export function testRoles(
  network: Network,
  layout: Layout,
  { scans, setupFiles }: Findings,
  calls: readonly Calls[],
): Map<string, TestRole> {
  const loaded = new Set([...setupFiles, ...calls.flatMap(({ files }) => [...files])]);
  const shadows = new Set(calls.flatMap(({ shadows }) => [...shadows]));
  const servesRunner = (path: string): boolean => loaded.has(path) || RUNNER_CONFIGURATION.test(nameOf(path));
  const isPlacedWithTests = (path: string): boolean => layout.isInTestFolder(folderOf(path)) || path.endsWith(".snap");
  const isSurelyProduct = (path: string): boolean =>
    !layout.tests.has(path) && !layout.idle.has(path) && !layout.configuration.has(path) &&
    !isPlacedWithTests(path) && !loaded.has(path);
  const product = network.nodesOf(layout.code.keys().filter(isSurelyProduct));
  const shipped = network.reachedFrom(product, isUse);

  const roleOf = (path: string, node: number): TestRole | undefined => {
    if (layout.tests.has(path)) return "test";
    if (shadows.has(path)) return "support";
    if (!shipped[node] && (servesRunner(path) || isPlacedWithTests(path))) return "support";
    return scans.get(path)?.holdsTests ? "inline" : undefined;
  };
  const roles = new Map<string, TestRole>();
  network.paths.forEach((path, node) => {
    const role = roleOf(path, node);
    if (role) roles.set(path, role);
  });
  return roles;
}
