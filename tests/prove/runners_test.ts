import { globMatcher } from "../../src/host/glob.ts";
import { detectChecks } from "../../src/gate/checks/runners/mod.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";
import { SAMPLES } from "./runners_samples.ts";

function detect(files: Record<string, string>, installed = ["node_modules"], os = "linux") {
  const { checks, notes } = detectChecks(snapshotOf(files), { os, exists: (path) => installed.includes(path) });
  return {
    checks,
    notes: notes.join("\n"),
    command: (name = "test") => checks[name]?.run.join(" "),
    tests: (name = "test") => Object.keys(files).filter(globMatcher(checks[name]?.tests ?? [])),
  };
}

const scripts = (all: Record<string, string>, rest = {}) => JSON.stringify({ scripts: all, ...rest });
const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));

Deno.test("what is detected is a policy that Assay accepts", () => {
  for (const { files } of Object.values(SAMPLES)) {
    const { checks } = detect(files);
    assert.doesNotThrow(() => parsePolicy(JSON.stringify({ checks }), "assay.json"));
  }
});

Deno.test("Mocha keeps the project's flags, and its folders become the tests", () => {
  const found = detect({
    "package.json": scripts({
      test: "mocha -r test/support/env --reporter spec -b --check-leaks test/ 'test/e2e/*.e2e.js'",
    }),
    ...empty("test/a.js", "test/support/env.js", "test/e2e/b.e2e.js", "test/e2e/util.js"),
  });
  assert.equal(
    found.command(),
    "mocha -r test/support/env --check-leaks --reporter=json --reporter-option=output={report} {tests}",
  );
  assert.deepEqual(found.tests(), ["test/a.js", "test/e2e/b.e2e.js"]);
});

Deno.test("Mocha's configuration is read as YAML, JSON or JavaScript", () => {
  const files = { "package.json": scripts({ test: "mocha" }), ...empty("test/deep/a.ts", "test/b.js") };
  const configs = {
    ".mocharc.yml": "recursive: true\nextension: [ts]\nbail: true",
    ".mocharc.jsonc": '{ /* all */ "recursive": true, "extension": ["ts"], "bail": true }',
    ".mocharc.cjs": "module.exports = { recursive: true, extension: ['ts'], bail: true }",
  };
  for (const [name, text] of Object.entries(configs)) {
    const found = detect({ ...files, [name]: text });
    assert.deepEqual(found.tests(), ["test/deep/a.ts"], name);
    assert.match(found.command()!, /--no-bail/);
  }
});

Deno.test("a runner is found behind other scripts, wrappers and variables", () => {
  const found = detect({
    "package.json": scripts({
      "test": "npm run lint && cross-env TZ=UTC npm run test:unit -- --exit && run-s test:db*",
      "test:unit": "c8 --reporter lcov mocha test/unit",
      "test:db": "node --experimental-vm-modules node_modules/jest/bin/jest.js test/db",
      "lint": "eslint --fix --cache --cache-location .tmp src",
    }),
    ...empty("test/unit/a.js", "test/db/b.test.js", "src/c.test.js"),
  });
  assert.match(found.command()!, /^mocha --exit /);
  assert.deepEqual(found.checks.test?.env, { TZ: "UTC" });
  assert.deepEqual(found.tests("test-jest"), ["test/db/b.test.js"]);
  assert.deepEqual(found.checks["test-jest"]?.env, { NODE_OPTIONS: "--experimental-vm-modules" });
  assert.equal(found.command("lint"), "eslint src");
});

Deno.test("a script that cannot be driven is a check as it stands", () => {
  for (const test of ["ava", "mocha $(find test)", "cd web && mocha"]) {
    const found = detect({
      "package.json": scripts({ test, lint: "eslint . --fix && prettier -c ." }),
      "test/a.js": "",
    });
    assert.deepEqual(Object.keys(found.checks), ["test"], test);
    assert.deepEqual([found.command(), found.checks.test?.report], ["npm run test", undefined]);
    assert.match(found.notes, /"lint" script changes files[^]*judged by its exit code/);
  }
  assert.match(detect({ "package.json": scripts({ test: "npm test" }) }).notes, /found no tests/);
});

