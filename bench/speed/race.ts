// Times contenders in turns, so that a busy moment of the machine falls on all alike.

/**
 * With `ASSAY_BENCH_CPU` set, the clock is the processor time of the programs that have ended, in all their threads.
 * Other work on the machine moves that far less. Linux tells it in hundredths of a second.
 */
function now(): number {
  if (!Deno.env.has("ASSAY_BENCH_CPU")) return performance.now();
  const [user, system] = Deno.readTextFileSync("/proc/self/stat").split(") ").at(-1)!.split(" ").slice(13);
  return 10 * (Number(user) + Number(system));
}

/** How many rounds to run. `ASSAY_BENCH_ROUNDS` overrides the usual number. */
export function rounds(usual: number): number {
  return Number(Deno.env.get("ASSAY_BENCH_ROUNDS") ?? usual);
}

/** Something to time. `prepare` is not timed. */
export interface Contender {
  prepare?(): unknown;
  run(): unknown;
}

/** Each contender's median time in milliseconds. A first round warms the caches, and does not count. */
export async function race<Name extends string>(
  count: number,
  contenders: Record<Name, Contender>,
): Promise<Record<Name, number>> {
  const timed = Object.entries<Contender>(contenders).map(([name, each]) => ({ name, ...each, times: [] as number[] }));
  for (let round = 0; round <= count; round++) {
    for (const { prepare, run, times } of timed) {
      await prepare?.();
      const start = now();
      await run();
      if (round > 0) times.push(now() - start);
    }
  }
  const medians = timed.map(({ name, times }) => [name, times.sort((a, b) => a - b)[count >> 1]]);
  return Object.fromEntries(medians);
}

/** Waits until the cache can be warm: it takes nothing on trust that changed in the last two seconds. */
export function settle(): Promise<void> {
  return new Promise((done) => setTimeout(done, 2100));
}

/** "212 ms, 1.9×" */
export function beside(ms: number, baseline: number): string {
  return `${ms.toFixed(0)} ms, ${(ms / baseline).toFixed(1)}×`;
}

/** Prints a table in Markdown. */
export function printTable(heads: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}
