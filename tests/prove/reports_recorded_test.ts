import { AssayError } from "../../src/host/error.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { mergeResults } from "../../src/prove/test_reports/merge.ts";
import { readReport } from "../../src/prove/test_reports/mod.ts";
import { detectChecks } from "../../src/gate/checks/runners/mod.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";
import { untimed } from "./results_support.ts";
import { RECORDED, RECORDED_ROOT, SAMPLES } from "./runners_samples.ts";

for (const [runner, sample] of Object.entries(SAMPLES)) {
  const snapshot = snapshotOf(sample.files);
  const check = detectChecks(snapshot, { exists: () => true, os: "linux" }).checks[sample.check ?? "test"]!;
  const folder = join(RECORDED, runner);
  const reports = [...Deno.readDirSync(folder)].map(({ name }) => Deno.readTextFileSync(join(folder, name)));
  const expected = mergeResults(sample.results);
  const readTimed = (texts: string[], root = RECORDED_ROOT) =>
    readReport(check.report!, texts, { root, cwd: check.cwd ?? ".", snapshot });
  const read = (texts: string[], root?: string) => untimed(readTimed(texts, root))!;

  // Cargo prints no test's time, and Go rounds these down to nothing.
  if (runner !== "cargo" && runner !== "go") {
    Deno.test(`${runner}'s report tells how long its tests took`, () => {
      const total = readTimed(reports).reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
      assert.ok(total >= 0.5 && total < 20_000, `${total} ms`);
    });
  }

  Deno.test(`${runner}'s report gives each test's id, file and outcome, wherever the project was`, () => {
    assert.deepEqual(read(reports), expected);
    const moved = reports.map((text) => `\ufeff${text.replaceAll(RECORDED_ROOT, "D:/a b").replace(/\r?\n/g, "\r\n")}`);
    assert.deepEqual(read(moved.map((text) => text.replaceAll("file://D:", "file:///D:")), "D:\\a b"), expected);
  });

  Deno.test(`${runner}'s report, cut anywhere, is refused or holds no pass that the whole does not`, async () => {
    const passes = new Set(expected.filter(({ outcome }) => outcome === "passed").map(({ id }) => id));
    const [report = ""] = reports;
    await fc.assert(
      fc.property(fc.nat(report.length - 1), (length) => {
        try {
          const results = read([report.slice(0, length)]);
          return results.every(({ id, outcome }) => outcome !== "passed" || passes.has(id));
        } catch (error) {
          return error instanceof AssayError;
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });
}