Deno.test("Vitest's and Jest's own patterns say which files are tests", () => {
  const files = empty("src/a.spec.ts", "src/old/b.spec.ts", "e2e/c.spec.ts", "node/d.test.ts", "src/e.check.ts");
  const vitest = (config: string) =>
    detect({
      ...files,
      "package.json": scripts({ test: "vitest" }),
      "vitest.config.ts": config,
      "node/vitest.config.ts": "",
    }).tests();
  assert.deepEqual(
    vitest(
      "({ test: { coverage: { include: ['e2e/**'] }, include: ['src/**/*.+(spec|test).ts'], exclude: ['**/old/**'] } })",
    ),
    ["src/a.spec.ts"],
  );
  assert.deepEqual(vitest("({ test: { projects: ['./*/vitest.config.ts', { test: { include: ['e2e/*'] } }] } })"), [
    "e2e/c.spec.ts",
    "node/d.test.ts",
  ]);
  const jest = (settings: object) =>
    detect({ ...files, "package.json": scripts({ test: "jest" }, { jest: settings }) }).tests();
  assert.deepEqual(jest({ roots: ["<rootDir>/src"], testPathIgnorePatterns: ["/old/"] }), ["src/a.spec.ts"]);
  assert.deepEqual(jest({ testRegex: "\\.check\\.ts$" }), ["src/e.check.ts"]);
  assert.deepEqual(jest({ rootDir: "src", testMatch: ["<rootDir>/*.spec.ts"] }), ["src/a.spec.ts"]);
});

Deno.test("each package of a monorepo gets a check, but its examples and fixtures get none", () => {
  const pkg = (folder: string) => ({
    [`${folder}/package.json`]: scripts({ test: "jest" }),
    [`${folder}/a.test.js`]: "",
  });
  const found = detect({
    "package.json": scripts({ test: "vitest", lint: "eslint ." }),
    "root.test.js": "",
    ...pkg("apps/api"),
    ...pkg("libs/api"),
    ...pkg("examples/blog"),
    ...pkg("apps/api/fixtures/tiny"),
  });
  assert.deepEqual(Object.keys(found.checks), ["test", "lint", "api-test", "libs-api-test"]);
  assert.deepEqual(found.tests(), ["root.test.js"]);
  assert.deepEqual(found.tests("api-test"), ["apps/api/a.test.js"]);
  assert.deepEqual(found.checks.test?.covers, ["**", "!apps/api/**", "!libs/api/**"]);
  assert.deepEqual([found.checks["api-test"]?.cwd, found.checks["api-test"]?.covers], ["apps/api", ["apps/api/**"]]);
});

Deno.test("a typecheck writes nothing, and a build is declared only if git ignores its output", () => {
  const files = {
    "package.json": scripts({ build: "vite build" }, { devDependencies: { typescript: "5" } }),
    "tsconfig.json": "{}",
  };
  assert.equal(detect(files).command("typecheck"), "tsc --noEmit");
  assert.equal(
    detect({ ...files, "package.json": scripts({ typecheck: "tsc" }) }).command("typecheck"),
    "tsc --noEmit",
  );
  assert.equal(detect(files).command("build"), undefined);
  assert.equal(
    detect({ ...files, ".gitignore": "/dist/\r\n", "pnpm-lock.yaml": "" }).command("build"),
    "pnpm run build",
  );
  assert.equal(detect(files, [".pnp.cjs"]).command("typecheck"), "yarn run --binaries-only tsc --noEmit");
  assert.match(detect(files, []).notes, /npm install/);
});

Deno.test("Deno keeps its task's permissions, and leaves its lockfile alone", () => {
  const config = {
    tasks: { test: { command: "deno test -R --coverage --watch --ignore=tools/" }, lint: "deno lint --fix" },
  };
  const found = detect({
    "deno.jsonc": JSON.stringify(config),
    ...empty("deno.lock", "a_test.ts", "tools/b_test.ts", "x/deno.json"),
  });
  assert.deepEqual(Object.keys(found.checks), ["test", "lint"]);
  assert.equal(found.command(), "deno test -R --frozen --junit-path={report} {tests}");
  assert.equal(found.command("lint"), "deno lint");
  assert.deepEqual(found.tests(), ["a_test.ts"]);
});

Deno.test("pytest follows its configuration, and only configured linters are declared", () => {
  const files = empty("src/shop/__init__.py", "checks/check_a.py", "checks/test_b.py", "docs/check_c.py");
  const ini = detect({
    ...files,
    "setup.cfg": "[tool:pytest]\r\ntestpaths =\r\n  checks\r\npython_files = check_*.py\r\naddopts = --cov",
  });
  assert.deepEqual(Object.keys(ini.checks), ["test"]);
  assert.deepEqual(ini.tests(), ["checks/check_a.py"]);
  assert.match(ini.command()!, /^python3 -m pytest .*--no-cov/);
  assert.deepEqual(ini.checks.test?.env, { PYTHONPATH: "src" });

  const toml = detect({ ...files, "pyproject.toml": "[tool.ruff]\nfix = true\n[tool.mypy]\nstrict = true" }, [".venv"]);
  assert.deepEqual([toml.command("lint"), toml.command("typecheck")], ["ruff check --no-fix", "python -m mypy src"]);
});

