// What the kinds that follow a JSON Pointer share.

import * as v from "../host/libraries/valibot.ts";
import { suggestion } from "../host/mod.ts";
import { follow, FORMATS, keysOf, type Reached, readData, valuesIn } from "./data_file.ts";
import type { Span } from "./fact.ts";
import type { Context, Judgement, ParamsOf } from "./kind.ts";
import { integer, spelling } from "./params.ts";
import { shown } from "./shown.ts";
import { type Source, topicOf } from "./source.ts";
import { CHEAP } from "./strength.ts";

/** The parameters by which a claim names a field. */
export const FIELD = {
  pointer: v.pipe(
    v.string(),
    v.regex(/^(\/([^~]|~[01])*)?$/, 'this is not a JSON Pointer\nwrite it like "/dependencies/react" or "/items/0"'),
  ),
  format: v.optional(spelling(FORMATS)),
  document: v.optional(integer),
};

/** As much of a field as there is. */
export interface Field extends Reached {
  readonly source: Source;
  readonly document: unknown;
  /** The document's position in its file. */
  readonly position: number;
}

/** Reads the field that a claim names. */
export async function readField(params: ParamsOf<typeof FIELD>, context: Context): Promise<Field> {
  const source = await context.subject();
  const document = await readData(source, params.format, params.document);
  return { source, document, position: params.document ?? 0, ...follow(document, params.pointer) };
}

/** Knowing that a field is there is the first part of knowing its value. */
export function keySpan({ source, position }: Field, pointer: string): Span {
  return [topicOf(source, `field ${position}${pointer}`), 0, 1];
}

/** The knowledge of a value and of those inside it. */
export function valueSpans(field: Field): Span[] {
  return [...valuesIn(field.value, field.pointer).take(500)].map(({ pointer }) => [keySpan(field, pointer)[0], 0, 4]);
}

/** The judgement for a pointer that leads nowhere. */
export function absence(field: Field, holds: boolean): Judgement {
  const keys = keysOf(field.value);
  const place = field.pointer || "the document";
  const hint = Array.isArray(field.value) ? `its length is ${keys.length}` : suggestion(field.missing!, keys);
  const help = !holds && keys.length > 0 ? `: ${hint}` : "";
  const reveals = keys.filter((key) => help.includes(key)).map((key) => keySpan(field, `${field.pointer}/${key}`));
  return { holds, actual: null, detail: `${place} has no ${shown(field.missing)}${help}`, strength: CHEAP, reveals };
}
