// Turns what was seen into a claim, with all that the gate will later ask of it.

import { type Graph, isForTests } from "../../graph/mod.ts";
import {
  bind,
  type ClaimBody,
  type Failing,
  failureOf,
  type LineCoverage,
  type LinesRun,
  type Observation,
  type Outcome,
  packCommands,
  packDiagnostics,
  packTests,
  type Run,
  type StoredFile,
  type StoredRun,
  type TestResult,
} from "../../ledger/mod.ts";
import { changedLines } from "../../snapshot/mod.ts";
import { type Change, fileStep } from "../change/change.ts";
import type { Duty } from "../obligation/duty.ts";
import { restsOn } from "./extent.ts";
import { moduleCones, subjectsNow } from "./freshness.ts";

const MAX_NAMED_FAILURES = 20;
const MAX_SLOWEST = 40;
const SLOW_MS = 200;

/** How a run came about. */
export type Invocation = Pick<Run, "check" | "commands" | "setup" | "platform" | "shard">;

/** A claim of this predicate about these modules as they are now, with no evidence yet. */
export function bareClaim(change: Change, base: string, duty: Duty): ClaimBody {
  const { predicate, scope, tree, modules } = duty;
  const files = change.impact.changedFiles.map((path) => [path, fileStep(change, path)]);
  return {
    type: "claim",
    predicate,
    scope,
    tree,
    subjects: bind([...modules, ...restsOn(change, duty)], subjectsNow(change, { scope, tree })),
    change: { base, files: Object.fromEntries(files) },
  };
}

/** Adds a run to a claim. What is bulky about it goes into files of its own. */
export function withRun(
  change: Change,
  claim: ClaimBody,
  invocation: Invocation,
  { tests, coverage, diagnostics, ...seen }: Observation,
): { body: ClaimBody; lists: StoredFile[] } {
  const list = tests && packTests(tests);
  const said = diagnostics?.length ? packDiagnostics(diagnostics) : undefined;
  const count = (wanted: Outcome): number => tests?.filter(({ outcome }) => outcome === wanted).length ?? 0;
  const { commands, files } = packCommands(invocation.commands);
  const run: StoredRun = {
    ...invocation,
    commands,
    ...seen,
    tests: list &&
      {
        passed: count("passed"),
        flaky: count("flaky"),
        skipped: count("skipped"),
        failed: count("failed"),
        list: list.hash,
      },
    diagnostics: said?.hash,
    slowest: claim.tree ? undefined : slowestOf(tests ?? []),
    lines: coverage && !claim.tree ? linesRun(change, coverage) : undefined,
  };
  const failing = failureOf({ ...claim, run }) && failingOf(tests ?? [], claim, change.graphOf(claim.tree));
  const lists = [...files, ...list?.files ?? [], ...said?.files ?? []];
  return { body: { ...claim, run: failing ? { ...run, failing } : run }, lists };
}

/** What a failure rests on: the cones of the failing tests' files where they are known, else those of the subjects. */
export function failingOf(tests: readonly TestResult[], { subjects }: ClaimBody, graph: Graph): Failing {
  const failed = tests.filter(({ outcome }) => outcome === "failed");
  const traced = failed.length > 0 && failed.every(({ file }) => file !== undefined && graph.coneOf(file));
  return {
    tests: failed.slice(0, MAX_NAMED_FAILURES).map(({ id }) => id),
    files: bind(failed.flatMap(({ file }) => file ?? []), graph.coneOf),
    modules: traced ? undefined : bind(Object.keys(subjects), moduleCones(graph)),
  };
}

/** How many milliseconds each test file took. */
export function durationsOf(tests: readonly TestResult[]): Record<string, number> {
  const totals = new Map<string, number>();
  for (const { file, durationMs = 0 } of tests) if (file) totals.set(file, (totals.get(file) ?? 0) + durationMs);
  return Object.fromEntries(totals.entries().map(([file, ms]) => [file, Math.round(ms)]));
}

function slowestOf(tests: readonly TestResult[]): Record<string, number> | undefined {
  const slow = Object.entries(durationsOf(tests)).filter(([, ms]) => ms >= SLOW_MS).sort(([, a], [, b]) => b - a).slice(
    0,
    MAX_SLOWEST,
  );
  return slow.length > 0 ? Object.fromEntries(slow) : undefined;
}

function linesRun({ before, after, impact }: Change, coverage: LineCoverage): Run["lines"] {
  const measured = new Set(coverage.files.keys().map((path) => after.languageOf(path)));
  const files = impact.changedFiles.flatMap((path): [string, LinesRun][] => {
    const language = after.languageOf(path);
    if (!after.snapshot.files.has(path) || !language || isForTests(after, path)) return [];
    const hits = coverage.files.get(path);
    // Most tools leave out a file that no test loaded. None of its lines ran.
    if (!hits && !measured.has(language)) return [];
    const lines = changedLines(before.snapshot.read(path), after.snapshot.read(path)).filter((line) =>
      hits?.has(line) ?? true
    );
    const missed = lines.filter((line) => !hits?.get(line));
    return [[path, { ran: lines.length - missed.length, missed }]];
  });
  return { files: Object.fromEntries(files), unmatched: coverage.unmatched.slice(0, MAX_NAMED_FAILURES) };
}
