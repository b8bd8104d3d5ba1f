// The names by which runners and people mark what belongs to testing.

import { foldersAbove, nameOf } from "../host/mod.ts";
import { anyOf, words } from "./names.ts";

/** Folders that hold tests or their support, whatever is in them. */
export const TEST_FOLDERS: ReadonlySet<string> = words(`
  test tests Test Tests __tests__ __test__ __mocks__ __snapshots__ __fixtures__ testdata test-data test_data testFixtures
`);

/** Folders that do so if there is a test below them, and may be anything otherwise. */
export const LIKELY_TEST_FOLDER: RegExp =
  /^(specs?|([\w-]+-)?e2e|cypress|testing|(unit|integration|functional|e2e|android)[-_]?[Tt]ests?)$/;

/** Folders whose files tests open or run by path, even when they are code. */
export const FIXTURE_FOLDERS: ReadonlySet<string> = words("fixtures fixture __fixtures__ testdata test-data test_data");

/** Names of files that configure a test runner and nothing else. */
export const RUNNER_CONFIGURATION: RegExp = anyOf(
  /^(\.?pytest\.(ini|toml)|conftest\.py|noxfile\.py|\.coveragerc)$/,
  /^(\.mocharc(\.\w+)?|mocha\.opts|\.taprc|\.nycrc(\.\w+)?|\.c8rc(\.\w+)?|jasmine\.(json|[cm]?js))$/,
  /^(jest|vitest|ava|playwright|cypress|karma|wdio)([.-][\w.-]+)?\.(config|conf|workspace|projects|setup)(\.\w+)+$/,
  /^(\.rspec|\.simplecov|nextest\.toml|junit-platform\.properties|testng\.xml|phpunit\.xml(\.dist)?)$/,
);

/** Whether a path lies below a folder of tests, by the names alone. With a graph at hand, ask `testRole`. */
export function isBelowTestFolder(path: string): boolean {
  return foldersAbove(path).map(nameOf).some((name) => TEST_FOLDERS.has(name) || name === "spec");
}

/** Whether a path could be that of a test. It errs towards yes, for a reader of reports that has other evidence too. */
export function mayBeTest(path: string): boolean {
  return /test|spec|\.(t|bats)$/i.test(path);
}
