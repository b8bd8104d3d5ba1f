// What lockfiles and the settings of tools make a change owe. Which files they affect is in tests/graph/cases.

import { extentOf } from "../../src/gate/evidence/extent.ts";
import { obligationOf } from "../../src/gate/obligation/obligation.ts";
import { buildGraph, DEFAULT_GRAPH_SETTINGS, impactOf } from "../../src/graph/mod.ts";
import { snapshotOf } from "../../src/snapshot/mod.ts";
import { assert } from "../support/deps.ts";
import { changeOf, sentTo } from "./look/support.ts";

const TEST = { predicate: "tests-pass", run: ["run", "{tests}"], report: "tap", tests: ["**/*.test.js"] };

function lockfile(versions: Record<string, string> = {}) {
  const uses = { app: "pad", other: "trim", untested: "wrap" };
  const entries = Object.entries(uses).flatMap(([project, name]) => [
    [project, { dependencies: { [name]: "^1" } }],
    [`node_modules/${name}`, { version: versions[name] ?? "1.0.0" }],
  ]);
  return JSON.stringify({ lockfileVersion: 3, packages: { "": {}, ...Object.fromEntries(entries) } });
}

const WORKSPACE = {
  "package.json": '{"workspaces":["*"]}',
  "package-lock.json": lockfile(),
  "app/package.json": "{}",
  "app/a.js": 'require("pad");',
  "app/a.test.js": 'require("./a");',
  "app/unused.js": "exports.a = 1;",
  "other/package.json": "{}",
  "other/b.js": 'require("trim");',
  "other/b.test.js": 'require("./b");',
  "untested/package.json": "{}",
  "untested/c.js": 'require("wrap");',
};

async function testsAfterBump(versions: Record<string, string>) {
  const change = await changeOf(WORKSPACE, { "package-lock.json": lockfile(versions) }, { checks: { test: TEST } });
  return extentOf(change, change.policy.checks[0]!);
}

Deno.test("a bump runs the tests of the projects that use the package", async () => {
  assert.deepEqual(await testsAfterBump({ pad: "1.0.1" }), { tests: ["app/a.test.js"], isWhole: false });
});

Deno.test("a bump for a project that no test reaches runs the check whole, whatever else is bumped", async () => {
  const whole = { tests: ["app/a.test.js", "other/b.test.js"], isWhole: true };
  assert.deepEqual(await testsAfterBump({ wrap: "1.0.1" }), whole);
  assert.deepEqual(await testsAfterBump({ wrap: "1.0.1", pad: "1.0.1" }), whole);
});

Deno.test("a lockfile is read only for cone hashes, once for both sides, and never if it serves one project", () => {
  function readsOf(files: Record<string, string>) {
    const [scans, reads] = [new Map(), [] as number[]];
    let count = 0;
    const graphs = [files, { ...files, "app/a.js": 'require("pad"); 1;' }].map(snapshotOf).map(({ files, read }) => {
      const counting = (path: string) => (count += Number(path === "package-lock.json"), read(path));
      return buildGraph({ files, read: counting }, DEFAULT_GRAPH_SETTINGS, { scans });
    });
    impactOf(graphs[0]!, graphs[1]!);
    reads.push(count);
    for (const graph of graphs) graph.coneOf("app/a.js");
    return [...reads, count];
  }
  assert.deepEqual(readsOf(WORKSPACE), [0, 1]);
  assert.deepEqual(readsOf({ "package.json": "{}", "package-lock.json": lockfile(), "app/a.js": 'require("pad");' }), [
    0,
    0,
  ]);
});

const SHOP = { "package.json": "{}", "src/a.js": "exports.a = 1;", "src/a.test.js": 'require("./a");' };

/** The predicates that an edit of a file owes for the code under `src`. */
async function owedForSource(path: string, checks: object, more = {}) {
  const change = await changeOf({ ...SHOP, ...more, [path]: "" }, { [path]: "\n" }, {
    checks: { test: TEST, ...checks },
  });
  const { requirements } = obligationOf(change, { commits: [], cut: false });
  return requirements.filter(({ module }) => module === "src").map(({ predicate }) => predicate).sort();
}

Deno.test("settings that no check uses owe no test, and those that judge the work still take a person", async () => {
  const judging = [".pre-commit-config.yaml", "eslint.config.js", "ruff.toml", "_typos.toml", ".coderabbit.yaml"];
  for (const path of [...judging, "mkdocs.yml"]) {
    assert.deepEqual(await owedForSource(path, {}), [], path);
    const places = await sentTo({ ...SHOP, [path]: "a\n" }, { [path]: "b\n" });
    assert.deepEqual(places, judging.includes(path) ? [`policy ${path}:1`] : []);
  }
});

Deno.test("a declared check is owed when the settings of a tool that it may run change", async () => {
  const lint = (...run: string[]) => ({ lint: { predicate: "lint-clean", run, covers: ["src"] } });
  const both = ["lint-clean", "tests-pass"];
  assert.deepEqual(await owedForSource("eslint.config.js", lint("some-wrapper")), both);
  assert.deepEqual(await owedForSource(".pre-commit-config.yaml", lint("pre-commit", "run", "-a")), both);
  assert.deepEqual(await owedForSource("mkdocs.yml", lint("tox", "-e", "docs")), both);
  assert.deepEqual(
    await owedForSource("mkdocs.yml", lint("make", "docs"), { Makefile: "docs:\n\tmkdocs build\n" }),
    both,
  );
  assert.deepEqual(await owedForSource("mkdocs.yml", lint("eslint", ".")), []);
});

Deno.test("a linter that runs before the tests makes its settings their input", async () => {
  const manifest = { "package.json": '{"scripts":{"pretest":"eslint ."}}' };
  assert.deepEqual(await owedForSource("eslint.config.js", {}, manifest), ["tests-pass"]);
});
