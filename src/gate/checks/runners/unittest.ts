// Python's unittest, and Django's runner, which is built on it.

import { childOf, folderOf, foldersAbove, globMatcher, isWithin, nameOf, relativePath } from "../../../host/mod.ts";
import type { Package, Proposal } from "./package.ts";
import { type Call, callsIn } from "./project_calls.ts";
import { interpreter, pythonSetup } from "./python_setup.ts";
import { literalGlob, testsAt } from "./test_globs.ts";
import { type OptionRules, usualCall } from "./usual_call.ts";

const PATTERN = "test*.py";
const DISCOVERY = { start: /^(-s|--start-directory)$/, pattern: /^(-p|--pattern)$/, top: /^(-t|--top-level[\w-]*)$/ };

/** The check for a project that starts unittest or Django's runner itself, or has a `manage.py`. */
export function calledUnittest(pkg: Package): Proposal | undefined {
  const calls = callsIn(pkg).filter(({ isRoutine }) => isRoutine);
  const inDjango = calls.filter(({ program, args }) =>
    args[0] === "test" && (/^django(-admin)?$/.test(program) || (nameOf(program) === "manage.py" && pkg.has(program)))
  );
  if (inDjango.length > 0) return django(pkg, inDjango);
  const direct = calls.filter(({ program }) => program === "unittest");
  if (direct.length > 0) return unittest(pkg, direct);
  const script = calls.find(({ program }) =>
    /test[^/]*\.py$/.test(program) && /\b(unittest|django)\b/.test(pkg.text(program)) &&
    !/\b(pytest|subprocess)\b/.test(pkg.text(program))
  );
  return script && scripted(pkg, script);
}

/** The check for Django's runner. With no call to go by, it is started through `manage.py`. */
export function django(pkg: Package, calls: readonly Call[] = []): Proposal {
  const usual = usualCall(calls.map((call) => ({ ...call, args: call.args.slice(1) })), {
    valued: /^(-[kptv]|--(settings|pythonpath|pattern|(exclude-)?tag|testrunner|top-level-directory|verbosity))$/,
    dropped: /^(-v\d?|--(verbosity|no-?input|failfast|parallel|keepdb|timing|durations|shuffle|(force|no)-color))$/,
    narrowing: /^(-k|--(exclude-)?tag)$/,
    isPlace: (label) => pathOf(pkg, label) !== undefined,
  });
  const program = calls[0]?.program ?? "manage.py";
  const start = [
    interpreter(pkg),
    ...usual.interpreterFlags,
    ...program.endsWith(".py") ? [program] : ["-m", "django"],
  ];
  const pattern = valueOf(usual.options, DISCOVERY.pattern) ?? PATTERN;
  return {
    tool: "django",
    predicate: "tests-pass",
    run: [...start, "test", "--noinput", ...usual.options.flat(), "{tests}"],
    report: "unittest",
    places: usual.places,
    tests: testsAt(pkg, usual.places.length > 0 ? usual.places.map((label) => pathOf(pkg, label)!) : ["."], [
      `**/${pattern}`,
    ]),
    ...pythonSetup(pkg, calls, usual, [folderOf(program)].filter((folder) => folder !== ".")),
  };
}

/** The check for `python -m unittest`. With no call to go by, discovery starts where it can reach the tests. */
export function unittest(pkg: Package, calls: readonly Call[] = []): Proposal {
  const discovers = calls.some(({ args }) => args[0] === "discover");
  const rules: OptionRules = {
    valued: /^(-[kspt]|--(start-directory|pattern|top-level-directory|durations))$/,
    dropped: /^(-[vqfcb]+|--(verbose|quiet|failfast|catch|buffer|locals|durations))$/,
    narrowing: /^-k$/,
    isPlace: (name) => pathOf(pkg, name) !== undefined,
  };
  const usual = usualCall(calls.map((call) => ({ ...call, args: spelledOut(call.args) })), rules);
  const isNamed = !discovers && usual.places.length > 0;
  const start = valueOf(usual.options, DISCOVERY.start) ?? (calls.length > 0 ? "." : startFolder(pkg));
  const [pattern = PATTERN, top = start] = [DISCOVERY.pattern, DISCOVERY.top].map((name) =>
    valueOf(usual.options, name)
  );
  const discovery = Object.entries({ "-s": [start, "."], "-p": [pattern, PATTERN], "-t": [top, start] })
    .flatMap(([flag, [value = "", usual]]) => value === usual ? [] : [flag, value]);
  const others = usual.options.filter(([flag = ""]) => /^-k/.test(flag)).flat();
  // A package that is named gives only the tests that its `__init__.py` has or loads.
  const named = usual.places.map((name) => pathOf(pkg, name)!);
  return {
    tool: "unittest",
    predicate: "tests-pass",
    // Options come last, since `discover` must come first.
    run: [interpreter(pkg), ...usual.interpreterFlags, "-m", "unittest", "{tests}", ...others],
    report: "unittest",
    places: isNamed ? usual.places : discovery.length > 0 ? ["discover", ...discovery] : [],
    tests: isNamed
      ? testsAt(pkg, named, ["__init__.py"])
      : testsAt(pkg, [pathOf(pkg, start) ?? "."], [`**/${pattern}`]),
    ...pythonSetup(
      pkg,
      calls,
      usual,
      [top].filter((folder) => pkg.at(folder).folder !== pkg.folder && pkg.has(folder)),
    ),
  };
}

