import type { FileFinder } from "../test_reports/file_finder.ts";
import { badLineCoverage, type Measurement, numberedLines } from "./measurement.ts";

// Counters overflow and race, so real tools also write negative and floating-point ones.
const LINE_COUNT = /^DA:(\d+),(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?:,|$)/i;

/** Reads an lcov tracefile, as geninfo(1) describes it. Functions and branches are passed over. */
export function* readLcov(text: string, files: FileFinder): Generator<Measurement> {
  let record: { reported: string; lines: [number, boolean][] } | undefined;
  for (const [number, line] of numberedLines(text)) {
    if (line.startsWith("SF:") && !record) {
      record = { reported: line.slice("SF:".length), lines: [] };
    } else if (line === "end_of_record" && record) {
      yield { ...record, file: files.file(record.reported) };
      record = undefined;
    } else if (/^(DA|SF):/.test(line) || !/^([A-Z]+:|#)/.test(line)) {
      const [, measured, count] = LINE_COUNT.exec(line) ?? [];
      if (!record || !measured) throw badLineCoverage("lcov", `line ${number} is malformed or out of place`);
      record.lines.push([Number(measured), Number(count) > 0]);
    }
  }
  if (record) throw badLineCoverage("lcov", "it is cut short");
}
