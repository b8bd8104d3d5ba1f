import { type Outcome, OUTCOMES, type TestResult } from "../../ledger/mod.ts";

/** One result for each id, sorted by id. Where an id occurs more than once, its worst outcome stands. */
export function mergeResults(results: Iterable<TestResult>): TestResult[] {
  const merged = new Map<string, TestResult>();
  const inSeveralFiles = new Set<string>();
  for (const result of results) {
    const { id } = result;
    const known = merged.get(id) ?? result;
    if (known.file && result.file && known.file !== result.file) inSeveralFiles.add(id);
    const file = inSeveralFiles.has(id) ? undefined : known.file ?? result.file;
    const outcome = worseOf(known.outcome, result.outcome);
    const durationMs = (merged.get(id)?.durationMs ?? 0) + (result.durationMs ?? 0);
    merged.set(id, { id, ...file && { file }, outcome, ...durationMs > 0 && { durationMs } });
  }
  return [...merged.values()].sort((a, b) => a.id < b.id ? -1 : 1);
}

function worseOf(a: Outcome, b: Outcome): Outcome {
  return OUTCOMES.indexOf(a) >= OUTCOMES.indexOf(b) ? a : b;
}
