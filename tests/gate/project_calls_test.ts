// What detection takes from a project's CI, Makefile, tox and nox.

import { detectChecks, driftBetween, wholeCommandFor } from "../../src/gate/checks/mod.ts";
import { commandsFor, selectionOf } from "../../src/gate/checks/selection/selection.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";

type Files = Record<string, string>;

const detected = (files: Files) => detectChecks(snapshotOf(files), { os: "linux", exists: () => false }).checks;
const short = (run: readonly string[] = []) =>
  run.join(" ").replace(/^python3 | --continue-on.*\{report\}| -json -count=1/g, "");
const whole = (files: Files) => short(wholeCommandFor(detected(files).test!, snapshotOf(files)));
const workflow = (jobs: object, on: unknown = ["push"]) => ({
  ".github/workflows/ci.yml": JSON.stringify({ on, jobs }),
});
const job = (...lines: string[]) => ({ steps: lines.map((run) => ({ run })) });
const ci = (...lines: string[]) => workflow({ test: job(...lines) });
const tox = (lines: string) => ({ "tox.ini": `[testenv]\n${lines}\n` });

const PYTEST = { "tests/test_a.py": "import pytest", "shop/__init__.py": "" };
const UNITTEST = { "tests/test_a.py": "import unittest", "shop/__init__.py": "" };
const PACKAGED = { ...UNITTEST, "tests/__init__.py": "" };
const SITE = { "manage.py": "", "shop/__init__.py": "", "shop/tests.py": "" };
const GO = { "go.mod": "module shop\n", "a_test.go": "" };

const COMMANDS: Record<string, [Files, string]> = {
  "flags and paths from CI": [
    { ...PYTEST, ...ci("uv run --with x pytest -q -W error --cov shop -n auto tests | tee log") },
    "-m pytest -W error tests",
  ],
  "a matrix's values": [
    { ...PYTEST, ...ci("pytest -m ${{ matrix.mark }} --strict-markers") },
    "-m pytest --strict-markers",
  ],
  "jobs that share the tests out": [
    { ...PYTEST, ...workflow({ a: job("pytest -m slow"), b: job("pytest -m 'not slow'") }) },
    "-m pytest",
  ],
  "a Makefile that runs less than CI": [
    { ...PYTEST, ...ci("pytest -W error"), "Makefile": "test:\n\tpytest -k quick tests\n" },
    "-m pytest -W error",
  ],
  "a job with services": [{ ...PYTEST, ...workflow({ a: { ...job("pytest --live"), services: {} } }) }, "-m pytest"],
  "a nightly workflow": [{ ...PYTEST, ...workflow({ a: job("pytest --live") }, { schedule: [] }) }, "-m pytest"],
  "a workflow that does not parse": [{ ...PYTEST, ".github/workflows/ci.yml": "on: [" }, "-m pytest"],
  "GitLab": [{ ...PYTEST, ".gitlab-ci.yml": "t:\n  script:\n    - python -Wd -m pytest\n" }, "-Wd -m pytest"],
  "tox.ini, saved on Windows": [
    {
      ...PYTEST,
      "tox.ini": "[testenv]\r\ncommands =\r\n  pypy: pytest -k x\r\n  pytest \\\r\n   --runxfail {posargs:tests}\r\n",
    },
    "-m pytest --runxfail tests",
  ],
  "tox in TOML": [
    { ...PYTEST, "tox.toml": '[env_run_base]\ncommands = [["pytest", {replace = "posargs", default = ["tests"]}]]' },
    "-m pytest tests",
  ],
  "nox": [
    {
      ...PYTEST,
      "noxfile.py": 'def tests(session):\n  session.run(\n "pytest", "-W", "error", # why\n *session.posargs)',
    },
    "-m pytest -W error",
  ],
  "unittest in a package": [PACKAGED, "-m unittest"],
  "unittest in a plain folder": [UNITTEST, "-m unittest discover -s tests"],
  "unittest, with a link to pytest's manual": [
    { ...PACKAGED, "setup.py": "'see docs.pytest.org' # pytest" },
    "-m unittest",
  ],
  "unittest's tests, run by pytest": [{ ...UNITTEST, "requirements-dev.txt": "pytest" }, "-m pytest"],
  "unittest from a Makefile": [
    { ...UNITTEST, "Makefile": "test:\n\tcoverage run -m unittest discover -v tests '*_a.py'\n\tcoverage report\n" },
    "-m unittest discover -s tests -p *_a.py",
  ],
  "a Django site": [SITE, "manage.py test --noinput"],
  "a Django library": [
    { ...PACKAGED, ...tox("commands = coverage run -m django test --settings=tests.settings -v 2 {posargs:tests}") },
    "-m django test --noinput --settings=tests.settings tests",
  ],
  "Go's races in one job": [
    { ...GO, ...workflow({ a: job("go test -v -timeout 5m ./..."), b: job("go test -race -timeout 5m ./...") }) },
    "go test -race -timeout=5m ./...",
  ],
  "Go's tags for one package": [{ ...GO, ...ci("go test -tags e2e ./e2e") }, "go test ./..."],
};

