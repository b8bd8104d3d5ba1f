// What the callers of each language have in common: they print one marked line of JSON for each thing that happens.

import { isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import type { Captured } from "../../host/process/mod.ts";
import type { Calls, Outcome } from "../engine.ts";
import type { FactEngine } from "../fact.ts";
import { Inconclusive } from "../kind.ts";
import { failureOf } from "./launcher.ts";

/** The most memory that code under test may use. */
export const MEGABYTES = 512;

/** Tells a caller's lines from whatever the code under test prints. */
export function newMarker(): string {
  return crypto.randomUUID().slice(0, 8);
}

/** The marked lines of an output. */
export function linesIn({ stdout }: Captured, marker: string): Record<string, unknown>[] {
  const marked = stdout.split("\n").filter((line) => line.startsWith(marker));
  // Only the last line of the output can have been cut off.
  return marked.flatMap((line, index): Record<string, unknown>[] => {
    const value = tryJsonc(line.slice(marker.length));
    return isRecord(value) ? [value] : index < marked.length - 1 ? [{ fault: "gave a value that cannot be read" }] : [];
  });
}

/** Reads `{name, arity}` and then an outcome for each input. A process that ended early faulted on the next one. */
export function callsIn(
  [first, ...rest]: readonly Record<string, unknown>[],
  run: { readonly output: Captured; readonly engine: FactEngine; readonly inputs: number; readonly seconds: number },
): Calls {
  const { output, engine, inputs, seconds } = run;
  const failure = output.truncated ? "printed too much" : failureOf(output, seconds);
  if (typeof first?.arity !== "number") throw new Inconclusive(String(first?.fault ?? failure), engine);
  const outcomes = rest.slice(0, inputs).map((line) =>
    ("value" in line ? line : { fault: String(line.fault ?? "gave no value") }) as Outcome
  );
  return {
    engine,
    name: String(first.name),
    arity: first.arity,
    outcomes: outcomes.length < inputs ? [...outcomes, { fault: failure }] : outcomes,
  };
}
