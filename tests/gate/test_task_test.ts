// The checks together must fail whenever the project's test task does.

import { withImpliedChecks } from "../../src/gate/checks/mod.ts";
import { detectChecks } from "../../src/gate/checks/runners/mod.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { BOTH, CART, DENO_TEST, MAIL, shop, UNIT } from "../support/shop.ts";

type Files = Record<string, string>;

const detected = (files: Files) => detectChecks(snapshotOf(files), { os: "linux", exists: () => false }).checks;
const byExit = (checks) =>
  checks.filter(({ predicate, report }) => predicate === "tests-pass" && !report).map(({ run }) => run.join(" "));
const npm = (test: string, scripts = {}, rest = {}) => ({
  "package.json": JSON.stringify({ scripts: { test, ...scripts }, ...rest }),
  "test/a.test.js": "",
});
const make = (recipe: string, rest = "") => ({ "Makefile": `test: vet\n\t${recipe}\nvet:\n${rest}` });
const GO = { "go.mod": "module shop\n", "a_test.go": "" };
const PYTHON = { "tests/test_a.py": "import pytest" };
const FLOOR = { jest: { coverageThreshold: { global: { lines: 90 } } } };
const LOOP =
  `for p in $(shell go list ./... | grep -E 'a$$|b$$'); do if [ -n "" ]; then go test -v $$p > run.log; fi; cat run.log; \\
  if grep -q "^--- FAIL" run.log; then exit 1; fi; done`;
const WHOLE = ["npm run test"];

const TASKS: Record<string, [Files, string[]]> = {
  "a runner alone": [npm("rimraf tmp && nyc mocha && nyc report && echo done"), []],
  "a build before the runner": [npm("npm run build && tsc && vitest", { build: "node make.js" }), []],
  "a script after the runner": [npm("node --test && node smoke.js"), WHOLE],
  "a posttest": [npm("mocha", { posttest: "node smoke.js" }), WHOLE],
  "a linter with other paths": [npm("eslint . && vitest", { lint: "eslint src" }), ["eslint ."]],
  "types, by the compiler's settings": [
    { ...npm("tsc -p spec.json && vitest"), "spec.json": '{"compilerOptions": {"noEmit": true}}' },
    ["tsc -p spec.json"],
  ],
  "a step that rewrites sources": [npm("eslint --fix . && mocha"), []],
  "a pretest that rewrites sources": [npm("mocha && node smoke.js", { pretest: "prettier --write ." }), []],
  "a package with no tests yet": [{ ...npm("jest"), "new/package.json": '{"scripts": {"test": "jest"}}' }, []],
  "a workspace that builds, and hands on": [{
    "package.json":
      '{"workspaces": ["a"], "scripts": {"pretest": "npm run build -ws && node gen.js", "test": "npm test -ws"}}',
    "a/package.json": '{"scripts": {"test": "jest"}}',
    "a/a.test.js": "",
  }, []],
  "pytest's floor beside a script": [
    { ...npm("mocha"), ...PYTHON, "pytest.ini": "[pytest]\naddopts = --cov --cov-fail-under=90" },
    ["python3 -m pytest"],
  ],
  "Jest's floor": [npm("jest --coverage", {}, FLOOR), WHOLE],
  "a floor that the task does not measure": [npm("jest", { cover: "jest --coverage" }, FLOOR), []],
  "Vitest's floor": [{ ...npm("vitest"), "vitest.config.ts": "coverage: { enabled: true, thresholds: {} }" }, WHOLE],
  "c8's floor": [npm("c8 --100 npm run unit", { unit: "mocha" }), WHOLE],
  "pytest's floor": [
    { ...PYTHON, "pytest.ini": "[pytest]\naddopts = --cov", ".coveragerc": "[report]\nfail_under = 90" },
    ["python3 -m pytest"],
  ],
  "a Deno task": [{ "deno.json": '{"tasks": {"test": "deno lint && deno test"}}', "a_test.ts": "" }, ["deno lint"]],
  "a plain recipe": [{ ...GO, ...make("@go test -v -failfast -tags live ./...") }, []],
  "a recipe's prerequisite": [{ ...PYTHON, ...make("pytest", "\tblack --check .\n") }, ["black --check ."]],
  "a recipe's flag": [{ ...GO, ...make("go test -race ./...") }, []],
  "a flag that no check takes": [{ ...GO, ...make("go test -exec ./sandbox ./...") }, ["make test"]],
  "a loop around the runner": [{ ...GO, ...make(LOOP) }, []],
  "a loop over flags": [{ ...GO, ...make("for f in -race -short; do go test $$f ./...; done") }, ["make test"]],
  "a search of the sources": [{ ...GO, ...make("go test ./... && ! grep -r TODO .") }, ["make test"]],
  "a floor made with grep": [{ ...GO, ...make("go test -cover ./... | grep 100.0") }, ["make test"]],
  "a recipe's second line": [{ ...PYTHON, ...make("python -m pytest -q\n\t./smoke.sh") }, ["make test"]],
  "a recipe with no known runner": [make("./run-tests"), ["make test"]],
};

