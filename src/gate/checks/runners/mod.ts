import { isBelowTestFolder } from "../../../graph/mod.ts";
import { canonicalJson, folderOf, globMatcher, isWithin, resolvePath, sortedSet } from "../../../host/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";
import type { Check } from "../../policy/check.ts";
import { proposedPreparation } from "../preparation/mod.ts";
import { type Listing, listingOf } from "../selection/listing.ts";
import { isSample } from "../selection/samples.ts";
import { cargo } from "./cargo.ts";
import { ctest } from "./ctest.ts";
import { deno } from "./deno.ts";
import { go } from "./go.ts";
import { gradle } from "./gradle.ts";
import { maven } from "./maven.ts";
import { npm } from "./npm.ts";
import { ownCommandOf } from "./own_command.ts";
import { type Ecosystem, type Local, Package, type Proposal } from "./package.ts";
import { python } from "./python.ts";
import { rspec } from "./rspec.ts";
import { excluding, globsIn } from "./test_globs.ts";
import { remainderOf } from "./test_task.ts";

export type { Local };

/** The checks that a project appears to have, and what its owner should know about them. */
export interface Detection {
  readonly checks: Record<string, Check>;
  readonly notes: string[];
}

/** A proposal, the folder that it runs in, and the folder that it speaks for. */
interface Placed {
  readonly proposal: Proposal;
  readonly cwd: string;
  readonly scope: string;
}

const ECOSYSTEMS: readonly Ecosystem[] = [npm, deno, python, go, cargo, maven, gradle, rspec, ctest];

const NAMES: Readonly<Record<string, string>> = {
  "tests-pass": "test",
  "lint-clean": "lint",
  "typecheck-clean": "typecheck",
  "build-ok": "build",
};

/** Finds a project's test, lint, typecheck and build commands from its manifests and configuration. */
export function detectChecks(snapshot: Snapshot, local: Local): Detection {
  const listing = listingOf(snapshot);
  const notes = new Set<string>();
  const checks = new Map<string, Check>();
  const visited = new Set<string>();
  for (const ecosystem of ECOSYSTEMS) {
    const folders = sortedSet(ecosystem.manifests.flatMap(listing.named).map(folderOf)).filter((at) => at !== ".");
    const samples = folders.filter(isSample);
    const packages = [".", ...folders.filter((folder) => !isSample(folder) && !isBelowTestFolder(folder))];
    packages.forEach((folder) => visited.add(folder));
    const all = packages.flatMap((cwd) =>
      ecosystem.detect(new Package(cwd, listing, local, notes))
        .map((proposal) => ({ proposal, cwd, scope: resolvePath(cwd, proposal.part ?? ".") ?? cwd }))
    ).filter((placed) => hasTests(placed, [], listing));
    for (const placed of all) {
      const inner = innerScopes(placed, all);
      if (!hasTests(placed, [...inner, ...samples], listing)) continue;
      const [name, check] = [nameFor(placed, checks), checkOf(placed, inner, samples, listing)];
      const unread = ownCommandOf(check, listing)?.unread;
      if (unread) notes.add(`${unread} has a say in which tests there are, so "${name}" always runs all of them`);
      checks.set(name, check);
    }
  }
  for (const cwd of visited) {
    const proposals = remainderOf(new Package(cwd, listing, local, notes), [...checks.values()]);
    // A check with no `prepare` would imply these, and its owner could then not remove them.
    for (const [name, check] of proposals.length > 0 ? checks : []) {
      if (check.report && (check.cwd ?? ".") === cwd) checks.set(name, { ...check, prepare: check.prepare ?? [] });
    }
    for (const placed of proposals.map((proposal) => ({ proposal, cwd, scope: cwd }))) {
      const check = checkOf(placed, [], [], listing);
      if (!checks.values().some((other) => runsAlike(other, check))) checks.set(nameFor(placed, checks), check);
    }
  }
  for (const path of listing.named("pyvenv.cfg")) {
    notes.add(`add ${folderOf(path)}/ to .gitignore: it counts as source`);
  }
  if (!checks.values().some(({ predicate }) => predicate === "tests-pass")) {
    notes.add('found no tests to run: declare a "tests-pass" check in assay.json, or each change will need a human');
  }
  return { checks: Object.fromEntries(checks), notes: [...notes] };
}

/** The checks for what a folder's test task does and these checks do not, whatever is installed. */
export function checksBeside(cwd: string, checks: readonly Check[], listing: Listing): Check[] {
  const pkg = new Package(cwd, listing, { exists: () => false, os: "" }, new Set());
  return remainderOf(pkg, checks).map((proposal) => checkOf({ proposal, cwd, scope: cwd }, [], [], listing));
}

/** Whether two checks start one command in the same way, as where the test task calls the `lint` script. */
function runsAlike(a: Check, b: Check): boolean {
  const start = ({ run, prepare = [], cwd = ".", env = {}, covers = [] }: Check): string =>
    canonicalJson([run, prepare, cwd, env, covers]);
  return start(a) === start(b);
}

/** The folders below a check's own that have a check of the same kind. */
function innerScopes({ proposal, scope }: Placed, all: readonly Placed[]): string[] {
  const inner = all.filter((other) => other.proposal.predicate === proposal.predicate).map((other) => other.scope);
  return sortedSet(inner.filter((folder) => folder !== scope && isWithin(scope, folder)));
}

function hasTests({ proposal: { tests }, scope }: Placed, without: readonly string[], listing: Listing): boolean {
  if (!tests) return true;
  const inside = without.filter((folder) => folder !== scope && isWithin(scope, folder));
  return listing.paths.some(globMatcher([...globsIn(scope, tests), ...inside.map(excluding)]));
}

function checkOf(placed: Placed, inner: readonly string[], samples: readonly string[], listing: Listing): Check {
  const { proposal: { tool: _tool, part: _part, places: _places, tests, covers = ["**"], env = {}, ...command } } =
    placed;
  const { cwd, scope } = placed;
  const own = globsIn(scope, tests ?? []);
  const testFiles = listing.paths.filter(globMatcher(own));
  const foreign = [...inner, ...samples].filter((folder) => testFiles.some((path) => isWithin(folder, path)));
  const covered = [...new Set([...globsIn(scope, covers), ...inner.map(excluding)])];
  const prepare = proposedPreparation({ ...command, cwd }, listing);
  return {
    ...command,
    ...prepare.length > 0 && { prepare },
    ...tests && { tests: [...new Set([...own, ...foreign.map(excluding)])] },
    ...covered.join() !== "**" && { covers: covered },
    ...cwd !== "." && { cwd },
    ...Object.keys(env).length > 0 && { env },
  };
}

/** The shortest name that is free: "test", "api-test", "api-test-jest", "services-api-test-jest". */
function nameFor({ proposal, scope }: Placed, taken: ReadonlyMap<string, Check>): string {
  const parts = scope === "." ? [] : scope.split("/");
  const kind = NAMES[proposal.predicate];
  const choices = [[parts.at(-1), kind], [...parts, kind], [...parts, kind, proposal.tool]]
    .map((words) => words.filter(Boolean).join("-").replace(/[^\w-]+/g, "-").replace(/^[-_]+/, ""));
  return choices.find((name) => !taken.has(name)) ?? `${choices.at(-1)}-${taken.size}`;
}
