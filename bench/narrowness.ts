// For each of a checkout's last 100 commits, the share of test files that it affects.

import { basename, resolve } from "../src/host/libraries/os_path.ts";
import { buildGraph, DEFAULT_GRAPH_SETTINGS, type ScanMemo } from "../src/graph/build.ts";
import type { Graph, GraphSettings } from "../src/graph/graph.ts";
import { impactOf } from "../src/graph/impact.ts";
import { snapshotCommit } from "../src/snapshot/io/commit_tree.ts";
import { openRepository } from "../src/host/git/repository.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { percent, testFiles, usage } from "./checkout.ts";

const COMMITS = 100;
const MODELS: GraphSettings[] = [DEFAULT_GRAPH_SETTINGS, { ...DEFAULT_GRAPH_SETTINGS, modules: { cones: "module" } }];

function shareAffected(before: Graph, after: Graph): number {
  const tests = new Set(testFiles(after));
  return impactOf(before, after).affectedFiles.filter((path) => tests.has(path)).length / Math.max(1, tests.size);
}

function summary(shares: number[]): string {
  const median = shares.toSorted((a, b) => a - b)[shares.length >> 1] ?? 0;
  return `${percent(shares.reduce((sum, share) => sum + share, 0), shares.length)} / ${percent(median)}`;
}

async function row(checkout: string): Promise<string> {
  const repo = await openRepository(checkout);
  const log = await repo.git(["rev-list", "--first-parent", `--max-count=${COMMITS + 1}`, "HEAD"]);
  const commits = log.trim().split("\n").reverse();
  const memos = MODELS.map((): ScanMemo => new Map());
  const shares = MODELS.map((): number[] => []);
  let snapshot: Snapshot | undefined;
  let previous: Graph[] = [];
  for (const commit of commits) {
    // A partial clone may lack a commit's content. The count of commits then shows that it was left out.
    snapshot = await snapshotCommit(repo, commit, snapshot).catch((error) => void console.error(error.message));
    const graphs = snapshot ? MODELS.map((it, model) => buildGraph(snapshot!, it, { scans: memos[model] })) : [];
    graphs.forEach((after, model) => previous[model] && shares[model]!.push(shareAffected(previous[model], after)));
    previous = graphs;
  }
  const cells = [
    basename(resolve(checkout)),
    shares[0]!.length,
    testFiles(previous[0]!).length,
    ...shares.map(summary),
  ];
  return `| ${cells.join(" | ")} | 100% |`;
}

if (Deno.args.length === 0) usage("bench/narrowness.ts CHECKOUT…");
console.log("| checkout | commits | test files | file cones, mean / median | module cones | everything |");
console.log("|---|---|---|---|---|---|");
for (const checkout of Deno.args) console.log(await row(checkout));
