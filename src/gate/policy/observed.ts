// The file that `assay observe` writes. It is JSON, under a name that no formatter takes for its own:
//
//   { "format": 1, "uses": [{ "tests": [PATH…], "files": [PATH…] }…], "stamps": { PATH: HASH… } }
//
// Each of a group's tests uses each of its files. A stamp stands for the cones that a test had when it was observed.

import type { ObservedUses } from "../../graph/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, isRecord, resolvePath, sortedSet } from "../../host/mod.ts";
import { closedObject, conform, readDocument } from "../../host/parsing/mod.ts";

/** The name of the file, at the project's root. */
export const OBSERVED_FILE = "assay.observed";

/** What tests were seen to use beyond their cones. */
export interface Observed {
  readonly uses: readonly ObservedUses[];
  /** For each test that was observed to its end. */
  readonly stamps: Readonly<Record<string, string>>;
}

/** A test, and a file that it uses. */
export interface Use {
  readonly test: string;
  readonly file: string;
}

/** What a project without the file has. */
export const NOTHING_OBSERVED: Observed = { uses: [], stamps: {} };

const isPath = (text: string): boolean => text !== "." && resolvePath(".", text) === text;
const path = v.pipe(v.string(), v.check(isPath, "this is not a path from the project's root"));
const schema = closedObject({
  format: v.literal(1, "this version of Assay does not know that format"),
  uses: v.array(closedObject({ tests: v.array(path), files: v.array(path) })),
  stamps: v.record(path, v.string()),
});

/** Reads the file's text. Damage is reported with its line. */
export function parseObserved(text: string, source: string = OBSERVED_FILE): Observed {
  try {
    const { value, complain } = readDocument(text, source);
    if (!isRecord(value)) throw complain([], "expected an object", "");
    return conform(schema, value, complain);
  } catch (cause) {
    if (!(cause instanceof AssayError)) throw cause;
    throw new AssayError(cause.message, "restore the file from git, or delete it and run `assay observe`", { cause });
  }
}

/** The file's text. It has one path a line, and is the same for the same uses. */
export function observedText({ uses, stamps }: Observed): string {
  const sorted = Object.fromEntries(Object.keys(stamps).sort().map((test) => [test, stamps[test]]));
  return `${JSON.stringify({ format: 1, uses, stamps: sorted }, null, 2)}\n`;
}

/** Puts the files that have the same users into one group. A framework loads hundreds of files for every test. */
export function grouped(filesByTest: ReadonlyMap<string, readonly string[]>): ObservedUses[] {
  const users = new Map<string, string[]>();
  for (const test of [...filesByTest.keys()].sort()) {
    for (const file of filesByTest.get(test)!) users.getOrInsert(file, []).push(test);
  }
  const groups = Map.groupBy([...users.keys()].sort(), (file) => users.get(file)!.join("\0"));
  return [...groups.values()].map((files) => ({ tests: users.get(files[0]!)!, files }));
}

/** Undoes `grouped`. */
export function filesByTest(uses: readonly ObservedUses[]): Map<string, string[]> {
  const lists = new Map<string, (readonly string[])[]>();
  for (const { tests, files } of uses) for (const test of tests) lists.getOrInsert(test, []).push(files);
  return new Map(lists.entries().map(([test, files]) => [test, sortedSet(files.flat())]));
}

/** The uses that the first has and the second lacks. */
export function usesOnlyIn(these: readonly ObservedUses[], others: readonly ObservedUses[]): Use[] {
  const known = filesByTest(others);
  return [...filesByTest(these)].flatMap(([test, files]) =>
    [...new Set(files).difference(new Set(known.get(test)))].map((file) => ({ test, file }))
  );
}
