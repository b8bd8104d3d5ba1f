/** A problem that the user can mend. The message says what happened, and the hint what to do about it. */
export class AssayError extends Error {
  override readonly name: string = "AssayError";
  /** The command's exit code: 3 when it could not run, 1 when it ran and said no. */
  readonly exitCode: 1 | 3 = 3;
  /** What to do next. */
  readonly hint: string;

  constructor(message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.hint = hint;
  }
}

/** A request that was understood and is not allowed, such as accepting one's own claim. */
export class Refusal extends AssayError {
  override readonly name: string = "Refusal";
  override readonly exitCode: 1 | 3 = 1;
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a reader returns, or undefined if its text does not parse. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
