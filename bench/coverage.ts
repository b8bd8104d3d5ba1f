// How the time to find a series and judge its coverage grows with the number of files.
//
//   deno run -A bench/coverage.ts

import { expectSeries, judgeCoverage } from "../mod.ts";

const SIZES = [25_000, 50_000, 100_000];
const DAY_MS = 86_400_000;

const NAMES: Readonly<Record<string, (index: number) => string>> = {
  numbered: (index) => `PO-${String(index + 1).padStart(6, "0")}.pdf`,
  daily: (index) => `log_${new Date(Date.UTC(1901, 0) + index * DAY_MS).toISOString().slice(0, 10)}.txt`,
};

/** The best of three runs, in microseconds for each item. */
function timeOf(name: (index: number) => string, size: number): number {
  const paths = Array.from({ length: size }, (_, index) => name(index)).toSpliced(size / 2, 1);
  const runs = [1, 2, 3].map(() => {
    const start = performance.now();
    const { required, read } = judgeCoverage(expectSeries(paths), { stateOf: () => "read" });
    if (required !== size || read !== size - 1) throw new Error(`${read} of ${required}, where ${size} were expected`);
    return performance.now() - start;
  });
  return Math.min(...runs) * 1000 / size;
}

console.log(`| µs for each item | ${SIZES.join(" | ")} |\n|---|--:|--:|--:|`);
for (const [series, name] of Object.entries(NAMES)) {
  console.log(`| ${[series, ...SIZES.map((size) => timeOf(name, size).toFixed(1))].join(" | ")} |`);
}
