import {
  buildGraph,
  editedTests,
  type Graph,
  type Impact,
  impactOf,
  isCiDefinition,
  type ScanMemo,
} from "../../graph/mod.ts";
import type { Parser } from "../../graph/syntax/mod.ts";
import { once, treeMatcher } from "../../host/mod.ts";
import type { OtherTree, Scope } from "../../ledger/mod.ts";
import { differingPaths, overlay, type Snapshot, snapshotOf } from "../../snapshot/mod.ts";
import { withImpliedChecks } from "../checks/mod.ts";
import { isPackageFile } from "../../graph/manifests/mod.ts";
import { OBSERVED_FILE } from "../policy/observed.ts";
import { type Policy, POLICY_FILE } from "../policy/policy.ts";
import { diffHash } from "./diff_hash.ts";
import { withFormerTests } from "./inline_tests.ts";
import { policyRoleOf } from "./policy_files.ts";

/** The difference between the merge base and the working tree, seen through the base's policy. */
export interface Change {
  readonly policy: Policy;
  readonly before: Graph;
  readonly after: Graph;
  readonly impact: Impact;
  /** The tests and test support that it adds, edits or removes. */
  readonly editedTests: readonly string[];
  /** Those of them that are source files with tests inside, of which only the tests are put back. */
  readonly splicedTests: ReadonlySet<string>;
  /** Parses a version of a changed file. Until `withGrammars` has loaded them, nothing parses, so all is code. */
  readonly parse: Parser;
  /** The working tree, the merge base, or the new code with the base's tests. */
  graphOf(tree: OtherTree | undefined): Graph;
  /** The module that holds a path now, or held it on the base. */
  moduleOf(path: string): string;
  /** What an approval of this change binds to. */
  diffHash(): string;
  /** Whether other snapshots differ in just the way that this change's do. */
  isSameChange(before: Snapshot, after: Snapshot): boolean;
}

/** Builds the graphs of two snapshots, and compares them. */
export function changeBetween(written: Policy, was: Snapshot, now: Snapshot, scans: ScanMemo = new Map()): Change {
  const policy = withImpliedChecks(written, was);
  const after = buildGraph(now, policy.graph, { scans });
  const before = buildGraph(was, policy.graph, { scans });
  const impact = impactOf(before, after);
  const edited = editedTests(before, after, impact.changedFiles);
  const spliced = withFormerTests(was, now, [...new Set(impact.changedFiles).difference(new Set(edited))]);
  const withBaseTests = once(() => {
    const snapshot = overlay(overlay(now, was, edited), snapshotOf(Object.fromEntries(spliced)), spliced.keys());
    return buildGraph(snapshot, policy.graph, { scans });
  });

  // Prose owes nothing on its own, so mending a README after an approval does not undo it.
  const ruled = treeMatcher(policy.rules.flatMap(({ paths }) => paths));
  const judges = policy.review === "evidence" ? isLookedAt : governs;
  const isInert = (path: string): boolean => (now.files.has(path) ? after : before).isInert(path);
  const needsApproval = (path: string): boolean => !isInert(path) || judges(path) || ruled(path);
  const hashOf = (a: Snapshot, b: Snapshot): string => diffHash(a, b, differingPaths(a, b).filter(needsApproval));
  const ownHash = once(() => hashOf(was, now));

  return {
    policy,
    before,
    after,
    impact,
    editedTests: [...edited, ...spliced.keys()].sort(),
    splicedTests: new Set(spliced.keys()),
    parse: () => undefined,
    graphOf(tree) {
      if (tree === "base-tests") return withBaseTests();
      return tree === "base" ? before : after;
    },
    moduleOf: (path) => (now.files.has(path) ? after : before).moduleOf(path),
    diffHash: ownHash,
    isSameChange: (a, b) => hashOf(a, b) === ownHash(),
  };
}

/** Whether a file decides how changes are judged. */
export function governs(path: string): boolean {
  return path === POLICY_FILE || path === OBSERVED_FILE || isCiDefinition(path);
}

/** Whether review by evidence may send a person to a file even if no code reads it. */
function isLookedAt(path: string): boolean {
  return policyRoleOf(path) !== undefined || isPackageFile(path);
}

/** The hash that a claim about a module must hold to be fresh. Undefined if the module is gone. */
export function bindingOf(
  change: Change,
  claim: { scope: Scope; tree?: OtherTree },
  module: string,
): string | undefined {
  if (claim.scope === "change") return change.diffHash();
  const graph = change.graphOf(claim.tree);
  if (claim.scope === "repo") return graph.root;
  const found = graph.modules.get(module);
  return claim.scope === "self" ? found?.hash : found?.cone;
}

/** A file's step from the base to the working tree, short enough to keep in each claim: "1f2e…..9a8b…". */
export function fileStep({ before, after }: Change, path: string): string {
  return [before, after].map((graph) => shortState(graph.snapshot, path)).join("..");
}

/** The start of a file's hash and of its kind, or "" if it is absent. */
export function shortState(snapshot: Snapshot, path: string): string {
  const entry = snapshot.files.get(path);
  return entry ? entry.kind.charAt(0) + entry.hash.slice(0, 15) : "";
}
