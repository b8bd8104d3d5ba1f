// The `engines` key of assay.json: programs of a team's own that judge kinds of claims.

import * as v from "../../host/libraries/valibot.ts";
import { closedObject } from "../../host/parsing/mod.ts";

/** A program that takes a claim as JSON and answers with a verdict as JSON. */
export interface DeclaredEngine {
  /** The program and its arguments, run in the folder of assay.json. No shell is involved. */
  readonly run: readonly string[];
  /** The kinds of claims that it judges. */
  readonly kinds: readonly string[];
  /** Seconds for one claim. */
  readonly timeout?: number;
}

/** A team's engines, by name. */
export type Engines = Readonly<Record<string, DeclaredEngine>>;

const name = v.pipe(v.string(), v.regex(/^\w[\w.:-]*$/, "this is not a usable name\nuse letters, digits and . _ - :"));

const engineSchema = closedObject({
  run: v.pipe(
    v.array(v.string(), 'expected a list of arguments\nno shell is involved: write it like ["python3", "engine.py"]'),
    v.check(([program]) => Boolean(program), "this names no program\nput the program first, then its arguments"),
  ),
  kinds: v.pipe(v.array(name), v.nonEmpty("this engine judges nothing\nname at least one kind of claim")),
  timeout: v.optional(v.pipe(v.number(), v.gtValue(0))),
});

/** The schema of the `engines` key. */
export const enginesSchema: v.GenericSchema<unknown, Engines> = v.pipe(
  v.unknown(),
  v.check((input) => !Array.isArray(input), 'expected an object, found a list\nwrite it like {"name": {"run": …}}'),
  v.record(name, engineSchema),
  v.check(
    (engines) => repeatedKind(engines) === undefined,
    ({ input }) => `the kind "${repeatedKind(input)}" is declared twice\ngive it to one engine`,
  ),
);

function repeatedKind(engines: Engines): string | undefined {
  const kinds = Object.values(engines).flatMap((engine) => engine.kinds);
  return kinds.find((kind, index) => kinds.indexOf(kind) !== index);
}
