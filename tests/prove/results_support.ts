import type { TestResult } from "../../src/ledger/observation.ts";

/** Results without their durations, which differ from run to run. */
export function untimed(results: readonly TestResult[] | undefined) {
  return results?.map(({ durationMs: _, ...result }) => result);
}
