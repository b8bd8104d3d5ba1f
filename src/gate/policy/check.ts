import type { Predicate } from "../../ledger/mod.ts";

/** The formats of test report that Assay reads. */
export const REPORT_FORMATS = [
  "junit",
  "tap",
  "go-json",
  "jest-json",
  "mocha-json",
  "node-json",
  "rspec-json",
  "libtest",
  "nextest-json",
  "unittest",
] as const;
/** A format of test report. */
export type ReportFormat = typeof REPORT_FORMATS[number];

/** The formats of line coverage that Assay reads. */
export const COVERAGE_FORMATS = ["lcov", "cobertura", "go-profile"] as const;
/** A format of line coverage. */
export type CoverageFormat = typeof COVERAGE_FORMATS[number];

/** The systems that a check can be tied to. */
export const PLATFORMS = ["linux", "darwin", "windows"] as const;

/** A command whose success is evidence for a predicate, as `assay.json` declares it. */
export interface Check {
  readonly predicate: Predicate;
  /** An argument list; no shell is involved. `{tests}`, `{report}` and `{coverage}` are filled in. */
  readonly run: readonly string[];
  /** Argument lists that run first, in order and in `cwd`, such as a build. By default, what `npm test` would run first. */
  readonly prepare?: readonly (readonly string[])[];
  /**
   * The format of what is written to `{report}`, or to standard output if the command names no `{report}`. A test
   * check without one runs whole, and is judged by its exit code.
   */
  readonly report?: ReportFormat;
  /** For a runner that chooses where its reports go: globs from `cwd`. Only files written by the run are read. */
  readonly reportFiles?: readonly string[];
  /** The format of what is written to `{coverage}`. */
  readonly coverage?: CoverageFormat;
  /** Globs of the test files, from the project's root. By default, what is named like a test below `cwd`. */
  readonly tests?: readonly string[];
  /** Whether all of its tests run on every change that it covers, and not only those that the change affects. */
  readonly whole?: boolean;
  /** Globs of the files that the check speaks for. By default, all. */
  readonly covers?: readonly string[];
  /** The folder to run in, from the project's root. */
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** In seconds. */
  readonly timeout?: number;
  /** The only system on which the check can run. */
  readonly platform?: typeof PLATFORMS[number];
}
