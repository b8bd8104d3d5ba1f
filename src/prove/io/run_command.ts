import type { Check, CoverageFormat, ReportFormat } from "../../gate/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import {
  CappedBytes,
  type OutputSink,
  type ProcessEnd,
  type ProcessRequest,
  runProcess,
} from "../../host/process/mod.ts";
import type { ReportText } from "../test_reports/mod.ts";
import { notInstalled } from "./not_installed.ts";
import { plainText } from "./output_record.ts";
import { unittestHook } from "./unittest_hook.ts";
import { filesAt, MAX_REPORT_BYTES, readPieces, tooLarge, watchFiles } from "./written_files.ts";

/** One of a check's commands, after it ran. The readers give nothing if it wrote nothing, and may throw. */
export interface CommandRun extends ProcessEnd {
  /** Set if all that it printed says that its runner is missing. */
  readonly neverStarted?: Error;
  /** The last of what it printed on standard output, without colours. */
  readonly ending: string;
  readReports(): ReportText[];
  readLineCoverage(): string[];
}

// Some runners choose their format by the name of the file, and some write other formats beside the one asked for.
const EXTENSIONS: Partial<Record<ReportFormat | CoverageFormat, string>> = {
  "junit": "xml",
  "tap": "tap",
  "lcov": "info",
  "cobertura": "xml",
};

const LONGEST_COMPLAINT = 4096;
const ENDING_BYTES = 1024;

/** Runs one command, with `{report}` and `{coverage}` filled by paths in an empty folder. */
export async function runCommand(
  check: Check,
  request: ProcessRequest,
  folder: string,
  sink: OutputSink,
): Promise<CommandRun> {
  const report = outputFile(join(folder, "report"), check.report);
  const coverage = outputFile(join(folder, "coverage"), check.coverage);
  const fill = (word: string): string =>
    word.replace(/\{report\}|\{coverage\}/g, (name) => name === "{report}" ? report.path : coverage.path);
  const declared = Object.keys(check.env ?? {});
  const env = Object.entries(request.env).map(([name, value]) => [name, declared.includes(name) ? fill(value) : value]);

  const hook = check.report === "unittest" ? await unittestHook(report.path, request.env, folder) : undefined;
  const namesReport = hook ||
    [...request.argv, ...Object.values(check.env ?? {})].some((word) => word.includes("{report}"));
  const reportFiles = namesReport ? report.files : check.reportFiles && watchFiles(request.cwd, check.reportFiles);
  const printsReport = check.report !== undefined && !reportFiles;
  const printed = new CappedBytes(printsReport || check.report === "mocha-json" ? MAX_REPORT_BYTES : 0);
  const opening = new CappedBytes(LONGEST_COMPLAINT);
  let ending = new Uint8Array();

  const end = await runProcess({
    ...request,
    argv: request.argv.map(fill),
    env: { ...Object.fromEntries(env), ...hook },
    // Cargo names each test binary on standard error, and the binary names its tests on standard output.
    joinStreams: printsReport && check.report === "libtest",
  }, (chunk, stream) => {
    opening.add(chunk);
    if (stream === "stdout") {
      printed.add(chunk);
      ending = Uint8Array.of(...ending, ...chunk.subarray(-ENDING_BYTES)).slice(-ENDING_BYTES);
    }
    return sink(chunk, stream);
  });

  const mayBeMissing = !end.timedOut && !opening.overflowed && !reportFiles?.().length;
  return {
    ...end,
    ending: plainText(new TextDecoder().decode(ending)),
    neverStarted: mayBeMissing ? notInstalled(request.argv, end.exitCode, plainText(opening.text())) : undefined,
    readReports() {
      if (!reportFiles) return textsOf(printed);
      const files = reportFiles();
      return files.length === 0 && check.report === "mocha-json"
        ? textsOf(printed).flatMap(mochaReportIn)
        : readPieces(files);
    },
    readLineCoverage: () => readPieces(coverage.files()).map((pieces) => [...pieces].join("")),
  };
}

function outputFile(stem: string, format?: ReportFormat | CoverageFormat): { path: string; files(): string[] } {
  const extension = format?.endsWith("-json") ? "json" : (format && EXTENSIONS[format]) ?? "txt";
  const path = `${stem}.${extension}`;
  return { path, files: () => filesAt(path, new RegExp(`\\.${extension}$`)) };
}

function textsOf(printed: CappedBytes): string[] {
  if (printed.overflowed) throw tooLarge();
  return [printed.text()].filter((text) => text !== "");
}

/** Before 9.1, Mocha ignores where it is told to write, and prints its report after all that the tests printed. */
function mochaReportIn(output: string): string[] {
  const start = output.lastIndexOf('{\n  "stats": {');
  return start < 0 ? [] : [output.slice(start, output.indexOf("\n}", start) + 2)];
}
