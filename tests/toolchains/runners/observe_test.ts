import { AssayError } from "../../../src/host/error.ts";
import { snapshotOf } from "../../../src/snapshot/snapshot.ts";
import { observeIn, script } from "../../prove/run_support.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT, TempRepo } from "../../support/temp_repo.ts";

Deno.test("real launchers that lack their runner are errors, not failures", async () => {
  await using repo = await TempRepo.create({ "package.json": '{ "scripts": { "test": "absent-runner" } }' });
  const commands = [
    ["python3", "-m", "absent_runner"],
    ["python3", "-m", "absent_runner.main"],
    ["npm", "test"],
    ["npx", "--no", "--offline", "absent-runner"],
    ["cargo", "absent-runner"],
  ];
  const isMissing = (error: unknown) => error instanceof AssayError && /is not installed/.test(error.message);
  for (const run of commands) await assert.rejects(observeIn(repo, run), isMissing, run.join(" "));
});

Deno.test("a test that cannot import a module is a failure", async () => {
  await using repo = await TempRepo.create({ "test_a.py": "import absent_module" });
  const { exitCode, output } = await observeIn(repo, ["python3", "-m", "unittest"]);
  assert.equal(exitCode, 1);
  assert.match(output.tail, /No module named/);
});

Deno.test("cargo's tests are told apart by the binary that it names on standard error, though told to be quiet", async () => {
  const files = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"',
    ".cargo/config.toml": "[term]\nquiet = true",
    "tests/a.rs": "#[test] fn same() {}",
    "tests/b.rs": "#[test] fn same() { panic!() }",
  };
  await using repo = await TempRepo.create(files);
  const request = { snapshot: snapshotOf(files) };
  const { tests } = await observeIn(repo, ["cargo", "test", "--no-fail-fast"], { report: "libtest" }, request);
  assert.deepEqual(tests?.map(({ file, outcome }) => [file, outcome]), [
    ["tests/a.rs", "passed"],
    ["tests/b.rs", "failed"],
  ]);
});

Deno.test("go test's profile gives the lines of a module below the root", async () => {
  const files = {
    "api/go.mod": "module example.test/shop/v2\n\ngo 1.19\n",
    "api/m/m.go":
      "package m\n\nfunc Sign(n int) int {\n\tif n < 0 {\n\t\t// Rare.\n\t\treturn -1\n\t}\n\treturn 1\n}\n",
    "api/m/m_test.go": 'package m\n\nimport "testing"\n\nfunc TestSign(t *testing.T) { Sign(1) }\n',
  };
  await using repo = await TempRepo.create(files);
  const run = ["go", "test", "-coverprofile={coverage}", "./..."];
  const seen = await observeIn(repo, run, { cwd: "api", coverage: "go-profile" }, { snapshot: snapshotOf(files) });
  const lines = seen.coverage!.files.get("api/m/m.go")!;
  assert.deepEqual([4, 5, 6, 7, 8].map((line) => lines.get(line)), [true, undefined, false, undefined, true]);
});

Deno.test("coverage.py's Cobertura and lcov reports agree", async () => {
  const files = { "src/shop/m.py": "def sign(n):\n    if n < 0:\n        return -1\n    return 1\nsign(1)\n" };
  await using repo = await TempRepo.create(files);
  await repo.run(["python3", "-m", "venv", ".venv"]);
  await repo.run([repo.path(".venv/bin/pip"), "install", "coverage==7.18.0"]);
  await observeIn(repo, ["coverage", "run", "--source=src/shop", "src/shop/m.py"]);
  for (const [coverage, command] of [["cobertura", "xml"], ["lcov", "lcov"]] as const) {
    const run = ["coverage", command, "-o", "{coverage}"];
    const seen = await observeIn(repo, run, { coverage }, { snapshot: snapshotOf(files) });
    const lines = new Map([[1, true], [2, true], [3, false], [4, true], [5, true]]);
    assert.deepEqual(seen.coverage, { files: new Map([["src/shop/m.py", lines]]), unmatched: [] });
  }
});

Deno.test("a gigabyte of output on one line streams in bounded memory", async () => {
  await using repo = await TempRepo.create();
  const code = `import { observeIn } from ${JSON.stringify(`file://${PROJECT}/tests/prove/run_support.ts`)};
    let peak = 0;
    const onOutput = () => void (peak = Math.max(peak, Deno.memoryUsage().rss));
    const run = ["head", "-c", "${2 ** 30}", "/dev/zero"];
    const { output } = await observeIn({ root: Deno.cwd() }, run, {}, { onOutput });
    console.log(JSON.stringify({ size: output.size, peak }));`;
  const { size, peak } = JSON.parse((await repo.run(script(code))).stdout);
  assert.equal(size, 2 ** 30);
  assert.ok(peak < 2 ** 28, `${peak} bytes were resident`);
});
