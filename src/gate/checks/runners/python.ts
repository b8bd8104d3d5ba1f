import { globMatcher, nameOf } from "../../../host/mod.ts";
import { iniSection, iniValue } from "../selection/ini.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { type Call, callsIn } from "./project_calls.ts";
import { mypy, pythonLinter } from "./python_linters.ts";
import { interpreter, pythonSetup } from "./python_setup.ts";
import { shellWords } from "./scripts.ts";
import { testsAt, testsNotAt } from "./test_globs.ts";
import { calledUnittest, django, unittest } from "./unittest.ts";
import { isPathIn, usualCall } from "./usual_call.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt"];
const VALUED = /^(-[cmknopW]|--(cov(-config)?|ignore(-glob)?|deselect|rootdir|confcutdir|basetemp|junit-?xml|html))$/;
/** The options of pytest and its usual plugins that have no say in whether the tests pass. */
export const IDLE_IN_PYTEST: RegExp = new RegExp(
  `^(-[vqsxl]+|-[rn].*|--(${
    `verbose quiet exitfirst maxfail tb capture showlocals no-header colou?r durations(-min)? (no-)?cov(-.*)? junit-?xml
    html self-contained-html numprocesses dist basetemp pyargs lf ff last-failed failed-first`.split(/\s+/).join("|")
  }))$`,
);

/** Python projects: pytest, unittest or Django's runner, and Ruff, Flake8 and mypy. */
export const python: Ecosystem = {
  manifests: [...MANIFESTS, "manage.py"],
  detect(pkg) {
    const outer = pkg.above().filter((at) => at.has(...MANIFESTS));
    const isSite = (): boolean => pkg.has("manage.py") && !outer.some((at) => usesPytest(at) || calledUnittest(at));
    const isPackage = outer.length === 0 || pkg.has("pyproject.toml", "setup.py", "pytest.ini") || isSite();
    if (!isPackage || !pkg.files().some((path) => path.endsWith(".py"))) return [];
    return [tests(pkg), ...pythonLinter(pkg), ...mypy(pkg)];
  },
};

/** What the project starts decides. If it starts nothing, its files do. */
function tests(pkg: Package): Proposal {
  const calls = callsIn(pkg).filter(({ program, isRoutine }) => isRoutine && /^py\.?test$/.test(program));
  if (calls.length > 0) return pytest(pkg, calls);
  const called = calledUnittest(pkg);
  if (called) return called;
  if ([pkg, ...pkg.above()].some(usesPytest)) return pytest(pkg);
  if (pkg.has("manage.py")) return django(pkg);
  const plain = unittest(pkg);
  const files = pkg.files().filter(globMatcher(plain.tests ?? []));
  return files.some((path) => /\b(unittest|TestCase)\b/.test(pkg.text(path))) ? plain : pytest(pkg);
}

/** Whether the project names pytest, or has tests that only pytest would find. */
function usesPytest(pkg: Package): boolean {
  const isManifest = (path: string): boolean =>
    MANIFESTS.includes(path) || /^(Pipfile|noxfile\.py|[^/]*requirements.*\.(txt|in))$/.test(path);
  return pkg.has("pytest.ini", "pytest.toml") || pkg.files().some((path) => {
    if (isManifest(path)) return /^[^#\n]*\bpytest\b(?!\.org)/m.test(pkg.text(path));
    const isTest = /^test_.*\.py$|_test\.py$/.test(nameOf(path));
    return nameOf(path) === "conftest.py" ||
      (isTest && /^(import pytest|from pytest|(async )?def test|class Test\w*:)/m.test(pkg.text(path)));
  });
}

/** The check for a project that runs pytest, with what it can take from the project's own calls. */
export function pytest(pkg: Package, calls: readonly Call[] = []): Proposal {
  const usual = usualCall(calls, {
    valued: VALUED,
    dropped: IDLE_IN_PYTEST,
    narrowing: /^(-[mk].*|--(ignore(-glob)?|deselect))$/,
    isPlace: (word) => isPathIn(pkg, word),
  });
  const names = pytestSetting(pkg, "python_files");
  const inFolder = (names.length > 0 ? names : ["test_*.py", "*_test.py"]).map((name) => `**/${name}`);
  // It is the shell that expands a glob among the places.
  const places = usual.places.some((place) => place.includes("*")) ? [] : usual.places;
  // pytest looks everywhere if none of these exists.
  const configured = pytestSetting(pkg, "testpaths").filter((path) => path.includes("*") || pkg.has(path));
  const paths = [usual.places, configured].find(({ length }) => length > 0) ?? ["."];
  const options = [...pytestSetting(pkg, "addopts"), ...usual.options.flat()].join(" ");
  const ignored = options.matchAll(/--ignore(?:-glob)?[= ](\S+)/g).map(([, path = ""]) => path);
  const unvisited = pytestSetting(pkg, "norecursedirs").map((name) => `!**/${name}/**`);
  return {
    tool: "pytest",
    predicate: "tests-pass",
    run: [
      interpreter(pkg),
      ...usual.interpreterFlags,
      "-m",
      "pytest",
      ...usual.options.flat(),
      "--continue-on-collection-errors",
      ...(/(^| )(-[a-z]*x[a-z]*( |$)|--exitfirst|--maxfail)/.test(options) ? ["--maxfail=0"] : []),
      // A threshold for the whole project would fail every selective run.
      ...options.includes("--cov") ? ["--no-cov"] : [],
      "--junitxml={report}",
      "{tests}",
    ],
    report: "junit",
    places,
    tests: [...testsAt(pkg, paths, inFolder), ...testsNotAt(pkg, [...ignored]), ...unvisited],
    ...pythonSetup(pkg, calls, usual),
  };
}

/** A setting's words. pytest reads only the first file that is its own or has a section for it. */
export function pytestSetting(pkg: Package, name: string): string[] {
  const table = valueAt(pkg.toml("pyproject.toml"), "tool", "pytest");
  const inIni = (path: string, section: string): [boolean, unknown] => [
    path.includes("pytest") ? pkg.has(path) : iniSection(pkg.text(path), section) !== undefined,
    iniValue(pkg.text(path), section, name),
  ];
  const files: [counts: boolean, value: unknown][] = [
    ...["pytest.toml", ".pytest.toml"].map((path): [boolean, unknown] => [
      pkg.has(path),
      valueAt(pkg.toml(path), "pytest", name),
    ]),
    inIni("pytest.ini", "pytest"),
    inIni(".pytest.ini", "pytest"),
    [table !== undefined, valueAt(table, "ini_options", name) ?? valueAt(table, name)],
    inIni("tox.ini", "pytest"),
    inIni("setup.cfg", "tool:pytest"),
  ];
  const value = files.find(([counts]) => counts)?.[1];
  return typeof value === "string" ? shellWords(value) : stringsOf(value);
}
