// What a check's runner collects when the project's own command starts it, read from the files as they are now.

import { globMatcher, type PathMatcher, relativePath, resolvePath } from "../../../host/mod.ts";
import type { Check } from "../../policy/check.ts";
import type { Listing } from "../selection/listing.ts";
import { programOf, sameWords, TESTS } from "../selection/words.ts";
import { deno, denoTest } from "./deno.ts";
import { go, goTest, isInOptionalPackage, isInUntestedPackage } from "./go.ts";
import { gradle, GRADLE_TESTS } from "./gradle.ts";
import { jest } from "./jest.ts";
import { maven, SUREFIRE_TESTS } from "./maven.ts";
import { mocha } from "./mocha.ts";
import { nodeTest } from "./node_test_runner.ts";
import { npm } from "./npm.ts";
import { type Ecosystem, Package, type Proposal } from "./package.ts";
import { pytest, python } from "./python.ts";
import { rspec, rspecTest } from "./rspec.ts";
import { shellWords } from "./scripts.ts";
import { globsIn } from "./test_globs.ts";
import { discovered, isUndiscovered, unreadByDjango, unreadByUnittest } from "./unittest.ts";
import * as settings from "./unread_settings.ts";
import { vitest } from "./vitest.ts";

/** The project's own way to start a check's runner. Paths are from the project's root. */
export interface OwnCommand {
  /** What it has in place of `{tests}`. */
  readonly places: readonly string[];
  /** The test files that it collects, as far as the runner's settings are understood. */
  readonly collects: PathMatcher;
  /** The files that need not be named beside it: it runs them, or its settings say that they are not to run. */
  readonly answersFor: PathMatcher;
  /** A runner's setting that Assay does not understand. If there is one, no list of files can replace the command. */
  readonly unread: string | undefined;
  /** Whether the check's `run` is what `init` makes of the project's command. */
  readonly isDetected: boolean;
  /** The files that the runner may pass over when left to itself, and would run or fail on if they were named. */
  readonly mayPassOver: PathMatcher;
  /** The files that hold no test, and that it fails on if they do not build. */
  readonly builds: PathMatcher;
}

interface Runner {
  /** The names of its program. */
  readonly programs: readonly string[];
  /** An argument without which the program does something else. */
  readonly verb?: string;
  readonly ecosystem: Ecosystem;
  /** What it collects with these arguments. */
  read(pkg: Package, args: readonly string[]): Pick<Proposal, "tests" | "places">;
  /** Its check with nothing taken from the project's CI and tasks. That too stands for the project's own command. */
  plain?(pkg: Package): Proposal;
  readonly unread?: settings.UnreadSetting;
  /** Whether it drops a file that it is given and would not have collected. */
  readonly filters?: boolean;
  mayPassOver?(pkg: Package, path: string, places: readonly string[]): boolean;
  builds?(pkg: Package, path: string): boolean;
}

/** pytest's default `norecursedirs`. */
const UNVISITED = /(^|\/)([^/]*\.egg|\.[^/]+|_darcs|build|CVS|dist|node_modules|venv|\{arch\})\//;

const UNITTEST = { ecosystem: python, read: discovered, mayPassOver: isUndiscovered };

/** Cargo, nextest and CTest are not here: their detected checks have no `{tests}`. */
const RUNNERS: readonly Runner[] = [
  {
    programs: ["pytest"],
    ecosystem: python,
    read: (pkg) => pytest(pkg),
    plain: pytest,
    unread: settings.unreadByPytest,
    mayPassOver: (pkg, path) =>
      path.endsWith(".py") && UNVISITED.test(relativePath(pkg.folder, path).replace(/^(\.\.\/)+/, "")),
  },
  { programs: ["jest", "react-scripts"], ecosystem: npm, read: jest, unread: settings.unreadByJest, filters: true },
  { programs: ["vitest"], ecosystem: npm, read: vitest, unread: settings.unreadByVitest, filters: true },
  { programs: ["mocha", "_mocha"], ecosystem: npm, read: mocha, unread: settings.unreadByMocha },
  { programs: ["node", "tsx"], verb: "--test", ecosystem: npm, read: (pkg, args) => nodeTest(pkg, args, "node") },
  { programs: ["deno"], verb: "test", ecosystem: deno, read: denoTest, unread: settings.unreadByDeno },
  {
    programs: ["go"],
    verb: "test",
    ecosystem: go,
    read: (pkg) => goTest(pkg),
    plain: goTest,
    mayPassOver: isInOptionalPackage,
    builds: isInUntestedPackage,
  },
  {
    programs: ["mvn", "mvnw", "mvnd"],
    ecosystem: maven,
    read: () => ({ tests: [`**/${SUREFIRE_TESTS}`] }),
    unread: settings.unreadByMaven,
  },
  {
    programs: ["gradle", "gradlew"],
    ecosystem: gradle,
    read: () => ({ tests: [`**/${GRADLE_TESTS}`] }),
    unread: settings.unreadByGradle,
  },
  { programs: ["rspec"], ecosystem: rspec, read: rspecTest, unread: settings.unreadByRspec },
  { programs: ["unittest"], ...UNITTEST, unread: unreadByUnittest },
  { programs: ["manage", "django", "django-admin"], verb: "test", ...UNITTEST, unread: unreadByDjango },
];

