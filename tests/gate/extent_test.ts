// What a change must run, decided on snapshots alone. The runners themselves are tried in tests/toolchains/runners.

import { join } from "../../src/host/libraries/os_path.ts";
import { detectChecks } from "../../src/gate/checks/runners/mod.ts";
import { selectionOf } from "../../src/gate/checks/selection/selection.ts";
import { extentOf } from "../../src/gate/evidence/extent.ts";
import { commandsOf } from "../../src/gate/plan.ts";
import { changeBetween } from "../../src/gate/change/change.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { casesIn } from "../graph/cases.ts";
import { type Files, snapshotWith } from "../graph/support.ts";
import { assert } from "../support/deps.ts";

type Edits = Record<string, Files[string] | null>;

const detected = (files: Files) => detectChecks(snapshotWith(files), { os: "linux", exists: () => true }).checks.test;

/** What the edits must run of a check, by default the one that `init` writes. */
function owed(files: Files, edits: Edits, declared: object = detected(files)) {
  const policy = parsePolicy(JSON.stringify({ checks: { test: declared } }), "assay.json");
  const edited = Object.fromEntries(Object.entries({ ...files, ...edits }).filter(([, file]) => file !== null));
  const change = changeBetween(policy, snapshotWith(files), snapshotWith(edited as Files));
  const check = policy.checks[0]!;
  const extent = extentOf(change, check);
  const commands = commandsOf({ ...check, check, modules: [], tests: extent.tests, whole: extent.isWhole }, change);
  for (const command of commands) assert.ok(selectionOf(check, command, change.after.snapshot), command.join(" "));
  return { ...extent, added: commands.map((command) => command.filter((word) => !check.run.includes(word)).join(" ")) };
}

const touch = (files: Files, ...paths: string[]) => Object.fromEntries(paths.map((at) => [at, `${files[at]}\n\n`]));

for (const { name, files, edits, stale } of casesIn(join(import.meta.dirname!, "selection_cases"))) {
  Deno.test(name, () => {
    const aside = { "aside/pyproject.toml": "", "aside/aside.py": "N = 1\n", "aside/test_aside.py": "import aside\n" };
    const check = {
      predicate: "tests-pass",
      run: ["run", "{tests}"],
      report: "tap",
      tests: [...stale, "aside/test_aside.py"],
    };
    const { tests } = owed({ ...files, ...aside }, { ...edits, "aside/aside.py": "N = 2\n" }, check);
    assert.notDeepEqual(stale, []);
    assert.deepEqual(stale.filter((path) => !tests.includes(path)), []);
  });
}

const PYTHON = {
  "pytest.ini": "[pytest]\naddopts = -ra -q --strict-markers -m 'not live' --cov=shop\n",
  "shop/tax.py": "",
  "shop/cart.py": "",
  "shop/plugin.py": "",
  "README.md": "",
  "tests/test_tax.py": "import shop.tax",
  "tests/test_cart.py": "import shop.cart",
};
const RUBY = { ".rspec": "--color", "lib/tax.rb": "", "spec/tax_spec.rb": 'require "tax"' };
const JAVA = {
  "src/main/java/s/Tax.java": "package s;\nclass Tax {}",
  "src/test/java/s/TaxTest.java": "package s;\nclass TaxTest { Tax tax; }",
};
const GO = {
  "go.mod": "module example.test/shop\n",
  "tax/tax.go": "package tax\n",
  "tax/tax_test.go": "package tax\n",
};
const USES_TAX = 'import "example.test/shop/tax"\n';
const SCRIPTS = { "src/tax.js": "", "test/tax.test.js": 'import "../src/tax.js"; Deno.test' };
const npm = (test: string, rest = {}) => ({
  ...SCRIPTS,
  "package.json": JSON.stringify({ scripts: { test }, ...rest }),
});
const addopts = (options: string) => ({ "pytest.ini": `[pytest]\naddopts = ${options}\n` });
const surefire = (setting: string) => ({
  "pom.xml": `<project><plugin><artifactId>maven-surefire-plugin</artifactId>${setting}</plugin></project>`,
});

