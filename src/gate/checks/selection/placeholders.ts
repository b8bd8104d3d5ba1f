import type { Check } from "../../policy/check.ts";
import { between, OUTPUT_PLACEHOLDER, TESTS } from "./words.ts";

const REPORT_FLAG = /^(--(test-)?reporter(-destination)?|--format|--json)(=|$)/;

/** Puts back the check's `{report}` and `{coverage}` arguments, if a command is the check's own but for those. */
export function withPlaceholders({ run }: Check, command: readonly string[]): string[] {
  const absent = run.flatMap((word, at) => OUTPUT_PLACEHOLDER.test(word) && !command.includes(word) ? [at] : []);
  const slot = run.findIndex((word) => word.includes(TESTS));
  const cut = slot < 0 ? run.length : slot;
  // The flags that choose the report's format may have been typed, or left out with its path.
  for (const startOf of [startOfOption, startOfReporter]) {
    const wasTyped = (at: number): boolean => !absent.some((last) => startOf(run, last) <= at && at <= last);
    const before = run.filter((_, at) => at < cut && wasTyped(at));
    const after = run.filter((_, at) => at > cut && wasTyped(at));
    const tests = between(before, after, command);
    if (tests && (slot >= 0 || tests.length === 0)) return run.toSpliced(cut, 1, ...tests);
  }
  return [...command];
}

/** A command without the options that write `{report}` and `{coverage}`. Undefined if one of those is no option's. */
export function withoutOutputs(command: readonly string[]): string[] | undefined {
  const outputs = command.flatMap((word, at) => OUTPUT_PLACEHOLDER.test(word) ? [at] : []);
  if (outputs.some((at) => !command[startOfOption(command, at)]!.startsWith("-"))) return undefined;
  return command.filter((_, at) => !outputs.some((last) => startOfReporter(command, last) <= at && at <= last));
}

/** Where an argument starts: at the flag before it, if it is that flag's value. */
function startOfOption(run: readonly string[], at: number): number {
  const isValue = !run[at]?.startsWith("-") && /^--?\w[^=]*$/.test(run[at - 1] ?? "");
  return isValue ? at - 1 : at;
}

/** Where an argument starts, with the options before it that set up reporters. */
function startOfReporter(run: readonly string[], at: number): number {
  const start = startOfOption(run, at);
  const previous = startOfOption(run, start - 1);
  return REPORT_FLAG.test(run[previous] ?? "") ? startOfReporter(run, previous) : start;
}