/** A script of the project's own takes arguments that are not known, so it always runs whole. */
function scripted(pkg: Package, call: Call): Proposal {
  const { program, args, env, interpreterFlags } = call;
  return {
    tool: "unittest",
    predicate: "tests-pass",
    run: [interpreter(pkg), ...interpreterFlags, program, ...args],
    report: "unittest",
    tests: [`**/${PATTERN}`, "**/*_test.py", literalGlob(program)],
    ...pythonSetup(pkg, [call], { options: [], places: [], env, interpreterFlags }),
  };
}

/** What discovery from a package's own folder finds, by a runner with these arguments. */
export function discovered(pkg: Package, args: readonly string[]): Pick<Proposal, "tests"> {
  const glob = `**/${/(?:^| )(?:-p|--pattern)[= ](\S+)/.exec(args.join(" "))?.[1] ?? PATTERN}`;
  const hidden = pkg.files().filter(globMatcher([glob])).filter((path) => !isReached(pkg, ".", path));
  return { tests: [glob, ...hidden.map((path) => `!${literalGlob(path)}`)] };
}

/** Whether discovery passes over a file, given what the command has in place of `{tests}`. It enters only packages. */
export function isUndiscovered(pkg: Package, projectPath: string, places: readonly string[]): boolean {
  const path = relativePath(pkg.folder, projectPath);
  const starts = places.flatMap((place) => pathOf(pkg, place) ?? []);
  return path.endsWith(".py") && !(starts.length > 0 ? starts : ["."]).some((start) => isReached(pkg, start, path));
}

/** A package's `__init__.py` may hold tests, or choose those of the package. Naming a module gets neither. */
export function unreadByUnittest(pkg: Package): string | undefined {
  const decides = /^(def load_tests|class \w+\(.*TestCase|from \.\w*test\w* import)\b/m;
  return pkg.files().find((path) => nameOf(path) === "__init__.py" && decides.test(pkg.text(path)));
}

/** Every test rests on what Django's settings load, and the graph finds the settings only through `manage.py`. */
export function unreadByDjango(pkg: Package, args: readonly string[]): string | undefined {
  if (!pkg.has("manage.py") || args.some((word) => word.startsWith("--settings"))) return "Django's settings module";
  const settings = pkg.files().find((path) => /settings.*\.py$/.test(path) && /^TEST_RUNNER\b/m.test(pkg.text(path)));
  return settings ? `\`TEST_RUNNER\` in ${settings}` : unreadByUnittest(pkg);
}

function isReached(pkg: Package, start: string, path: string): boolean {
  const between = [...foldersAbove(path)].filter((folder) => folder !== start && isWithin(start, folder));
  return between.every((folder) => pkg.has(childOf(folder, "__init__.py")));
}

function startFolder(pkg: Package): string {
  const files = pkg.files().filter(globMatcher([`**/${PATTERN}`]));
  const reach = (start: string): number =>
    files.filter((path) => isWithin(start, path) && isReached(pkg, start, path)).length;
  return [".", "tests", "test", "src"].reduce((best, start) => reach(start) > reach(best) ? start : best);
}

/** `discover` takes its folder, pattern and top level by position too. */
function spelledOut(args: readonly string[]): string[] {
  if (args[0] !== "discover") return [...args];
  const flags = ["-s", "-p", "-t"];
  return args.slice(1).flatMap((word, at) =>
    word.startsWith("-") || /^(-[kspt]|--(start-directory|pattern|top-level-directory|durations))$/.test(args[at] ?? "")
      ? [word]
      : [flags.shift() ?? "-s", word]
  );
}

/** The file or folder that a path or a module's name stands for. */
function pathOf(pkg: Package, name: string): string | undefined {
  const slashed = name.replaceAll(".", "/");
  const found = [name, ...[slashed, `src/${slashed}`].flatMap((path) => [`${path}.py`, path])].find((path) =>
    path !== "" && pkg.has(path)
  );
  return found && relativePath(pkg.folder, pkg.at(found).folder);
}

function valueOf(options: readonly (readonly string[])[], name: RegExp): string | undefined {
  return options.map((option) => option.join("=").split(/=(.*)/s)).find(([flag = ""]) => name.test(flag))?.[1];
}
