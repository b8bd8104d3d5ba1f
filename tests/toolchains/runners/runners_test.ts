import { mergeResults } from "../../../src/prove/test_reports/merge.ts";
import { SAMPLES } from "../../prove/runners_samples.ts";
import { assert } from "../../support/deps.ts";
import { runDetected, sampleRepo } from "./sample_repo.ts";

for (const [runner, sample] of Object.entries(SAMPLES)) {
  Deno.test(`${runner} is detected and driven as it is`, async (t) => {
    await using repo = await sampleRepo(sample);
    const { check, green, broken } = sample;
    const results = mergeResults(sample.results);

    await t.step("a run goes past a failure, and tells each test's outcome", async () => {
      const { exitCode, tests, output } = await runDetected(repo, check);
      assert.deepEqual(tests, results, `${JSON.stringify(tests, null, 1)}\n${output.tail}`);
      assert.notEqual(exitCode, 0);
    });

    if (green) {
      await t.step("a selective run passes, has the same ids, and is never served from a cache", async () => {
        for (const _ of ["first", "again"]) {
          const { exitCode, tests, fault, output } = await runDetected(repo, check, [green]);
          assert.deepEqual({ exitCode, fault }, { exitCode: 0, fault: undefined }, output.tail);
          assert.deepEqual(tests, results.filter(({ file }) => file === green));
        }
      });
    }

    await t.step("it leaves nothing that git would show", async () => {
      assert.equal(await repo.git("status", "--porcelain"), "");
    });

    await t.step("a file that does not load fails the run", async () => {
      await repo.write(broken.path, broken.text);
      const { exitCode, tests, output } = await runDetected(repo, check, green ? [green, broken.path] : undefined);
      assert.notEqual(exitCode, 0);
      const failed = tests?.filter(({ outcome }) => outcome === "failed").map(({ id }) => id) ?? [];
      assert.deepEqual(failed, broken.id ? [broken.id] : [], `${failed}\n${output.tail}`);
    });
  });
}

for (const runner of ["cargo", "nextest"]) {
  Deno.test(`${runner} runs only the packages that hold the chosen files`, async () => {
    await using repo = await sampleRepo(SAMPLES[runner]!);
    const launcher = runner === "cargo"
      ? ["cargo", "test"]
      : ["cargo", "nextest", "run", "--message-format=libtest-json"];
    const { exitCode, tests } = await runDetected(repo, "twin-test", ["twin/tests/a.rs"], {
      run: [...launcher, "{tests}"],
      cwd: ".",
    });
    assert.equal(exitCode, 0);
    assert.deepEqual(tests, [{ id: "twin/tests/a.rs::works", file: "twin/tests/a.rs", outcome: "passed" }]);
  });
}

Deno.test("Jest takes an odd name literally even where it reads its arguments as patterns", async () => {
  const { green } = SAMPLES.jest!;
  await using repo = await sampleRepo(SAMPLES.jest!);
  const run = ["jest", "--json", "--outputFile={report}", "{tests}"];
  const { tests } = await runDetected(repo, "test", [green!], { run });
  assert.deepEqual(tests?.map(({ file }) => file), [green]);
});

for (const format of ["tap", "junit"] as const) {
  Deno.test(`Node's own ${format} reporter is read too`, async () => {
    await using repo = await sampleRepo(SAMPLES.node!);
    const run = ["node", "--test", `--test-reporter=${format}`, "{tests}"];
    const { tests } = await runDetected(repo, "test", ["test/cart.test.js"], { run, report: format });
    const outcomes = tests?.filter(({ id }) => id.includes(" > ")).map(({ id, outcome }) =>
      `${id.split("::").at(-1)} ${outcome}`
    );
    assert.deepEqual(outcomes, ["cart > adds passed", "cart > rounds failed", "cart > ships skipped"]);
  });
}
