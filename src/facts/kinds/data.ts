import * as v from "../../host/libraries/valibot.ts";
import { canonicalJson, type Json } from "../../host/mod.ts";
import { asJson, isRounded, type Reached, valuesIn } from "../data_file.ts";
import { absence, FIELD, type Field, keySpan, readField, valueSpans } from "../field.ts";
import { defineKind, Inconclusive, type Judgement, type Kinds } from "../kind.ts";
import { shown } from "../shown.ts";
import { strengthOf } from "../strength.ts";
import { number } from "./number.ts";

const KEY_WEIGHT = 0.3;
const MAX_SHOWN = 4096;

const field = defineKind({
  summary: "the value at the JSON Pointer `pointer` in JSON, YAML or TOML is `expected`, or `exists` (true or false)",
  params: { ...FIELD, expected: v.optional(v.unknown()), exists: v.optional(v.boolean()) },
  observable: true,
  asserts: ({ pointer, expected, exists }) => expected !== undefined || (exists !== undefined && pointer !== ""),
  async judge(params, context) {
    if (params.exists === false && params.expected !== undefined) {
      throw new Inconclusive('a field that does not exist cannot have an "expected" value');
    }
    const field = await readField(params, context);
    if (field.missing !== undefined) return absence(field, params.exists === false && !context.observe);
    if (params.expected !== undefined || context.observe) return compareValue(field, params.expected);
    const strength = { weight: field.pointer.match(/\/\d+$/) ? 0 : KEY_WEIGHT };
    const about = [keySpan(field, field.pointer)];
    return { holds: params.exists!, actual: true, detail: `${field.pointer} exists`, strength, about };
  },
});

function compareValue(field: Field, expected: unknown): Judgement {
  const value = asJson(field.value);
  const spelled = canonicalJson(value);
  const holds = expected !== undefined && spelled === canonicalJson(asJson(expected));
  const isInexact = [field.value, expected].some((side) => valuesIn(side, "").some((inner) => isRounded(inner.value)));
  if (isInexact && expected !== undefined && roughly(value) === roughly(asJson(expected))) {
    throw new Inconclusive("integers above 2^53 are exact only as strings in a claim, and only in JSON and TOML");
  }
  if (!holds && field.value instanceof Date && new Date(String(expected)).getTime() === field.value.getTime()) {
    return compareValue(field, value);
  }
  const text = typeof value === "string" ? value : spelled;
  const isGuessable = value === null || typeof value === "boolean" || ["", "0", "1", "[]", "{}"].includes(text);
  const elsewhere = holds ? undefined : findValue(field.document, expected);
  return {
    holds,
    actual: spelled.length > MAX_SHOWN ? shown(value) : value,
    detail: `${field.pointer || "the document"} is ${shown(value)}` +
      (elsewhere ? `; the expected value is at ${elsewhere.pointer}` : ""),
    strength: isGuessable ? { weight: KEY_WEIGHT, discount: "the value is easy to guess" } : strengthOf(text),
    about: valueSpans(field),
    reveals: elsewhere && valueSpans({ ...field, ...elsewhere }),
    quote: isGuessable ? undefined : text,
  };
}

/** A value's spelling, once each long string of digits is rounded as a number would be. */
function roughly(value: Json): string {
  return canonicalJson(value).replace(/"(-?\d{16,})"/g, (_, digits) => String(Number(digits)));
}

function findValue(document: unknown, wanted: unknown): Reached | undefined {
  if (typeof wanted !== "string" && typeof wanted !== "number") return undefined;
  return valuesIn(document, "").find(({ value }) => value === wanted);
}

/** Claims about values in JSON, YAML and TOML. */
export const DATA_KINDS: Kinds = { field, number };