for (const [name, [files, expected]] of Object.entries(TASKS)) {
  Deno.test(`what is left of a test task becomes checks, written or implied: ${name}`, () => {
    const checks = detected(files);
    assert.deepEqual(byExit(Object.values(checks)), expected);
    const implied = (checks: object) =>
      byExit(withImpliedChecks(parsePolicy(JSON.stringify({ checks })), snapshotOf(files)).checks);
    assert.deepEqual(implied(checks), expected);
    if (!checks.test?.report) return;
    const runners = Object.entries(checks).filter(([, { report }]) => report);
    const withPrepare = (prepare?: []) => Object.fromEntries(runners.map(([name, it]) => [name, { ...it, prepare }]));
    assert.deepEqual([implied(withPrepare()), implied(withPrepare([]))], [expected, []]);
  });
}

Deno.test("a step of the test task that is a lint or type check already is not written a second time", () => {
  const files = npm("tsc --noEmit && npm run lint && vitest", { lint: "eslint ." });
  const checks = detected(files);
  const all = (checks) => withImpliedChecks(parsePolicy(JSON.stringify({ checks })), snapshotOf(files)).checks;
  assert.deepEqual(all(checks).map(({ name, run }) => `${name}: ${run[0]}`).sort(), [
    "lint: eslint",
    "test: vitest",
    "typecheck: tsc",
  ]);
  const vetted = detected({ ...GO, ...make("go test ./...", "\tgo vet ./...\n") });
  assert.deepEqual([Object.keys(vetted), vetted.lint.run], [["test", "lint"], ["go", "vet", "./..."]]);
  // Under review by levels, a policy of an earlier release does not owe its lint check on every change.
  assert.deepEqual(byExit(all({ ...checks, test: { ...checks.test, prepare: undefined } })), [
    "tsc --noEmit",
    "eslint .",
  ]);
});

Deno.test("a package is built before the tests for a benchmark's sake only if that has tests", () => {
  const pkg = (name: string, ...needs: string[]) => ({
    [`packages/${name}/package.json`]: JSON.stringify({
      name,
      main: "dist/index.js",
      scripts: { build: "tsc" },
      dependencies: Object.fromEntries(needs.map((need) => [need, "*"])),
    }),
  });
  const root = npm("jest", {}, { workspaces: ["packages/*"] });
  const files = { ...root, ...pkg("money"), ...pkg("cart", "money"), ...pkg("benchmark", "cart") };
  const built = (files: Files) => detected(files).test.prepare?.map((command) => command[2]);
  assert.deepEqual(built(files), ["packages/money"]);
  assert.deepEqual(built({ ...files, "packages/benchmark/a.test.js": "" }), ["packages/money", "packages/cart"]);
});

