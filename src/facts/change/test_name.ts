// How a claim names a test: by its id, or by the end of it, with or without its file.

import type { Graph } from "../../graph/mod.ts";
import { decodeText } from "../../host/mod.ts";
import type { TestResult } from "../../ledger/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** A test's name, taken apart. */
export interface TestName {
  /** Set where the name starts with a file, as `tests/cart.py::test_total` does. */
  readonly file?: string;
  /** Its suites, and last its own title. */
  readonly parts: readonly string[];
}

/** Reads a name. Suites may be set off by `::` or by ` > `, whatever the runner writes. */
export function testName(name: string): TestName {
  const [, file, rest = name] = /^(?:\.\/)?([^\s:]+\.[a-z]+)::(.+)$/s.exec(name.replace(/^[^:]+::/, slashed)) ?? [];
  return { file, parts: partsOf(rest) };
}

/** Whether a name stands for a test. One without parameters stands for all of the test's cases. */
export function names({ file, parts }: TestName, test: Pick<TestResult, "id" | "file">): boolean {
  if (file !== undefined && test.file !== file && !test.id.startsWith(`${file}::`)) return false;
  const own = partsOf(test.id);
  return parts.length <= own.length && own.slice(-parts.length).every((part, index) => {
    const wanted = parts[index]!;
    return part === wanted || (index === parts.length - 1 && withoutCase(part) === wanted);
  });
}

/** The words that a test's source must have. */
export function titleIn({ parts }: TestName): string {
  return withoutCase(parts.at(-1)!);
}

/** The test files that have the test's title in their text. A title that is computed is in none. */
export function filesWriting(name: TestName, graph: Graph): string[] {
  const { snapshot } = graph;
  const candidates = name.file === undefined
    ? [...snapshot.files.keys()].filter((path) => ["test", "inline"].includes(graph.testRole(path) ?? ""))
    : [name.file];
  return candidates.filter((path) => writesTitle(snapshot, path, titleIn(name)));
}

/** Whether a file has a title in its text, and not only as part of a longer word. */
export function writesTitle(snapshot: Snapshot, path: string, title: string): boolean {
  return new RegExp(`(?<!\\w)${RegExp.escape(title)}(?!\\w)`).test(decodeText(snapshot.read(path) ?? new Uint8Array()));
}

/** A test's parameters may hold anything, so they are not split. */
function partsOf(id: string): string[] {
  const parameters = /(?<=\w)\[.*\]$/s.exec(id)?.[0] ?? "";
  const parts = id.slice(0, id.length - parameters.length).split(/::| > /);
  return parts.with(-1, parts.at(-1) + parameters);
}

/** `test_total[2-3]`, `totals(int)[1]` and `TestTotal/empty` are cases of a test whose title is one word. */
function withoutCase(title: string): string {
  return /^[\p{L}\d_]+(?=[[(/])/u.exec(title)?.[0] ?? title;
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}
