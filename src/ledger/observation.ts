/** How a test ended, from best to worst. A `flaky` test failed, and then passed when its runner tried it again. */
export const OUTCOMES = ["passed", "flaky", "skipped", "failed"] as const;
/** How a test ended. */
export type Outcome = typeof OUTCOMES[number];

/** One test in one run. */
export interface TestResult {
  /** Unique in a run, and the same in every run: whatever the checkout's folder, the selection or the order. */
  readonly id: string;
  /** The file that declares it, from the project's root, where that can be told. */
  readonly file?: string;
  readonly outcome: Outcome;
  /** The test's duration, if the report gives one. It only helps to split work evenly. */
  readonly durationMs?: number;
}

/** What a failed test said, or one finding of a linter or a compiler. */
export interface Diagnostic {
  /** The test's id. A finding has none. */
  readonly test?: string;
  /** From the project's root, where the output names one of its files. */
  readonly path?: string;
  readonly line?: number;
  /** Short, and with secrets masked. */
  readonly message: string;
  /** Set for a finding that is no error. */
  readonly warning?: true;
}

/** For each file that a coverage report measured: whether each of its executable lines ran. */
export interface LineCoverage {
  readonly files: ReadonlyMap<string, ReadonlyMap<number, boolean>>;
  /** Paths in the report that match no one file of the project. */
  readonly unmatched: readonly string[];
}

/** What Assay saw of a check's commands. */
export interface Observation {
  /** The first that was not 0, if there were several commands. */
  readonly exitCode: number;
  readonly durationMs: number;
  /** BLAKE3 and size of all that was printed, and its last lines with secrets masked. */
  readonly output: { readonly hash: string; readonly size: number; readonly tail: string };
  /** Versions by name: the system and, where known, the program. */
  readonly tools: Readonly<Record<string, string>>;
  /** Absent if the check has no report, or it could not be read. */
  readonly tests?: readonly TestResult[];
  /** Only for what failed. */
  readonly diagnostics?: readonly Diagnostic[];
  /** Absent if the check measures none, or it could not be read. */
  readonly coverage?: LineCoverage;
  /** Why the run is a failure whatever its exit code: it timed out, or its report is missing or unreadable. */
  readonly fault?: string;
}
