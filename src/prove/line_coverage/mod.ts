import type { CoverageFormat } from "../../gate/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import type { LineCoverage } from "../../ledger/mod.ts";
import { FileFinder, type ReportContext } from "../test_reports/file_finder.ts";
import { readCobertura } from "./cobertura.ts";
import { readGoProfile } from "./go_profile.ts";
import { readLcov } from "./lcov.ts";
import { badLineCoverage, type Measurement } from "./measurement.ts";

const READERS: Readonly<Record<CoverageFormat, (text: string, files: FileFinder) => Iterable<Measurement>>> = {
  "lcov": readLcov,
  "cobertura": readCobertura,
  "go-profile": readGoProfile,
};

/** Which lines of the project's files ran. Throws if the report is empty, cut short or in another format. */
export function readLineCoverage(format: CoverageFormat, text: string, context: ReportContext): LineCoverage {
  if (text.trim() === "") throw badLineCoverage(format, "it is empty");
  const finder = new FileFinder(context);
  const files: LinesByFile = new Map();
  const unmatched = new Set<string>();
  for (const { reported, file, lines } of READERS[format](text, finder)) {
    if (file === undefined) unmatched.add(reported);
    else addLines(files, file, lines);
  }
  return { files, unmatched: sortedSet([...unmatched].map((path) => finder.rootless(path))) };
}

/** The coverage of several runs together: a line ran if it ran in any. */
export function mergeLineCoverage(parts: readonly LineCoverage[]): LineCoverage {
  const files: LinesByFile = new Map();
  for (const part of parts) part.files.forEach((lines, file) => addLines(files, file, lines));
  return { files, unmatched: sortedSet(parts.flatMap(({ unmatched }) => unmatched)) };
}

type LinesByFile = Map<string, Map<number, boolean>>;

function addLines(files: LinesByFile, file: string, lines: Measurement["lines"]): void {
  const known = files.getOrInsertComputed(file, () => new Map());
  for (const [line, ran] of lines) known.set(line, ran || known.get(line) === true);
}
