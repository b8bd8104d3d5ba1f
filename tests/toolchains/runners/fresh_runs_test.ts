// A run must be of today's code, and must reach its end.

import { assert } from "../../support/deps.ts";
import { runDetected, sampleRepo } from "./sample_repo.ts";

const repoOf = (files) => sampleRepo({ files } as never);
const outcomes = async (repo, changes = {}) =>
  (await runDetected(repo, "test", undefined, changes)).tests?.map(({ outcome }) => outcome);
const NODE = { "package.json": '{"scripts": {"test": "node --test"}}', ".gitignore": "node_modules\ndist\n" };
const NODE_TEST = 'const test = require("node:test"), assert = require("node:assert");\n';

Deno.test("go builds again when a header in another folder changes", async () => {
  await using repo = await repoOf({
    "go.mod": "module example.test/shop\n\ngo 1.22\n",
    "include/rate.h": "#define RATE 5\n",
    "rate/rate.go": 'package rate\n\n// #include "../include/rate.h"\nimport "C"\n\nconst Rate = C.RATE\n',
    "rate/rate_test.go":
      'package rate\n\nimport "testing"\n\nfunc TestRate(t *testing.T) { if Rate != 5 { t.Fail() } }\n',
  });
  assert.deepEqual(await outcomes(repo), ["passed"]);
  await repo.replace("include/rate.h", "5", "6");
  assert.deepEqual(await outcomes(repo), ["failed"]);
});

Deno.test("cargo builds again when a file that a macro lists comes or goes, and not otherwise", async () => {
  const manifest = (name, rest) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
  await using repo = await repoOf({
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": manifest("shop", '[lib]\ndoctest = false\n[dependencies]\ncount = { path = "count" }\n'),
    "src/lib.rs": "#[test]\nfn one() { assert_eq!(count::files!(), 1); }\n",
    "count/Cargo.toml": manifest("count", "[lib]\nproc-macro = true\n"),
    "count/src/lib.rs": `use proc_macro::TokenStream as T;\n#[proc_macro]
pub fn files(_: T) -> T { std::fs::read_dir("data").unwrap().count().to_string().parse().unwrap() }\n`,
    "data/a.sql": "",
  });
  assert.deepEqual(await outcomes(repo), ["passed"]);
  await repo.write("data/b.sql", "");
  assert.deepEqual(await outcomes(repo), ["failed"]);
  await Deno.remove(repo.path("data/b.sql"));
  assert.deepEqual(await outcomes(repo), ["passed"]);
  assert.doesNotMatch((await runDetected(repo)).output.tail, /Compiling/);
});

Deno.test("a check that was written without `prepare` still gets its package's pretest", async () => {
  await using repo = await repoOf({
    ...NODE,
    "package.json": '{"scripts": {"pretest": "node build.js", "test": "node --test"}}',
    "build.js": 'require("fs").cpSync("src", "dist", { recursive: true });',
    "src/rate.js": "module.exports = 2;",
    "a.test.js": NODE_TEST + 'test("rate", () => assert.equal(require("./dist/rate.js"), 2));',
  });
  assert.deepEqual(await outcomes(repo, { prepare: undefined }), ["passed"]);
  await repo.replace("src/rate.js", "2", "3");
  assert.deepEqual(await outcomes(repo, { prepare: undefined }), ["failed"]);
});

Deno.test("process.exit(0) fails a file of Node's runner", async () => {
  const exits = 'test("a", () => {}); test("b", () => new Promise(() => setTimeout(() => process.exit(0), 50)));';
  await using repo = await repoOf({ ...NODE, "a.test.js": NODE_TEST + exits });
  assert.ok((await outcomes(repo))?.includes("failed"));
});

Deno.test("process.exit(0) in an `after` hook waits for the file's other tests", async () => {
  const closing = "setInterval(() => {}, 1000); test.after(() => process.exit(0));";
  await using repo = await repoOf({
    ...NODE,
    "a.test.js": `${NODE_TEST}${closing} test("a", () => {});`,
    "b.test.mjs": `import { after, describe, it } from "node:test";
      describe("b", () => { setInterval(() => {}, 1000); after(() => setTimeout(process.exit, 0, 0)); it("c", () => {}); });
      it("d", () => new Promise((resolve) => setTimeout(resolve, 50)));`,
  });
  const seen = await runDetected(repo);
  assert.deepEqual([seen.exitCode, seen.tests?.map(({ outcome }) => outcome)], [0, ["passed", "passed", "passed"]]);
  await repo.replace("b.test.mjs", "(resolve) => setTimeout(resolve", "(_, reject) => setTimeout(reject");
  assert.ok((await outcomes(repo))?.includes("failed"));
});

Deno.test("a program that a Node test starts may exit, and so may --test-force-exit", async () => {
  await using repo = await repoOf({
    ...NODE,
    "package.json": '{"scripts": {"test": "node --test --test-force-exit"}}',
    "a.test.js": NODE_TEST + `setInterval(() => {}, 1000);
      test("a", () => void require("child_process").execFileSync(process.execPath, ["-e", "process.exit(0)"]));`,
  });
  assert.deepEqual(await outcomes(repo), ["passed"]);
});

for (
  const [when, body] of [["in a test", "def test_b(): stop()"], ["between tests", "def teardown_function(): stop()"]]
) {
  Deno.test(`pytest.exit(returncode=0) ${when} is no pass`, async () => {
    const text =
      `import pytest\ndef stop(): pytest.exit("done", returncode=0)\ndef test_a(): pass\n${body}\ndef test_c(): assert 0\n`;
    await using repo = await repoOf({ "pytest.ini": "[pytest]\n", ".gitignore": ".venv\n", "test_a.py": text });
    assert.match((await runDetected(repo)).fault ?? "", /stopped early/);
  });
}

Deno.test("os.Exit(0) fails a Go test, and before the first test it skips them all", async () => {
  await using repo = await repoOf({
    "go.mod": "module example.test/shop\n\ngo 1.22\n",
    "a.go": 'package shop\n\nimport "os"\n\nfunc Stop() { os.Exit(0) }\n',
    "a_test.go": 'package shop\n\nimport "testing"\n\nfunc TestA(t *testing.T) { Stop() }\n',
  });
  assert.deepEqual(await outcomes(repo), ["failed"]);
  await repo.append("a.go", "func init() { Stop() }\n");
  assert.deepEqual(await outcomes(repo), ["skipped"]);
});
