// What a `tests-hold` claim records. docs/formats.md specifies it.

/** A new test, and how it ends on the base's code. */
export interface NewTest {
  readonly id: string;
  /** `not-run` is for one that is skipped, expected to fail, or never collected. */
  readonly withoutChange: "fails" | "passes" | "not-run";
}

/** One line of code, broken on purpose. An empty `becomes` drops the statement. */
export interface Mutation {
  readonly path: string;
  readonly line: number;
  readonly was: string;
  readonly becomes: string;
}

/** Why some lines are not held, or why an edited test may be weaker. */
export type GapCause =
  /** The lines were undone, and this many tests still passed. */
  | { readonly kind: "undone"; readonly passed: number }
  /** No test failed on a mutant. `ranBy` names the first few test files that were run on it. */
  | { readonly kind: "survivor"; readonly mutation: Mutation; readonly ranBy: readonly string[] }
  /** The base's form of a test caught a mutant that no test catches now. */
  | { readonly kind: "weaker"; readonly mutation: Mutation; readonly test: string }
  | { readonly kind: typeof PLAIN_GAPS[number] };

/** The causes that need no more than their name. */
export const PLAIN_GAPS = [
  "not-run", // no test runs the lines
  "no-passing-test", // none of the tests that reach them passes in the scratch copy
  "no-report", // the only checks that could hold them list no tests
  "unbuildable", // neither the undoing nor any mutant builds
  "unsteady", // the test that caught a mutant later failed without one
  "assertion-lost", // an edited test asserts less, and no longer names a value that it did
  "incomparable", // an edited test caught none of the mutants that were tried
  "out-of-time",
] as const;

/** Lines that a person must look at, unless a test comes to hold them. */
export type Gap = GapCause & { readonly from: number; readonly to: number };

/** The answer to one question of holding. */
export interface Answer {
  /** The hash that names the question. */
  readonly question: string;
  readonly path: string;
  /** The cones of the file, and of the test files that held it. */
  readonly cones: Readonly<Record<string, string>>;
  /** Set with gaps, which any test might close: a hash of the cones of all that were tried. */
  readonly suite?: string;
  readonly gaps: readonly Gap[];
  /** The ids of the first few tests that failed when it was undone or broken. */
  readonly heldBy: readonly string[];
  /** How many mutants were run. */
  readonly mutants: number;
  readonly newTests?: readonly NewTest[];
}

/** What one run of holding found. */
export interface Holding {
  readonly answers: readonly Answer[];
  /** For each test file that held something: hashes of its parts, which tell later whether it has only gained tests. */
  readonly outlines: Readonly<Record<string, readonly string[]>>;
}
