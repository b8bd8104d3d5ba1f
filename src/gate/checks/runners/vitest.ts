import { folderOf, foldersAbove, globMatcher, nameOf } from "../../../host/mod.ts";
import { settingsAt, settingsIn } from "./config_strings.ts";
import type { Package, Proposal } from "./package.ts";
import { readArguments } from "./scripts.ts";
import { globsIn, narrowedTo, plainGlob, SCRIPT_EXTENSIONS, testsNotAt } from "./test_globs.ts";
import { projectEntries } from "./vitest_projects.ts";

const RULES = {
  valued:
    `-c --config -r --root --dir --project --mode --environment --pool --reporter --outputFile -t --testNamePattern
    --exclude --shard --changed --maxWorkers --coverage.provider --coverage.reporter --coverage.include`,
  dropped:
    "--run -w --watch --ui --reporter --outputFile -u --update --bail --coverage --changed --shard --passWithNoTests",
};
const CONFIGS = ["vitest", "vite"].flatMap((tool) =>
  ["ts", "mts", "cts", "js", "mjs", "cjs"].map((extension) => `${tool}.config.${extension}`)
);
const DEFAULT_TESTS = `**/*.{test,spec}.${SCRIPT_EXTENSIONS}`;

/** The check for a project that runs `vitest` with these arguments. */
export function vitest(pkg: Package, args: readonly string[]): Proposal {
  const { flags, places, valuesOf } = readArguments(args, RULES);
  const filters = places.filter((word) => !["run", "watch", "dev"].includes(word));
  const included = testsOf(pkg, valuesOf("-c", "--config")[0], true);
  return {
    tool: "vitest",
    predicate: "tests-pass",
    run: [
      "vitest",
      "run",
      ...flags,
      "--bail=0",
      // A threshold for the whole project would fail every selective run.
      "--coverage.enabled=false",
      "--reporter=default",
      "--reporter=json",
      "--outputFile.json={report}",
      "{tests}",
    ],
    report: "jest-json",
    places: filters,
    tests: [
      ...narrowedTo(pkg, [...filters, ...valuesOf("--dir", "-r", "--root")], included),
      ...testsNotAt(pkg, valuesOf("--exclude")),
    ],
    // Outside CI, Vitest writes the snapshots that are missing.
    env: { CI: "true" },
  };
}

function testsOf(pkg: Package, config = usualConfig(pkg), followProjects = false): string[] {
  const source = config === undefined ? "" : pkg.text(config);
  const entries = followProjects ? projectEntries(source) : [];
  const settings = settingsIn(source);
  const included = settingsAt(settings, "test", "include").map(plainGlob);
  if (entries.length === 0) {
    return [
      ...included.length > 0 ? included : [DEFAULT_TESTS],
      ...testsNotAt(pkg, settingsAt(settings, "test", "exclude")),
    ];
  }
  const takesDefault = (entry: string): boolean =>
    entry.startsWith("{") && settingsAt(settingsIn(`(${entry})`), "test", "include").length === 0;
  const inFiles = projectsIn(pkg, source).flatMap(({ folder, config }) =>
    globsIn(folder, testsOf(pkg.at(folder), config))
  );
  // What one project leaves out, another may take in. Vitest drops a file that it is given and none collects.
  return [...included, ...entries.some(takesDefault) ? [DEFAULT_TESTS] : [], ...inFiles]
    .filter((glob) => !glob.startsWith("!"));
}

/** The projects that a configuration names, each by its own configuration file or by its folder. */
export function projectsIn(pkg: Package, source: string): { folder: string; config: string | undefined }[] {
  const paths = projectEntries(source).filter((entry) => /^["']/.test(entry)).map((entry) => entry.slice(1, -1));
  const isProject = globMatcher(paths.map((path) => plainGlob(path).replace(/\/$/, "")));
  const files = paths.length > 0 ? pkg.files() : [];
  const configs = files.filter((path) => isProject(path) && /(^|\/)vite(st)?\b[^/]*$|\.config\./.test(path));
  const folders = new Set(files.flatMap((path) => [...foldersAbove(path)]));
  return [
    ...configs.map((path) => ({ folder: folderOf(path), config: nameOf(path) })),
    ...folders.values().filter(isProject).map((folder) => ({ folder, config: usualConfig(pkg.at(folder)) })),
  ];
}

function usualConfig(pkg: Package): string | undefined {
  return CONFIGS.find((name) => pkg.has(name));
}
