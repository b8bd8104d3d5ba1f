// The bytes that a change adds under .assay/. Replays a checkout's last commits that touch code, in order and on one
// growing ledger, with the checks that `init` detects. Their runners must be on the PATH.
// `--keep FOLDER` saves what each commit added.

import * as assay from "../mod.ts";
import { canonicalJson } from "../src/host/json.ts";
import { parseArgs } from "../src/host/libraries/args.ts";
import { dirname, join } from "../src/host/libraries/os_path.ts";
import type { Entry } from "../src/ledger/entry.ts";
import { EVIDENCE_FOLDER, LEDGER_FOLDER } from "../src/ledger/folders.ts";
import { POLICY_FILE } from "../src/gate/policy/policy.ts";
import { openRepository } from "../src/host/git/repository.ts";
import { graphOfCheckout, percent, usage } from "./checkout.ts";
import { Clone } from "./paper/clone.ts";
import { median, sum } from "./paper/figures.ts";
import { printTable } from "./speed/race.ts";

const DEFAULT_COMMITS = 12;
const ROLES = { "bench-doer": "doer", "bench-reviewer": "reviewer", "bench-human": "human" } as const;
const REASON = "Read the diff, and tried the new paths with empty and with oversized input.";
const ASSAYS_OWN = [POLICY_FILE, ".assay"];

/** What one commit added, in bytes. */
interface Growth {
  readonly commit: string;
  readonly gate: assay.GateReport;
  readonly raw: number;
  /** As git first stores them: each file compressed alone. */
  readonly loose: number;
  /** How much a pack of the whole ledger grew, in which git stores like files as deltas. */
  readonly packed: number;
  readonly parts: readonly Part[];
}

type Part = readonly [name: string, bytes: number];

async function commitsTouchingCode(clone: Clone, count: number): Promise<string[]> {
  const graph = await graphOfCheckout(clone.root);
  const code = graph.snapshot.files.keys().filter((path) => graph.languageOf(path));
  const globs = new Set(code.map((path) => path.replace(/^.*\./, "*.")));
  const log = clone.git(
    "log",
    "--first-parent",
    "--min-parents=1",
    `--max-count=${count}`,
    "--format=%h",
    "--",
    ...globs,
  );
  return log.split("\n").filter(Boolean).reverse();
}

/** Puts the commit's parent on main, with the policy and the ledger so far, and the commit in the working tree. */
function stage(clone: Clone, commit: string): void {
  const restore = (source: string): string =>
    clone.git("restore", `--source=${source}`, "--staged", "--worktree", ".", ...ASSAYS_OWN.map((own) => `:!${own}`));
  clone.git("reset", "--soft", `${commit}^`);
  restore("HEAD");
  clone.commitBackdated();
  restore(commit);
}

async function proveAndReview({ options }: Clone): Promise<assay.GateReport> {
  const { passed, runs } = await assay.prove({ ...options, as: "bench-doer" });
  if (!passed) console.error(runs.flatMap(({ check, reason }) => reason ? [`  ${check}: ${reason}`] : []).join("\n"));
  await assay.review({ ...options, as: "bench-reviewer", id: "pending", verdict: "accept", reason: REASON });
  return (await assay.approve({ ...options, as: "bench-human", reason: REASON })).gate;
}

function partsOf(path: string, content: Uint8Array): Part[] {
  if (path.startsWith(EVIDENCE_FOLDER)) return [["lists of tests and arguments", content.length]];
  const size = (value: unknown): number => value === undefined ? 0 : new Blob([canonicalJson(value)]).size;
  const entries: Entry[] = new TextDecoder().decode(content).trim().split("\n").map((line) => JSON.parse(line));
  const named = entries.flatMap((entry): Part[] =>
    entry.type !== "claim" ? [["verdicts", size(entry)]] : [
      ["claims: `run.commands`", size(entry.run?.commands)],
      ["claims: `subjects`", size(entry.subjects)],
      ["claims: `run.output`", size(entry.run?.output)],
      ["claims: `run.slowest`", size(entry.run?.slowest)],
      ["claims: `change`", size(entry.change)],
    ]
  );
  return [...named, ["claims: the rest", content.length - sum(named.map(([, bytes]) => bytes))]];
}

/** The ledger's files in git's index: each one's object by its path. */
function storedFiles(clone: Clone): Map<string, string> {
  const lines = clone.git("ls-files", "--stage", LEDGER_FOLDER, EVIDENCE_FOLDER).split("\n").filter(Boolean);
  return new Map(lines.map((line) => [line.split("\t")[1]!, line.split(" ")[1]!]));
}