/** For each runner: a project whose settings are understood, and settings that it may gain after `init`. */
const RUNNERS: Record<string, [project: Files, source: string, whole: string, ...settings: Files[]]> = {
  pytest: [
    PYTHON,
    "shop/tax.py",
    "",
    ...["--doctest-modules", "--doctest-glob=*.md", "--nbval", "--ignore-glob=*_x.py", "--pyargs shop", "shop"].map(
      addopts,
    ),
    addopts("--ignore=tests/test_tax.py"),
    { "conftest.py": "def pytest_collect_file(): pass" },
    { "tests/test_manual.txt": ">>> 1\n1\n" },
    { "build/test_copy.py": "import shop.tax" },
    { "pytest.ini": "[pytest]\npython_files = test_*.py check_*.py", "tests/check_tax.py": "" },
  ],
  jest: [
    { ...npm("jest test"), "jest.config.js": 'module.exports = { preset: "ts-jest", roots: ["<rootDir>/test"] };' },
    "src/tax.js",
    "test",
    { "jest.config.js": "module.exports = { testMatch: patterns() };" },
    { "jest.config.js": 'module.exports = { ...require("shared") };' },
    { "jest.config.js": 'module.exports = { testMatch: ["**/!(live).js"] };' },
    { "jest.config.js": 'exports.projects = ["a"].map((at) => ({}));' },
    { "jest.config.json": '{ "preset": "company" }' },
  ],
  vitest: [
    { ...npm("vitest"), "vitest.config.ts": 'export default { test: { include: ["**/*.test.js"] } };' },
    "src/tax.js",
    "",
    { "vitest.config.ts": 'export default { test: { includeSource: ["src/*.js"] } };' },
    { "vitest.config.ts": "export default { test: { typecheck: { enabled: true } } };" },
    { "vitest.config.ts": "export default { test: { include } };" },
    { "vitest.workspace.ts": "" },
    ...["all", "[unit]", "['a'].map(f)", "[{ test: shared }]", "[{ extends: './a.ts', test: {} }]"].map((projects) => (
      { "vitest.config.ts": `export default { test: { projects: ${projects} } };` }
    )),
    {
      "vitest.config.ts": "export default { test: { projects: ['web'] } };",
      "web/vitest.config.ts": "export default { test: { include } };",
    },
  ],
  mocha: [
    npm("mocha test/"),
    "src/tax.js",
    "test/",
    { ".mocharc.js": "module.exports = { spec: process.env.SPEC };" },
    { ".mocharc.yml": "recursive: true", "test/deep/a.js": "" },
    { "test/hooks.js": "after(() => {});" },
  ],
  node: [npm("node --test"), "src/tax.js", ""],
  deno: [
    { ...SCRIPTS, "deno.json": '{ "tasks": { "test": "deno test --ignore=live test/" } }' },
    "src/tax.js",
    "--ignore=live test/",
    { "member/deno.json": '{ "test": { "include": ["checks/a.js"] } }' },
  ],
  go: [
    GO,
    "tax/tax.go",
    "./...",
    { "svc/svc_windows_test.go": `package svc\n${USES_TAX}` },
    { "live/live_test.go": `//go:build live && !short\n\npackage live\n${USES_TAX}` },
  ],
  maven: [
    { ...JAVA, ...surefire("") },
    "src/main/java/s/Tax.java",
    "",
    ...["<includes></includes>", "<excludes></excludes>", "<executions></executions>"].map(surefire),
    { "pom.xml": "<project><parent><artifactId>company</artifactId></parent></project>" },
    { ".mvn/maven.config": "-Dsurefire.includes=*Spec" },
  ],
  gradle: [
    { ...JAVA, "settings.gradle": "include 'core'", "build.gradle": "test { useJUnitPlatform() }" },
    "src/main/java/s/Tax.java",
    "",
    { "build.gradle": "test { filter { excludeTestsMatching '*Live' } }" },
    { "build.gradle": "test { exclude '**/Live*' }" },
    { "build.gradle": "sourceSets.test.java.srcDir 'checks'" },
    { "src/test/java/s/Rates.java": "package s;\nclass Rates { @Test void rate() {} }" },
  ],
  rspec: [
    RUBY,
    "lib/tax.rb",
    "",
    { ".rspec": "--pattern spec/**/*_check.rb" },
    { ".rspec": "--exclude-pattern spec/live/*" },
    { "spec/spec_helper.rb": 'config.pattern = "**/*_feature.rb"' },
  ],
};

for (const [runner, [project, source, whole, ...settings]] of Object.entries(RUNNERS)) {
  Deno.test(`${runner} is given files only where its settings are understood and its tests reach all that changed`, () => {
    const edit = touch(project, source);
    const plain = owed(project, edit);
    assert.deepEqual([plain.isWhole, plain.unread], [false, undefined]);
    assert.match(plain.added.join(), /tax/i);

    const unreached = owed(project, { ...edit, "elsewhere/loaded.rs": "" });
    assert.deepEqual([unreached.added, unreached.unread], [[whole], undefined]);

    for (const setting of settings) {
      const { unread, added } = owed({ ...project, ...setting }, edit, detected(project));
      assert.ok(unread, JSON.stringify(setting));
      assert.deepEqual(added, [whole], JSON.stringify(setting));
    }
  });
}

