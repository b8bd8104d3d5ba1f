import { childOf, folderOf, foldersAbove, nameOf, resolvePath } from "../../../host/mod.ts";
import { valueAt } from "../selection/manifest.ts";
import { settingsAt, settingsIn } from "./config_strings.ts";
import type { Package, Proposal } from "./package.ts";
import { readArguments } from "./scripts.ts";
import { globsIn, literalGlob, narrowedTo, plainGlob, SCRIPT_EXTENSIONS } from "./test_globs.ts";

const RULES = {
  valued:
    `-c --config --env --testEnvironment --rootDir --roots --projects --selectProjects --ignoreProjects --reporters -w
    --maxWorkers --outputFile -t --testNamePattern --testMatch --testRegex --testPathPattern --testPathPatterns --preset
    --testPathIgnorePatterns --setupFiles --setupFilesAfterEnv --coverageReporters --coverageDirectory --changedSince
    --collectCoverageFrom --shard --testRunner --workerIdleMemoryLimit`,
  dropped: `--watch --watchAll -b --bail --ci --json --outputFile -u --updateSnapshot --coverage --collectCoverage -o
    --coverageReporters --coverageDirectory --collectCoverageFrom --onlyChanged --changedSince --lastCommit -f --shard
    --onlyFailures --passWithNoTests --testPathPattern --testPathPatterns --runTestsByPath`,
};
const CONFIGS = ["js", "ts", "mjs", "mts", "cjs", "cts", "json"].map((extension) => `jest.config.${extension}`);
const DEFAULT_TESTS = [`**/__tests__/**/*.${SCRIPT_EXTENSIONS}`, `**/{,*.}{test,spec}.${SCRIPT_EXTENSIONS}`];

/** The check for a project that runs `jest` with these arguments. */
export function jest(pkg: Package, args: readonly string[], program = ["jest"]): Proposal {
  const { flags, places, valuesOf } = readArguments(args, RULES);
  const config = valuesOf("-c", "--config")[0] ?? CONFIGS.find((name) => pkg.has(name));
  const source = config ? pkg.text(config) : JSON.stringify(valueAt(pkg.json("package.json"), "jest") ?? {});
  const settings = settingsIn(source);
  const setting = (name: string): string[] => [...valuesOf(`--${name}`), ...settingsAt(settings, name)];
  const rootDir = resolvePath(folderOf(config ?? "."), setting("rootDir")[0] ?? ".") ?? ".";
  const filters = [...places, ...valuesOf("--testPathPattern", "--testPathPatterns")];
  return {
    tool: "jest",
    predicate: "tests-pass",
    run: [
      ...program,
      ...flags,
      "--ci",
      "--watchAll=false",
      "--bail=0",
      "--coverage=false",
      "--json",
      "--outputFile={report}",
      "--runTestsByPath",
      "{tests}",
    ],
    report: "jest-json",
    // Jest reads its plain arguments as patterns, too.
    places: filters,
    tests: narrowedTo(pkg, filters, globsIn(rootDir, testsOf(pkg.at(rootDir), setting))),
  };
}

function testsOf(root: Package, setting: (name: string) => string[]): string[] {
  const matched = [...setting("testMatch").map(plainGlob), ...matchedByRegex(root, setting("testRegex"))];
  return [
    ...narrowedTo(root, setting("roots").map(plainGlob), matched.length > 0 ? matched : DEFAULT_TESTS),
    ...setting("testPathIgnorePatterns").flatMap(ignoredFolder),
  ];
}

/** Jest ignores paths by regular expression. Those that only name a folder have a glob. */
function ignoredFolder(pattern: string): string[] {
  const [, anchor, folder] = /^(<rootDir>)?\/?([\w./-]+?)\/?$/.exec(pattern) ?? [];
  return folder === undefined || folder === "node_modules" ? [] : [`!${anchor ? "" : "**/"}${folder}/**`];
}

/** A regular expression has no glob. So each kind of file that it matches gets one, by its folder and ending. */
function matchedByRegex(root: Package, patterns: readonly string[]): string[] {
  const expressions = patterns.flatMap(tryRegExp);
  const matches = (path: string): boolean => expressions.some((expression) => expression.test(`/${path}`));
  return root.files().filter(matches).map((path) => {
    const ending = nameOf(path).replace(/^[^.]*/, "");
    const folder = [...foldersAbove(path)].reverse().find((at) => matches(`${at}/x${ending}`));
    if (folder === undefined) return literalGlob(path);
    return childOf(literalGlob(folder), `**/*${literalGlob(ending)}`);
  });
}

function tryRegExp(pattern: string): RegExp[] {
  try {
    return [new RegExp(pattern)];
  } catch {
    return [];
  }
}
