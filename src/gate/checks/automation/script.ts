/** Lines of shell that a project runs one after another: a job of its CI, a target of its Makefile, a tox environment. */
export interface Script {
  readonly source: "make" | "ci" | "tox" | "nox";
  /** Whether it is what people or CI run as a matter of course. A Makefile's other targets may need a server. */
  readonly isRoutine: boolean;
  readonly steps: readonly Step[];
}

/** Some lines for one shell. */
export interface Step {
  readonly text: string;
  /** From the project's root. */
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
}

/** Stands for a value that is known only when the script runs. */
export const UNKNOWN = "$UNKNOWN";