Deno.test("prose, and a file that the check does not cover, widen nothing; a removed file that no test used does", () => {
  const edit = touch(PYTHON, "shop/tax.py");
  assert.equal(owed(PYTHON, { ...edit, "README.md": "More" }).isWhole, false);
  assert.equal(owed(PYTHON, { ...edit, "shop/plugin.py": null }).isWhole, true);
  const narrow = { ...detected(PYTHON), covers: ["**", "!shop/plugin.py"] };
  assert.equal(owed(PYTHON, { ...edit, "shop/plugin.py": "A = 1" }, narrow).isWhole, false);
});

Deno.test("prose that holds doctests is not inert", () => {
  const project = { ...PYTHON, ...addopts("--doctest-glob='*.md'") };
  const policy = parsePolicy(JSON.stringify({ checks: { test: detected(project) } }), "assay.json");
  const { impact } = changeBetween(policy, snapshotWith(project), snapshotWith({ ...project, "README.md": ">>> 1" }));
  assert.ok(impact.radius.includes("tests"));
});

Deno.test("Markdown is not inert where Deno runs its examples", () => {
  const radius = (test: string, text: string) => {
    const project = { ...SCRIPTS, "deno.json": JSON.stringify({ tasks: { test } }) };
    const policy = parsePolicy(JSON.stringify({ checks: { test: detected(project) } }), "assay.json");
    return changeBetween(policy, snapshotWith(project), snapshotWith({ ...project, "README.md": text })).impact.radius;
  };
  assert.ok(radius("deno test --doc", "```ts\nthrow 1;\n```").includes("test"));
  assert.deepEqual([radius("deno test --doc", "Prose"), radius("deno test", "```ts\nthrow 1;\n```")], [[], []]);
});

Deno.test("Vitest is given files where each of its projects says what it collects", () => {
  const project = {
    ...npm("vitest"),
    "vitest.config.ts": `export default { test: { projects: [
      "./runtimes/*", // each has a folder, or [more]
      { extends: true, test: { exclude: [...configDefaults.exclude], include: ["checks/(*.)+(spec|check).js"] } },
      { test: { name: "unit" } },
    ] } };`,
    "runtimes/edge/vitest.config.ts": 'export default { test: { include: ["**/*.edge.js"] } };',
    "runtimes/edge/deep/tax.edge.js": 'import "../../../src/tax.js";',
    "checks/tax.check.js": 'import "../src/tax.js";',
    "src/cart.js": "",
    "test/cart.test.js": 'import "../src/cart.js";',
  };
  assert.deepEqual(owed(project, touch(project, "src/tax.js")).added, [
    "checks/tax.check.js runtimes/edge/deep/tax.edge.js test/tax.test.js",
  ]);
});

Deno.test("a whole run keeps to the part of the tests that a policy chose, and adds those that only it names", () => {
  const edit = touch(PYTHON, "shop/plugin.py");
  const byHand = (...tests: string[]) => ({
    predicate: "tests-pass",
    run: ["pytest", "{tests}"],
    report: "tap",
    tests,
  });
  assert.deepEqual(owed(PYTHON, edit, byHand("tests/test_tax.py")).added, ["tests/test_tax.py"]);
  const more = { ...PYTHON, "checks/live.py": "import shop.tax" };
  assert.deepEqual(owed(more, edit, byHand("tests/*.py", "checks/*.py")).added, ["", "checks/live.py"]);
  const without = { ...detected(PYTHON), tests: ["tests/*.py", "!tests/test_cart.py"] };
  assert.deepEqual(owed(PYTHON, edit, without).added, ["tests/test_tax.py"]);
});

Deno.test("Go builds an affected package that has no tests, as `./...` would", () => {
  const project = { ...GO, "cmd/main.go": `package main\n${USES_TAX}` };
  assert.deepEqual(owed(project, touch(GO, "tax/tax.go")).added, ["./cmd ./tax"]);
});

Deno.test("a Go package below one that needs a tag runs, though the policy excludes both", () => {
  const project = { ...GO, "slow/a_test.go": "//go:build slow\n\npackage slow\n", "slow/b/b_test.go": "package b\n" };
  const check = { ...detected(project), tests: ["**/*_test.go", "!slow/**"] };
  assert.deepEqual(owed(project, touch(GO, "tax/tax.go"), check).added, ["./..."]);
});