for (const [name, [files, expected]] of Object.entries(COMMANDS)) {
  Deno.test(`the test check is the project's own command: ${name}`, () => {
    assert.equal(whole(files), expected);
    assert.deepEqual(Object.keys(detected(files)), ["test"]);
  });
}

Deno.test("a check gets the variables of the project's call, but none that are CI's own or computed", () => {
  const env = { TZ: "UTC", FORCE_COLOR: 1, API_TOKEN: "x", DB: "${{ secrets.DB }}" };
  const steps = [{ run: "export MODE=strict\ncd web\nnpm test", env }];
  const files = { "web/package.json": '{"scripts": {"test": "yarn jest"}}', "web/a.test.js": "" };
  assert.deepEqual(detected({ ...files, ...workflow({ test: { steps } }) })["web-test"]?.env, {
    TZ: "UTC",
    MODE: "strict",
  });
  const setenv = tox("setenv =\n  PYTHONPATH = {toxinidir}/lib\n  OUT = {envtmpdir}\ncommands = pytest");
  assert.deepEqual(detected({ ...PYTEST, ...setenv }).test?.env, { PYTHONPATH: "./lib" });
});

Deno.test("a linter gets the paths that CI gives it", () => {
  const { lint, typecheck } = detected({
    ...PYTEST,
    ...ci("flake8 . --exit-zero", "make style", "poetry run mypy --strict shop"),
    "Makefile": "style:\n\tflake8 shop\n",
  });
  assert.deepEqual([lint?.run, typecheck?.run].map(short), [
    "-m flake8 --extend-exclude=.venv,venv shop",
    "-m mypy --strict shop",
  ]);
});

Deno.test("what CI builds first prepares the tests, if they need it", () => {
  const prepare = (test: string, path = "test/a.js") =>
    detected({
      ...ci("npm ci", "npm run build", "npm test"),
      ".gitignore": "dist\n",
      "package.json": '{"main": "dist/a.js", "scripts": {"build": "tsc", "test": "mocha --recursive"}}',
      [path]: test,
    }).test?.prepare;
  assert.deepEqual(prepare('require("../dist/a.js")'), [["npm", "run", "build"]]);
  assert.deepEqual(prepare('require("..")'), [["npm", "run", "build"]]);
  assert.deepEqual(prepare('require("../..")', "test/cart/a.js"), [["npm", "run", "build"]]);
  assert.equal(prepare('require("../src/a.js")'), undefined);
  assert.equal(prepare('require("..")', "test/cart/a.js"), undefined, "that is the folder above, and not the package");
  const compiled = detected({ ...PYTEST, ...ci("pip install .", "python setup.py build_ext -i", "pytest") });
  assert.deepEqual(compiled.test?.prepare, [["python3", "setup.py", "build_ext", "-i"]]);
});

Deno.test("unittest is given modules as they are imported, and the gate reads them back", () => {
  for (const [files, name] of [[UNITTEST, "test_a"], [PACKAGED, "tests.test_a"]] as const) {
    const [check, snapshot] = [detected(files).test!, snapshotOf(files)];
    const [command = []] = commandsFor(check, ["tests/test_a.py"], snapshot);
    assert.equal(short(command), `-m unittest ${name}`);
    const selection = selectionOf(check, command, snapshot);
    assert.ok(selection?.kind === "chosen" && selection.takesIn("tests/test_a.py"));
    assert.equal(selectionOf(check, [...command, `${name}.OneClass`], snapshot), undefined);
  }
});

Deno.test("unittest and Django run whole where naming modules would not do", () => {
  const notes = (files: Files) => detectChecks(snapshotOf(files), { os: "linux", exists: () => false }).notes.join();
  assert.equal(notes(SITE) + notes(PACKAGED), "");
  assert.match(notes({ ...PACKAGED, "tests/__init__.py": "def load_tests(*_): pass" }), /__init__.py .* runs all/);
  assert.match(notes({ ...SITE, "shop/settings.py": 'TEST_RUNNER = "own.Runner"' }), /TEST_RUNNER.* runs all/);
  assert.match(notes({ ...SITE, ...ci("./manage.py test --settings other") }), /settings module .* runs all/);
});

Deno.test("drift is what the project has gained, or the policy has lost, whatever the checks are called", () => {
  const { test } = detected(PYTEST);
  const own = { predicate: "custom:docs", run: ["sphinx"] } as const;
  const drift = (files: Files, more = {}) =>
    driftBetween({ unit: test!, own, ...more }, detected(files), snapshotOf(files))
      .map(({ check, detail }) => `${check}: ${detail}`).join("\n");
  assert.equal(drift(PYTEST), "");
  assert.match(drift({ ...PYTEST, ...ci("TZ=UTC pytest -W error") }), /^unit: .* -W error .*\nunit: .* sets TZ=UTC$/);
  assert.match(drift({ ...PYTEST, "ruff.toml": "" }), /^lint: the project has `ruff check --no-fix`/);
  assert.equal(drift(PYTEST, { old: { ...own, cwd: "api" } }), "old: its folder api is gone");
});
