import { folderOf, globMatcher, nameOf } from "../../../host/mod.ts";
import { settingsAt, settingsIn } from "./config_strings.ts";
import type { Package, Proposal } from "./package.ts";
import { readArguments } from "./scripts.ts";
import { globsIn, narrowedTo, plainGlob, SCRIPT_EXTENSIONS, testsNotAt } from "./test_globs.ts";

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

function testsOf(pkg: Package, config = CONFIGS.find((name) => pkg.has(name)), followProjects = false): string[] {
  const settings = settingsIn(config === undefined ? "" : pkg.text(config));
  const included = settingsAt(settings, "test", "include").map(plainGlob);
  const projects = followProjects ? settingsAt(settings, "test", "projects").map(plainGlob) : [];
  const inlined = settings.filter(({ keys }) => keys.slice(0, -1).includes("projects"));
  if (projects.length === 0 && inlined.length === 0) {
    return [
      ...included.length > 0 ? included : [DEFAULT_TESTS],
      ...testsNotAt(pkg, settingsAt(settings, "test", "exclude")),
    ];
  }
  // A file that one Vitest project excludes may be included by another.
  const own = inlined.length > 0 && included.length === 0 ? [DEFAULT_TESTS] : included;
  return [...own, ...projectTests(pkg, projects)];
}

/** A project is named by its configuration file, or by its folder. */
function projectTests(pkg: Package, projects: readonly string[]): string[] {
  const isProject = globMatcher(projects);
  const files = pkg.files();
  const configs = files.filter((path) => isProject(path) && /\.config\./.test(path));
  const folders = [...new Set(files.map(folderOf))].filter(isProject);
  return [
    ...configs.flatMap((path) => globsIn(folderOf(path), testsOf(pkg.at(folderOf(path)), nameOf(path)))),
    ...folders.flatMap((folder) => globsIn(folder, testsOf(pkg.at(folder)))),
  ];
}
