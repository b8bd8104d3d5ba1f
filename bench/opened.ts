// Runs a checkout's test files one by one, and gives the share of the files that they opened which their cones hold.
// It uses the checks of the checkout's assay.json, or else those that `init` would write. The misses go to stderr.

import { detectChecks } from "../src/gate/checks/mod.ts";
import { workingPolicyText } from "../src/gate/io/mod.ts";
import { parsePolicy } from "../src/gate/mod.ts";
import { buildGraph } from "../src/graph/mod.ts";
import { readIfPresent, statOf } from "../src/host/disk/mod.ts";
import { openRepository } from "../src/host/git/mod.ts";
import { parseArgs } from "../src/host/libraries/args.ts";
import { basename, join } from "../src/host/libraries/os_path.ts";
import { decodeText } from "../src/host/mod.ts";
import { usableRecorders, Watcher } from "../src/prove/observing/io/watch.ts";
import { takesTests, unitsOf } from "../src/prove/observing/units.ts";
import { snapshotWorkingTree } from "../src/snapshot/io/mod.ts";
import { ScratchCopy } from "../src/snapshot/scratch/mod.ts";
import { percent, usage } from "./checkout.ts";

interface Seen {
  readonly tests: readonly string[];
  readonly opened: readonly string[];
  readonly failed: boolean;
}

const { positionals: [checkout], values: { sample = "Infinity", keep } } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { sample: { type: "string" }, keep: { type: "string" } },
});
if (!checkout) usage("bench/opened.ts CHECKOUT [--sample RUNS] [--keep FILE]");

const repo = await openRepository(checkout);
const snapshot = await snapshotWorkingTree(repo);
const local = { os: Deno.build.os, exists: (path: string) => statOf(join(repo.root, path)) !== undefined };
const policy = parsePolicy(workingPolicyText(repo) ?? JSON.stringify({ checks: detectChecks(snapshot, local).checks }));
const graph = buildGraph(snapshot, policy.graph);
const units = unitsOf(policy.checks.filter(takesTests), graph);

/** Runs units that are evenly spaced in the listing. */
async function watchSample(): Promise<Seen[]> {
  const size = Math.min(Number(sample), units.length);
  await using scratch = new ScratchCopy(repo);
  const copy = await scratch.hold({
    snapshot,
    commit: (await repo.git(["rev-parse", "HEAD"])).trim(),
    fromCommit: new Set(),
  });
  const watcher = new Watcher(repo, copy, snapshot, await usableRecorders());
  const seen: Seen[] = [];
  for (let taken = 0; taken < size; taken++) {
    const unit = units[Math.floor((taken + 0.5) * units.length / size)]!;
    const { opened, trouble } = await watcher.watch(unit);
    console.error(`${unit.tests[0]}: ${trouble?.reason ?? `${opened.length} files`}`);
    seen.push({ tests: unit.tests, opened, failed: trouble !== undefined });
  }
  return seen;
}

// What was kept lets a change of the graph be measured without running anything again.
const kept = keep && readIfPresent(keep);
const seen: Seen[] = kept ? JSON.parse(decodeText(kept)) : await watchSample();
if (keep && !kept) await Deno.writeTextFile(keep, JSON.stringify(seen));

const uses = seen.flatMap(({ tests, opened }) => {
  const [cone, read] = [graph.reachedFrom(tests), graph.reachedFrom(tests, "assumed")];
  return opened.filter((path) => !tests.includes(path)).map((path) => ({
    path,
    held: cone.has(path),
    read: read.has(path),
  }));
});
for (const [path, misses] of Map.groupBy(uses.filter(({ held }) => !held), ({ path }) => path)) {
  console.error(`missed in ${misses.length}: ${path}`);
}
const inCones = seen.reduce((sum, { tests }) => sum + graph.reachedFrom(tests).size - tests.length, 0);
const held = uses.filter(({ held }) => held).length;
const cells = [
  basename(repo.root),
  `${seen.length} of ${units.length}`,
  seen.filter(({ failed }) => failed).length,
  uses.length,
  percent(held, uses.length),
  percent(uses.filter(({ read }) => read).length, uses.length),
  percent(held, inCones),
];
console.log("| checkout | runs | failed | files opened | in the cone | without guesses | of the cone opened |");
console.log("|---|---|---|---|---|---|---|");
console.log(`| ${cells.join(" | ")} |`);