const known = new WeakMap<Listing, WeakMap<Check, OwnCommand | undefined>>();

/** Undefined if the check has no `{tests}`, or starts no runner that Assay knows. */
export function ownCommandOf(check: Check, listing: Listing): OwnCommand | undefined {
  return known.getOrInsert(listing, new WeakMap()).getOrInsertComputed(check, () => read(check, listing));
}

function read(check: Check, listing: Listing): OwnCommand | undefined {
  const runner = RUNNERS.find((runner) => argumentsOf(runner, check.run));
  if (!runner || !check.run.some((word) => word.includes(TESTS))) return undefined;
  const given = argumentsOf(runner, check.run) ?? [];
  const args = [...given.filter((word) => word !== TESTS), ...shellWords(check.env?.PYTEST_ADDOPTS ?? "")];
  // A verdict must not depend on what is installed on the machine that gives it.
  const pkg = new Package(
    resolvePath(".", check.cwd ?? ".") ?? ".",
    listing,
    { exists: () => false, os: "" },
    new Set(),
  );
  const detected = [...runner.ecosystem.detect(pkg), ...runner.plain ? [runner.plain(pkg)] : []].find(({ run }) =>
    sameWords(lasting(argumentsOf(runner, run) ?? []), lasting(given))
  );
  const { tests = [], places = [] } = detected ?? runner.read(pkg, args);
  // A check that was written by hand is given no further paths: its author has named those that it needs.
  const added = detected || runner.ecosystem === go ? places : [];
  // Before Node 21 it is the script's shell that expands a glob, so there the files must be named.
  if (runner.verb === "--test" && added.some((place) => /[*?[{]/.test(place))) return undefined;
  const globs = globsIn(pkg.at(detected?.part ?? ".").folder, tests);
  const collects = globMatcher(globs);
  // A check that was written by hand may be there for the very tests that the settings leave out.
  const isExcluded = globMatcher(
    detected ? globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)) : [],
  );
  const testFiles = (): string[] => listing.paths.filter(collects).map((path) => relativePath(pkg.folder, path));
  const filter = added.find((place) => runner.ecosystem === npm && !/[*?[{]/.test(place) && !pkg.has(place));
  return {
    places: added,
    collects,
    answersFor: (path) => runner.filters || collects(path) || isExcluded(path),
    unread: runner.unread?.(pkg, args, testFiles) ?? (filter && `the filter \`${filter}\``),
    isDetected: detected !== undefined,
    mayPassOver: (path) => isExcluded(path) || (runner.mayPassOver?.(pkg, path, added) ?? false),
    builds: (path) => runner.builds?.(pkg, path) ?? false,
  };
}

/** The arguments, less those that holding adds, and those that rest on settings which may have changed since `init`. */
function lasting(args: readonly string[]): string[] {
  return args.filter((word) =>
    !/^(--(no-cov|cov[=-].*|maxfail=[01]|failfast|no-bail|frozen|no-lock)$|-tags=)/.test(word)
  );
}

/** What follows a runner's program in a command. Undefined if the command does not start that runner. */
function argumentsOf({ programs, verb }: Runner, run: readonly string[]): string[] | undefined {
  const at = run.findIndex((word) => programs.includes(programOf(word)));
  const args = run.slice(at + 1);
  if (at < 0 || (verb !== undefined && !args.includes(verb))) return undefined;
  return args[0] === "test" ? args.slice(1) : args;
}