Deno.test("a project hears that pytest runs whole where a conftest.py leaves files out", () => {
  const withConftest = (text) => detect({ "tests/test_a.py": "import pytest", "tests/conftest.py": text });
  for (
    const text of ["collect_ignore = []", "if OLD:\n  collect_ignore_glob += ['*']", "def pytest_ignore_collect():"]
  ) {
    assert.match(withConftest(text).notes, /in tests\/conftest.py has a say .* "test" always runs all of them/);
  }
  assert.equal(withConftest("# no collect_ignore here").notes, "");
});

Deno.test("a Python project hears if it has not ignored its environment", () => {
  const { notes } = detect({ "test_a.py": "import unittest", "venv/pyvenv.cfg": "" });
  assert.match(notes, /add venv\/ to .gitignore/);
  assert.equal(detect({ "test_a.py": "import pytest" }).notes, "");
});

Deno.test("each Go module gets a check that leaves out what Go itself would", () => {
  const found = detect(
    empty("go.mod", "a_test.go", "x/testdata/b_test.go", "_old/c_test.go", "cli/go.mod", "cli/d_test.go"),
  );
  assert.deepEqual(Object.keys(found.checks), ["test", "cli-test"]);
  assert.deepEqual(found.tests(), ["a_test.go"]);
  assert.equal(found.command("cli-test"), "go test -json -count=1 {tests}");
});

Deno.test("Cargo uses all features, and Clippy, only where the project does", () => {
  const files = { "Cargo.toml": '[package]\nname = "a"', "Cargo.lock": "", "src/lib.rs": "#[tokio::test]" };
  assert.equal(detect(files).command(), "cargo test --locked --no-fail-fast");
  assert.equal(detect(files).command("lint"), undefined);
  assert.match(detect(files).notes, /target\/: add it to .gitignore/);
  const found = detect({
    ...files,
    ".github/workflows/ci.yml": "run: cargo test --all-features\nrun: cargo clippy -- -D warnings",
  });
  assert.match(found.command()!, /--all-features/);
  assert.match(found.command("lint")!, /^cargo clippy .* -- -D warnings$/);
});

Deno.test("a Maven module is tested against a packaged sibling if packaging adds to that", () => {
  const found = detect({
    "pom.xml": "<module>core</module><module>app</module><!-- <module>old</module> -->",
    "core/pom.xml": "<parent><artifactId>top</artifactId></parent><artifactId>core</artifactId>maven-shade-plugin",
    "app/pom.xml": "<dependency><artifactId>core</artifactId></dependency>",
    ...empty("mvnw", "core/src/test/java/ATest.java", "app/src/test/java/BTest.java"),
  });
  assert.deepEqual(Object.keys(found.checks), ["core-test", "app-test", "build"]);
  assert.match(found.command("core-test")!, /^\.\/mvnw .* --projects core --also-make test /);
  assert.match(found.command("app-test")!, / --also-make package /);
  assert.match(found.command("build")!, / clean package -DskipTests$/);
  assert.doesNotMatch(detect(empty("pom.xml")).command("build")!, /clean/);
});

Deno.test("a Gradle project is found however the settings include it", () => {
  const found = detect({
    "settings.gradle.kts": 'include(\n  ":lib:core",\n  "app"\n)\n// include("old")',
    ...empty("lib/core/src/test/kotlin/ATest.kt", "app/src/test/java/BTest.java", "old/src/test/java/CTest.java"),
  });
  assert.deepEqual(Object.keys(found.checks), ["app-test", "core-test", "build"]);
  assert.match(found.command("core-test")!, /:lib:core:cleanTest :lib:core:test --tests=\{tests\}$/);
});

Deno.test("a manifest that does not parse is named", () => {
  const { notes } = detect({ "web/package.json": '{"scripts": ', "Cargo.toml": "[package" });
  assert.match(notes, /web: package.json does not parse[^]*Cargo.toml does not parse/);
});

