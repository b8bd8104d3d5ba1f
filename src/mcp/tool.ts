import * as v from "../host/libraries/valibot.ts";
import { closedObject } from "../host/parsing/mod.ts";
import type { RunOptions } from "../prove/io/mod.ts";
import type { Connection } from "./connection.ts";

/** What a tool has to say: as data, and as text for a model. */
export interface Answer {
  readonly json: object;
  readonly text: string;
}

type Input<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, undefined>>;

/** A thin face over the library, as a command is. */
export interface Tool {
  readonly description: string;
  /** `reads` changes nothing in the project, `writes` may add to it, and `runs` may also run the policy's checks. */
  readonly access: "reads" | "writes" | "runs";
  readonly schema: v.GenericSchema;
  call(input: unknown, connection: Connection, run: RunOptions): Promise<Answer>;
}

/** Declares a tool, so that the type of its input follows from its schema. It takes no key that it does not name. */
export function tool<const Entries extends v.ObjectEntries>(
  definition: Pick<Tool, "description" | "access"> & {
    readonly input: Entries;
    call(input: Input<Entries>, connection: Connection, run: RunOptions): Promise<Answer>;
  },
): Tool {
  const { input, ...rest } = definition;
  return { ...rest, schema: closedObject(input) } as Tool;
}

/** Text that is not empty, and what it means. */
export function text(description: string): v.GenericSchema<string> {
  return v.pipe(v.string(), v.minLength(1, "this is empty\nfill it in"), v.description(description));
}

/** A whole number, and what it means. */
export function whole(least: number, description: string): v.GenericSchema<number> {
  const complaint = `expected a whole number of at least ${least}`;
  return v.pipe(v.number(), v.integer(complaint), v.minValue(least, complaint), v.description(description));
}

/** A switch that is off unless it is given. */
export function flag(description: string): v.OptionalSchema<v.GenericSchema<boolean>, undefined> {
  return v.optional(v.pipe(v.boolean(), v.description(description)));
}

/** A JSON object whose keys the library checks. */
export const anyObject: v.GenericSchema<Record<string, unknown>> = v.record(v.string(), v.unknown());