async function packSize(clone: Clone, files: ReadonlyMap<string, string>): Promise<number> {
  const stdin = [...files].map(([path, object]) => `${object} ${path}\n`).join("");
  const prefix = clone.path(".git/ledger");
  const name = await (await openRepository(clone.root)).git(["pack-objects", "-q", "--threads=1", prefix], { stdin });
  return Deno.statSync(`${prefix}-${name.trim()}.pack`).size;
}

async function replay(clone: Clone, commit: string, keep: string | undefined): Promise<Growth> {
  stage(clone, commit);
  const before = storedFiles(clone);
  const gate = await proveAndReview(clone);
  clone.git("add", "--all");
  const after = storedFiles(clone);
  const added = [...after].filter(([path]) => !before.has(path)).map(([path, object]) => {
    const loose = Deno.statSync(clone.path(`.git/objects/${object.slice(0, 2)}/${object.slice(2)}`)).size;
    return { path, loose, content: Deno.readFileSync(clone.path(path)) };
  });
  for (const { path, content } of keep ? added : []) {
    const copy = join(keep!, clone.name, commit, path);
    Deno.mkdirSync(dirname(copy), { recursive: true });
    Deno.writeFileSync(copy, content);
  }
  return {
    commit,
    gate,
    raw: sum(added.map(({ content }) => content.length)),
    loose: sum(added.map(({ loose }) => loose)),
    packed: await packSize(clone, after) - await packSize(clone, before),
    parts: added.flatMap(({ path, content }) => partsOf(path, content)),
  };
}

function kilobytes(bytes: number): string {
  return (bytes / 1000).toFixed(1);
}

function print(growths: readonly Growth[]): void {
  const sizes = (pick: (values: number[]) => number, of = growths): string[] =>
    (["raw", "loose", "packed"] as const).map((form) => kilobytes(pick(of.map((growth) => growth[form]))));
  printTable(["commit", "files changed", "modules affected", "level", "gate", "KB raw", "loose", "packed"], [
    ...growths.map((growth) => {
      const { changedFiles, radius, level, verdict } = growth.gate;
      return [growth.commit, changedFiles.length, radius.length, level, verdict, ...sizes(sum, [growth])];
    }),
    ["**median**", "", "", "", "", ...sizes(median)],
    ["**worst**", "", "", "", "", ...sizes((values) => Math.max(...values))],
  ]);
  const totals = [...Map.groupBy(growths.flatMap(({ parts }) => parts), ([name]) => name)]
    .map(([name, parts]): Part => [name, sum(parts.map(([, bytes]) => bytes))]).sort(([, a], [, b]) => b - a);
  const all = sum(growths.map(({ raw }) => raw));
  printTable(
    ["what takes the room", "mean KB raw", "share"],
    totals.map(([name, bytes]) => [name, kilobytes(bytes / growths.length), percent(bytes, all, 0)]),
  );
}

async function measure(checkout: string, count: number, keep: string | undefined): Promise<void> {
  using clone = new Clone(checkout);
  console.log(`## Ledger growth on ${clone.name}\n`);
  const commits = await commitsTouchingCode(clone, count);
  await assay.init({ ...clone.options, as: "owner" });
  for (const [name, role] of Object.entries(ROLES)) await assay.addKey(name, { ...clone.options, roles: [role] });
  const growths: Growth[] = [];
  try {
    for (const commit of commits) {
      const growth = await replay(clone, commit, keep);
      console.error(`${clone.name}: ${commit} added ${kilobytes(growth.raw)} KB`);
      growths.push(growth);
    }
  } catch (error) {
    if (!(error instanceof assay.AssayError)) throw error;
    console.log(`Stopped at ${commits[growths.length]}. ${error.message}: ${error.hint}.\n`);
  }
  if (growths.length > 0) print(growths);
  if (commits.length === 0) console.log("No commit after the first touches code.\n");
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { commits: { type: "string" }, keep: { type: "string" } },
});
const count = Number(values.commits ?? DEFAULT_COMMITS);
if (positionals.length === 0 || !(Number.isInteger(count) && count > 0)) {
  usage("bench/ledger_growth.ts [--commits N] [--keep FOLDER] CHECKOUT…");
}
for (const checkout of positionals) await measure(checkout, count, values.keep);