Deno.test("pytest's paths may be quoted, and are passed over if they are not there", () => {
  const files = empty("my tests/test_a.py", "test_b.py");
  assert.deepEqual(detect({ ...files, "pytest.ini": '[pytest]\ntestpaths = "my tests"' }).tests(), [
    "my tests/test_a.py",
  ]);
  assert.deepEqual(detect({ ...files, "pytest.ini": "[pytest]\ntestpaths = gone" }).tests(), Object.keys(files));
});

Deno.test("no manifest, however damaged, makes detection throw", async () => {
  const names = [
    "package.json",
    "deno.json",
    "pyproject.toml",
    "Cargo.toml",
    ".mocharc.yml",
    "jest.config.js",
    "vitest.config.ts",
    "pom.xml",
  ];
  const junk = fc.string({ unit: fc.constantFrom(..."ab/.*[]{}()!|\\'\" $-=,") });
  const script = fc.tuple(fc.constantFrom("mocha", "jest --testRegex", "vitest", "node --test"), junk);
  const text = fc.oneof(junk, fc.json(), script.map((parts) => scripts({ test: parts.join(" ") })));
  const project = fc.dictionary(fc.constantFrom(...names), text);
  const property = fc.property(project, (files) => void detect({ ...files, ...empty("test/a.test.js", "test_a.py") }));
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

Deno.test("a crate outside default-members gets a check only if the project tests its whole workspace", () => {
  const crate = (name: string) => ({
    [`crates/${name}/Cargo.toml`]: `[package]\nname = "${name}"`,
    [`crates/${name}/src/lib.rs`]: "#[test] fn a() {}",
  });
  const files = { "Cargo.toml": '[workspace]\ndefault-members = ["crates/c*"]', ...crate("cart"), ...crate("live") };
  assert.deepEqual(Object.keys(detect(files).checks), ["build", "cart-test"]);
  assert.ok(detect({ ...files, ".gitlab-ci.yml": "- cargo test --workspace" }).checks["live-test"]);
});

Deno.test("CTest follows the project's presets", () => {
  const withPresets = (presets: object) =>
    detect({ "CMakeLists.txt": "enable_testing()", "CMakePresets.json": JSON.stringify(presets) });
  const configurePresets = [{ name: "base", hidden: true }, { name: "dev" }];
  const configured = withPresets({ configurePresets });
  assert.deepEqual(configured.checks.test?.prepare?.[0], ["cmake", "--preset", "dev", "-B", "build/assay"]);
  const [buildPresets, testPresets] = ["all", "quick"].map((name) => [{ name, configurePreset: "dev" }]);
  assert.match(withPresets({ configurePresets, buildPresets, testPresets }).command()!, /^ctest --preset quick /);
});

Deno.test("a JVM project whose tests all have unusual names gets a check", () => {
  const test = { "src/test/java/RateCheck.java": "class RateCheck { @Test void rate() {} }" };
  const pom = "<plugin><artifactId>maven-surefire-plugin</artifactId><includes></includes></plugin>";
  assert.deepEqual(detect({ ...test, "pom.xml": pom }).tests(), Object.keys(test));
  assert.deepEqual(detect({ ...test, "build.gradle": "" }).tests(), Object.keys(test));
  assert.equal(detect({ ...test, "pom.xml": "<project/>" }).checks.test, undefined);
});

Deno.test("of a Maven and a Gradle build of one folder, only those that the project's CI starts are checked", () => {
  const withCi = (...commands: string[]) =>
    detect({
      ...empty("pom.xml", "build.gradle", "src/test/java/RateTest.java"),
      ".github/workflows/ci.yml": `jobs: { test: { steps: ${JSON.stringify(commands.map((run) => ({ run })))} } }`,
    });
  const programs = (
    ...commands: string[]
  ) => [...new Set(Object.values(withCi(...commands).checks).map(({ run }) => run[0]))];
  assert.deepEqual(programs("mvn test"), ["mvn"]);
  assert.deepEqual(programs("./gradlew check"), ["gradle"]);
  assert.deepEqual(programs("./mvnw verify", "gradle test"), ["mvn", "gradle"]);
  assert.deepEqual(programs("./ci.sh"), ["mvn", "gradle"]);
  assert.match(withCi("mvn test").notes, /the Gradle build gets no check, since .* starts only Maven/);
});

Deno.test("a crate in another's folder is left out of that one's checks once", () => {
  const crate = '[package]\nname = "a"\n[workspace]\n';
  const { checks } = detect({
    "Cargo.toml": crate,
    "fuzz/Cargo.toml": crate,
    ...empty("src/lib.rs", "fuzz/src/lib.rs"),
  });
  assert.deepEqual(checks.build.covers, ["**", "!fuzz/**"]);
});