Deno.test("packages with no build script of their own are built by the workspace's", () => {
  const workspace = (scripts: Record<string, string>, main = "dist/index.js") =>
    detected({
      ...npm("jest", scripts, { workspaces: ["packages/*"] }),
      "packages/money/package.json": JSON.stringify({ name: "money", main }),
      "packages/money/src/index.js": "",
      "packages/cart/package.json": JSON.stringify({ name: "cart", dependencies: { money: "*" } }),
    }).test.prepare?.map((command) => command[2]);
  assert.deepEqual(workspace({ prepare: "npm run build:cjs", build: "gatsby build" }), ["prepare"]);
  assert.deepEqual(workspace({ prepare: "husky", build: "lerna exec babel" }), ["build"]);
  assert.deepEqual(workspace({ postinstall: "preconstruct dev", build: "preconstruct build" }), ["postinstall"]);
  assert.equal(workspace({ build: "lerna exec babel" }, "src/index.js"), undefined);
  assert.equal(workspace({ prepare: "husky" }), undefined);
});

Deno.test("links from a build folder to the sources are made again before the tests, since a build replaces them", () => {
  const prepare = (postinstall: string) =>
    detected(npm("jest", { postinstall, build: "preconstruct build" }, { workspaces: ["packages/*"] })).test.prepare;
  assert.deepEqual(prepare("preconstruct dev && manypkg check"), [["npm", "run", "postinstall"]]);
  assert.equal(prepare("husky"), undefined);
});

Deno.test("a Go check that lacks the flags of `make test` implies that command", () => {
  const policy = parsePolicy(JSON.stringify({ checks: detected(GO) }));
  const base = snapshotOf({ ...GO, ...make("go test -race -tags live ./...") });
  assert.deepEqual(byExit(withImpliedChecks(policy, base).checks), ["make test"]);
});

const RULES = [{ paths: ["**"], maxLevel: 1 }];

Deno.test("a test check with no report is judged by its exit code, on all that it covers", async () => {
  const unit = { predicate: "tests-pass", run: [...DENO_TEST, "tests"] };
  await using repo = await shop({ policy: { checks: { unit }, rules: RULES } });
  await repo.append(MAIL);
  await repo.prove();
  await repo.accept();
  await repo.passes();
  assert.match(
    (await repo.gate()).notes.join(),
    /"unit": with no report, an exit code cannot show that a test was removed/,
  );
  await repo.breakMail();
  assert.equal((await repo.prove()).passed, false);
  await repo.fails("tests-pass", "shop/mail", "failed", /exit code 1/);
});

Deno.test("a policy that names only the runner still fails where the task's second command does", async () => {
  const files = {
    "deno.json": '{"tasks": {"test": "deno test --no-check --no-lock -A && deno run smoke.ts"}}',
    "smoke.ts": `import { mail } from "./${MAIL}";\nif (!mail.online) Deno.exit(3);\n`,
  };
  await using repo = await shop({ files, policy: { checks: { unit: UNIT }, rules: RULES } });
  await repo.replace(MAIL, "online: true", "online: false");
  assert.equal((await repo.prove()).passed, false);
  await repo.fails("tests-pass", "shop/mail", "failed", /exit code 3/);
});

Deno.test("a whole run does not survive a rebase over a new test, even one that seems not to use the change", async () => {
  await using repo = await shop({ policy: { rules: RULES } });
  await repo.write("shop/mail/plugin.ts", "export const on = true;\n");
  await repo.attest(BOTH, DENO_TEST);
  await repo.accept();
  await repo.passes();
  await repo.commit();

  await repo.git("switch", "-q", "main");
  await repo.write("tests/cart/plugins_test.ts", `import "../../${CART}";\nDeno.test("loads", () => {});\n`);
  await repo.commit();
  await repo.git("rebase", "-q", "main", "work");
  await repo.fails("tests-pass", "shop/mail", "weak", /has not run on tests\/cart/);
});
