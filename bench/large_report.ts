// Reads a JUnit report of 240 MB whose logs are full of escapes, and prints the time and the peak memory. Linux only.
// Usage: deno run -A bench/large_report.ts

import { readPieces } from "../src/prove/io/written_files.ts";
import { readReport } from "../src/prove/test_reports/mod.ts";
import { snapshotOf } from "../src/snapshot/snapshot.ts";
import { printTable } from "./speed/race.ts";

const BYTES = 240e6;
const LOG_LINE = "&lt;li&gt;é&lt;/li&gt;\n";

function write(path: string, tests: number): void {
  const append = (text: string): void => Deno.writeTextFileSync(path, text, { append: true });
  const lines = BYTES / tests / (LOG_LINE.length + 1);
  Deno.writeTextFileSync(path, "<testsuite>");
  for (let test = 0; test < tests; test++) {
    append(`<testcase classname="a.rather.long.Name" name="renders the list number ${test}"><system-out>`);
    for (let left = lines; left > 0; left -= 1e4) append(LOG_LINE.repeat(Math.min(left, 1e4)));
    append("</system-out></testcase>");
  }
  append("</testsuite>");
}

const rows = [1, 10_000].map((tests) => {
  const path = Deno.makeTempFileSync({ prefix: "assay-bench-" });
  write(path, tests);
  const start = performance.now();
  const { length } = readReport("junit", readPieces([path]), { root: "/", cwd: ".", snapshot: snapshotOf({}) });
  const seconds = (performance.now() - start) / 1000;
  Deno.removeSync(path);
  const [, kibibytes] = /^VmHWM:\s*(\d+)/m.exec(Deno.readTextFileSync("/proc/self/status"))!;
  return [length, `${seconds.toFixed(1)} s`, `${(Number(kibibytes) / 1024).toFixed(0)} MiB`];
});
printTable(["tests", "time", "peak memory so far"], rows);
