import { globMatcher } from "../../../host/mod.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { shellWords } from "./scripts.ts";
import { testsAt, testsNotAt } from "./test_globs.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt"];

/** Python projects: pytest, and Ruff, Flake8 and mypy where they are configured. */
export const python: Ecosystem = {
  manifests: MANIFESTS,
  detect(pkg) {
    const isPackage = pkg.folder === "." || pkg.has("pyproject.toml", "setup.py", "pytest.ini") ||
      !pkg.above().some((outer) => outer.has(...MANIFESTS));
    if (!isPackage || !pkg.files().some((path) => path.endsWith(".py"))) return [];
    const test = pytest(pkg);
    const testFiles = pkg.files().filter(globMatcher(test.tests ?? []));
    const usesPytest = pkg.has("pytest.ini") ||
      [...MANIFESTS, ...testFiles].some((path) => /pytest/.test(pkg.text(path)));
    if (testFiles.length > 0 && !usesPytest) pkg.note("the test check needs pytest, which also runs unittest's tests");
    return [test, ...linter(pkg), ...mypy(pkg)];
  },
};

/** The check for a project that runs pytest. */
export function pytest(pkg: Package): Proposal {
  const names = pytestSetting(pkg, "python_files");
  const inFolder = (names.length > 0 ? names : ["test_*.py", "*_test.py"]).map((name) => `**/${name}`);
  // pytest looks everywhere if none of these exists.
  const paths = pytestSetting(pkg, "testpaths").filter((path) => path.includes("*") || pkg.has(path));
  const options = pytestSetting(pkg, "addopts").join(" ");
  const ignored = options.matchAll(/--ignore(?:-glob)?[= ](\S+)/g).map(([, path = ""]) => path);
  const unvisited = pytestSetting(pkg, "norecursedirs").map((name) => `!**/${name}/**`);
  return {
    tool: "pytest",
    predicate: "tests-pass",
    run: [
      interpreter(pkg),
      "-m",
      "pytest",
      "--continue-on-collection-errors",
      ...(/(^| )(-[a-z]*x[a-z]*( |$)|--exitfirst|--maxfail)/.test(options) ? ["--maxfail=0"] : []),
      // A threshold for the whole project would fail every selective run.
      ...options.includes("--cov") ? ["--no-cov"] : [],
      "--junitxml={report}",
      "{tests}",
    ],
    report: "junit",
    tests: [
      ...testsAt(pkg, paths.length > 0 ? paths : ["."], inFolder),
      ...testsNotAt(pkg, [...ignored]),
      ...unvisited,
    ],
    // An editable install points at one checkout, and a scratch copy must test its own code.
    ...hasSourceFolder(pkg) && { env: { PYTHONPATH: "src" } },
  };
}

/** A virtual environment has `python` on every system. Outside one, many systems have only `python3`. */
function interpreter(pkg: Package): string {
  return pkg.hasInstalled(".venv") || pkg.hasInstalled("venv") || pkg.local.os === "windows" ? "python" : "python3";
}

/** Whether the code is in `src` and can be imported from there, with nothing to compile. */
function hasSourceFolder(pkg: Package): boolean {
  const files = pkg.at("src").files();
  return files.some((path) => path.endsWith(".py")) && !pkg.has("src/__init__.py") &&
    !files.some((path) => /\.(pyx|c|cpp|rs)$/.test(path));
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

function linter(pkg: Package): Proposal[] {
  if (pkg.has("ruff.toml", ".ruff.toml") || valueAt(pkg.toml("pyproject.toml"), "tool", "ruff")) {
    return [{ tool: "ruff", predicate: "lint-clean", run: ["ruff", "check", "--no-fix"] }];
  }
  if (![".flake8", "setup.cfg", "tox.ini"].some((name) => iniSection(pkg.text(name), "flake8") !== undefined)) {
    return [];
  }
  const run = [interpreter(pkg), "-m", "flake8", "--extend-exclude=.venv,venv"];
  return [{ tool: "flake8", predicate: "lint-clean", run }];
}

function mypy(pkg: Package): Proposal[] {
  const manifest = pkg.toml("pyproject.toml");
  const table = valueAt(manifest, "tool", "mypy");
  const ini = ["mypy.ini", ".mypy.ini", "setup.cfg"].map((name) => pkg.text(name))
    .find((text) => iniSection(text, "mypy") !== undefined);
  if (!table && !ini) return [];
  const namesFiles = ["files", "packages", "modules"].some((key) =>
    valueAt(table, key) ?? iniValue(ini ?? "", "mypy", key)
  );
  const own = stringsOf(valueAt(manifest, "project", "name")).map((name) => name.toLowerCase().replaceAll("-", "_"));
  const target = [...own, "src"].find((folder) => pkg.has(folder)) ?? ".";
  return [{
    tool: "mypy",
    predicate: "typecheck-clean",
    run: [interpreter(pkg), "-m", "mypy", ...namesFiles ? [] : [target]],
  }];
}

function iniSection(text: string, name: string): string | undefined {
  return text.split(/^\[/m).slice(1).find((section) => section.startsWith(`${name}]`));
}

/** A value goes on over the indented lines that follow it. */
function iniValue(text: string, section: string, key: string): string | undefined {
  const body = iniSection(text, section)?.replaceAll("\r", "").replace(/^\s*[#;].*\n/gm, "");
  return new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n[ \\t].*)*)`, "m").exec(body ?? "")?.[1];
}
