import { childOf, folderOf, memoize } from "../../host/mod.ts";
import type { FileFinder } from "../test_reports/file_finder.ts";
import { badLineCoverage, type Measurement, numberedLines } from "./measurement.ts";

// file:line.column,line.column statements count
const BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/;
const NO_STATEMENT = /^[\s{}(),]*(\/\/.*)?$/s;

/** Reads what `go test -coverprofile` writes: blocks of statements, in files that are named by import path. */
export function* readGoProfile(text: string, files: FileFinder): Generator<Measurement> {
  if (!text.trimStart().startsWith("mode: ")) throw badLineCoverage("a Go profile", 'it does not start with "mode:"');
  const fileOf = memoize(goFileFinder(files));
  const sourceOf = memoize((file?: string) => file === undefined ? [] : files.text(file).split("\n"));
  for (const [number, line] of numberedLines(text)) {
    if (line.startsWith("mode: ")) continue;
    const [, reported, first, last, statements, count] = BLOCK.exec(line) ?? [];
    if (!reported) throw badLineCoverage("a Go profile", `line ${number} is malformed`);
    const file = fileOf(reported);
    const lines = statements === "0" ? [] : statementLines(sourceOf(file), Number(first), Number(last));
    yield { reported, file, lines: lines.map((measured) => [measured, Number(count) > 0]) };
  }
}

/** A block also spans blank lines, comments and brackets, which no test can be asked to run. */
function statementLines(source: readonly string[], first: number, last: number): number[] {
  return source.slice(first - 1, last).flatMap((line, index) => NO_STATEMENT.test(line) ? [] : first + index);
}

function goFileFinder(files: FileFinder): (reported: string) => string | undefined {
  const modules = files.listing.named("go.mod").flatMap((manifest) => {
    const name = /^\s*module\s+"?([^\s"]+)/m.exec(files.text(manifest))?.[1];
    return name ? { prefix: `${name}/`, folder: folderOf(manifest) } : [];
  });
  return (reported) => {
    const owners = modules.filter(({ prefix }) => reported.startsWith(prefix));
    if (owners.length === 0) return files.file(reported.replace(/^_\//, "/"));
    const paths = owners.map(({ prefix, folder }) => childOf(folder, reported.slice(prefix.length)));
    return files.only([...new Set(paths)].filter((path) => files.listing.has(path)));
  };
}
