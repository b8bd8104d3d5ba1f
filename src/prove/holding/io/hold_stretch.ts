// Whether the tests hold a stretch: undone, it must make one fail, and so must a mutant of each of its new lines.

import { type Batch, type Change, runsOf, type Stretch, type Variant, versionIn } from "../../../gate/mod.ts";
import { mutantsAt } from "../../../graph/syntax/mod.ts";
import type { GapCause, TestResult } from "../../../ledger/mod.ts";
import { batchesFor } from "../batches.ts";
import { breakagesAt } from "../mutants.ts";
import type { Findings } from "./findings.ts";
import type { Lab, Trial } from "./lab.ts";

const MAX_NAMED_FILES = 5;

/** What all of a file's tests made of a variant. With no test that runs the place, nothing was tried. */
export type Verdict = Trial | { readonly kind: "not-run" };

/** Undoes a stretch, and then breaks each of its new lines. */
export async function holdStretch(change: Change, stretch: Stretch, lab: Lab, found: Findings): Promise<void> {
  const { path, from, to } = stretch;
  const batches = batchesFor(change, path, lab.alert);
  const whole = (cause: GapCause): void => found.open({ ...cause, from, to });
  if (batches.length > 0 && batches.every(({ check }) => !check.report)) return whole({ kind: "no-report" });

  const undoing = await firstThatBuilds(stretch.undoings, (variant) => tryInTurn(lab, batches, variant));
  if (undoing.kind === "survived") return whole({ kind: "undone", passed: undoing.passed.length });
  if (undoing.kind === "no-passing-test") return whole({ kind: undoing.kind });
  if (undoing.kind === "caught") found.caught(undoing);

  const syntax = versionIn(change.after.snapshot, path, change.parse)?.syntax();
  const unrun: number[] = [];
  let isHeld = undoing.kind === "caught" || stretch.onlyDeclares;
  for (const line of syntax ? stretch.newLines.filter((line) => mutantsAt(syntax, line).length > 0) : []) {
    found.reached(line);
    const verdict = await breakLine(lab, batches, breakagesAt(path, syntax!, line), found);
    if (verdict.kind === "not-run") unrun.push(line);
    isHeld ||= verdict.kind === "caught";
  }
  runsOf(unrun).forEach((lines) => found.open({ kind: "not-run", ...lines }));
  if (!isHeld && found.gaps.length === 0) whole({ kind: "unbuildable" });
  // The build needs these lines. It is the tests' build, so the answer rests on them.
  if (undoing.kind === "unbuildable" && stretch.onlyDeclares) found.restsOn(batches);
}

async function breakLine(
  lab: Lab,
  batches: readonly Batch[],
  breakages: ReturnType<typeof breakagesAt>,
  found: Findings,
): Promise<Verdict> {
  return await firstThatBuilds(breakages, async ({ mutation, variant }) => {
    const verdict = await tryInTurn(lab, batches, variant, mutation);
    if (verdict.kind !== "not-run") found.mutants++;
    if (verdict.kind === "caught") found.caught(verdict);
    if (verdict.kind === "survived") {
      const ranBy = [...new Set(verdict.passed.flatMap(({ file }) => file ?? []))].slice(0, MAX_NAMED_FILES);
      found.open({ kind: "survivor", mutation, ranBy, from: mutation.line, to: mutation.line });
    }
    return verdict;
  });
}

/**
 * Tries batches until one catches a variant. Measuring coverage costs a slow run, so a batch is measured only once a
 * mutant has survived them all. From then on, it is passed over for every line that it does not run.
 */
export async function tryInTurn(
  lab: Lab,
  batches: readonly Batch[],
  variant: Variant,
  broken?: { readonly path: string; readonly line: number },
): Promise<Verdict> {
  const misses = (batch: Batch): boolean =>
    !!broken && lab.coverageOf(batch)?.files.get(broken.path)?.get(broken.line) === false;
  const survived = new Map<Batch, readonly TestResult[]>();
  for (const batch of batches.filter(({ check }) => check.report)) {
    if (broken && lab.wasOutlived(batch)) await lab.measure(batch);
    if (misses(batch)) continue;
    const trial = await lab.attempt(batch, variant);
    if (trial.kind === "caught" || trial.kind === "unbuildable") return trial;
    if (trial.kind === "survived") survived.set(batch, trial.passed);
  }
  if (broken) {
    survived.keys().forEach((batch) => lab.noteOutlived(batch));
    // One batch that runs the line is enough to tell a survivor from a line that no test runs.
    for (const batch of survived.keys()) if (await lab.measure(batch) && !misses(batch)) break;
  }
  const ran = [...survived].flatMap(([batch, tests]) => misses(batch) ? [] : tests);
  // Batches may overlap. The nearest tests stay first, since a message names only a few.
  const passed = [...new Map(ran.map((test) => [test.id, test])).values()];
  if (passed.length > 0) return { kind: "survived", passed };
  return { kind: batches.some(misses) ? "not-run" : "no-passing-test" };
}

async function firstThatBuilds<T>(ways: readonly T[], attempt: (way: T) => Promise<Verdict>): Promise<Verdict> {
  for (const way of ways) {
    const verdict = await attempt(way);
    if (verdict.kind !== "unbuildable") return verdict;
  }
  return { kind: "unbuildable" };
}
