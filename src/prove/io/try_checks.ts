// Runs checks once, whole, to learn whether they work. Nothing is signed, and the user's tree is left as it was.

import { commandsFor, wholeCommandFor } from "../../gate/checks/mod.ts";
import type { Check } from "../../gate/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { AssayError, counted, globMatcher, listed } from "../../host/mod.ts";
import type { Observation } from "../../ledger/mod.ts";
import { differingPaths, type Snapshot } from "../../snapshot/mod.ts";
import { ScratchCopy } from "../../snapshot/scratch/mod.ts";
import { OUTSIDE_TESTS } from "../test_reports/reader.ts";
import { runCheck, wasEnded } from "./run_check.ts";
import type { RunOptions } from "./run_job.ts";

/** What came of trying a check. */
export interface Tried {
  readonly check: string;
  /** One that is `unfinished` was ended for taking long, which says nothing against it. */
  readonly result: "passed" | "failed" | "cannot-start" | "unfinished";
  readonly durationMs: number;
  /** How many tests it reported. */
  readonly tests?: number;
  /** What fails, or what is missing. */
  readonly detail?: string;
  /** The files that it wrote or changed, and that git does not ignore. */
  readonly wrote: readonly string[];
}

type Outcome = Omit<Tried, "check" | "wrote">;

/** A person is waiting, and a check that has run this long has shown that it starts. */
const PATIENCE_SECONDS = 180;
/** How shells, Python, Node, Go, Maven and Cargo say that something is not installed. */
const MISSING =
  /^.*(No module named|Cannot find (module|package)|(command |: )not found|No such file or directory|no required module|missing go\.sum|requires cgo|Could not resolve|no matching package|is not installed).*$/m;

/** Tries each check in turn, in one scratch copy of the working tree. */
export async function tryChecks(
  repo: Repository,
  snapshot: Snapshot,
  checks: Readonly<Record<string, Check>>,
  { onStart, onOutput, signal }: RunOptions,
): Promise<Tried[]> {
  await using copy = new ScratchCopy(repo);
  const tried: Tried[] = [];
  for (const [name, declared] of Object.entries(checks)) {
    if ((declared.platform ?? Deno.build.os) !== Deno.build.os) continue;
    const check = { ...declared, timeout: Math.min(declared.timeout ?? Infinity, PATIENCE_SECONDS) };
    const whole = wholeCommandFor(check, snapshot);
    const files = [...snapshot.files.keys()].filter(globMatcher(check.tests ?? []));
    const commands = whole ? [whole] : commandsFor(check, files, snapshot);
    onStart?.({ predicate: check.predicate, check: name, modules: [check.cwd ?? "."], commands });
    const place = await copy.hold({ snapshot, commit: "HEAD", fromCommit: new Set() });
    const outcome = await runCheck({ ...place, check, commands, snapshot, explains: true, onOutput, signal })
      .then((seen) => outcomeOf(check, seen), notStarted);
    tried.push({ check: name, ...outcome, wrote: differingPaths(snapshot, await copy.snapshot()) });
  }
  return tried;
}

function outcomeOf(check: Check, seen: Observation): Outcome {
  const { durationMs, exitCode, fault, tests = [], diagnostics = [], output } = seen;
  if (wasEnded(seen)) return { result: "unfinished", durationMs };
  const ran = tests.filter(({ id }) => !id.endsWith(OUTSIDE_TESTS));
  const counts = { durationMs, ...ran.length > 0 && { tests: ran.length } };
  const failed = tests.filter(({ outcome }) => outcome === "failed").map(({ id }) => id);
  if (exitCode === 0 && !fault && failed.length === 0) return { result: "passed", ...counts };

  const missing = MISSING.exec([output.tail, ...diagnostics.map(({ message }) => message)].join("\n"))?.[0].trim();
  const ending = [fault ?? `exit code ${exitCode}`, output.tail.trim().split("\n").at(-1)].filter(Boolean).join(": ");
  const findings = check.report ? 0 : diagnostics.length;
  const hasStarted = check.report ? ran.length > 0 : findings > 0 || !(fault || missing);
  if (!hasStarted) return { result: "cannot-start", durationMs, detail: missing ?? ending };
  const cause = missing ? ` (${missing})` : "";
  const detail = failed.length > 0
    ? `${failed.length} failing: ${listed(failed)}${cause}`
    : findings > 0
    ? `${counted(findings, "finding")}${cause}`
    : ending;
  return { result: "failed", ...counts, detail };
}

function notStarted(error: unknown): Outcome {
  if (!(error instanceof AssayError)) throw error;
  return { result: "cannot-start", durationMs: 0, detail: `${error.message}; ${error.hint}` };
}
