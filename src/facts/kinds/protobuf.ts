import * as v from "../../host/libraries/valibot.ts";
import { canonicalJson, counted, type Json, listed } from "../../host/mod.ts";
import { oneOf } from "../../host/parsing/mod.ts";
import type { Extent } from "../binaries/image.ts";
import { fieldsOf, MAX_FIELD_NUMBER, payloadIn, type WireField } from "../binaries/protobuf.ts";
import { FIELD_TYPES, type FieldTypeName } from "../binaries/protobuf_types.ts";
import { Reader } from "../binaries/reader.ts";
import { defineKind, Inconclusive, type Judgement, type Kinds, type ParamsOf } from "../kind.ts";
import { integer } from "../params.ts";
import { byteSpan } from "../position.ts";
import { shown } from "../shown.ts";
import { CHEAP, strengthOf } from "../strength.ts";

const GUESSABLE_WEIGHT = 0.3;
const MAX_OCCURRENCES = 100_000;
const MAX_PAYLOADS = 2 ** 22;
const MOST_SHOWN = 20;
const MAX_ACTUAL = 4096;

const fieldPath = v.pipe(
  v.unknown(),
  v.transform((given) => Array.isArray(given) ? given : typeof given === "string" ? given.split(".") : [given]),
  v.array(v.pipe(
    integer,
    v.check((number) => number >= 1 && number <= MAX_FIELD_NUMBER, 'this is no field number\nwrite it like 2 or "3.1"'),
  )),
  v.nonEmpty('this names no field\nwrite it like 2 or "3.1"'),
  v.maxLength(100),
);

const natural = v.pipe(integer, v.minValue(0));

const PARAMS = {
  field: fieldPath,
  type: v.optional(v.pipe(
    v.string(),
    v.transform((name) => name.toLowerCase().replace(/^length[-_ ]delimited$/, "len")),
    oneOf(Object.keys(FIELD_TYPES) as FieldTypeName[]),
  )),
  expected: v.optional(v.unknown()),
  index: v.optional(natural),
  offset: v.optional(natural, 0),
  length: v.optional(natural),
};
type Params = ParamsOf<typeof PARAMS>;

const protobufField = defineKind({
  summary: 'the protobuf message has `field` (2, or "3.1" if nested), of `type`, with the value `expected`',
  params: PARAMS,
  aliases: { number: "field", value: "expected", wire_type: "type" },
  observable: true,
  async judge(params, context) {
    const source = await context.subject();
    const end = params.length === undefined ? source.size : params.offset + params.length;
    if (Math.max(params.offset, end) > source.size) {
      throw new Inconclusive(`the message is out of range: the size is ${source.size}`);
    }
    const reader = new Reader(source);
    const name = `field ${params.field.join(".")}`;
    const { found, others } = await follow(reader, { offset: params.offset, end }, params.field);
    const fields = params.index === undefined ? found : found.slice(params.index, params.index + 1);
    if (fields.length > 0) return await compare(reader, name, fields, context.observe ? { type: params.type } : params);
    const detail = found.length > 0
      ? `${name} occurs only ${counted(found.length, "time")}`
      : `there is no ${name}${others.length > 0 ? `; the numbers there are ${listed(others.map(String), 12)}` : ""}`;
    return { holds: false, actual: null, detail, strength: CHEAP };
  },
});

/** Every occurrence of a field in every occurrence of its parents, and the other numbers at the last level reached. */
async function follow(
  reader: Reader,
  whole: Extent,
  path: readonly number[],
): Promise<{ found: WireField[]; others: number[] }> {
  let found: WireField[] = [{ ...whole, number: 0, wireType: "len" }];
  const others = new Set<number>();
  for (const number of path) {
    const parents = found.filter(({ wireType }) => wireType === "len" || wireType === "group");
    if (found.length > 0) others.clear();
    found = [];
    for (const parent of parents) {
      for await (const field of fieldsOf(reader, parent)) {
        if (field.number !== number) others.add(field.number);
        else if (found.push(field) > MAX_OCCURRENCES) throw new Inconclusive(`field ${number} occurs too often`);
      }
    }
  }
  return { found, others: [...others] };
}

async function compare(reader: Reader, name: string, fields: WireField[], claim: Partial<Params>): Promise<Judgement> {
  const { expected } = claim;
  const isList = Array.isArray(expected);
  const typeName = claim.type ?? await likelyType(reader, fields[0]!, expected);
  const type = FIELD_TYPES[typeName];
  const typed = fields.filter(({ wireType }) => wireType === type.wireType || (isList && wireType === "len"));
  const spansOf = (fields: WireField[]): Judgement["about"] =>
    fields.slice(0, 500).map(({ offset, end }) => byteSpan(reader.source, offset - 1, end - offset + 1));
  if (typed.length === 0) {
    const { wireType } = fields[0]!;
    const hint = wireType === "len" && type.wireType !== "group" ? "; for packed values, expect a list" : "";
    return {
      holds: false,
      actual: { type: wireType },
      detail: `${name} is of type ${wireType}${hint}`,
      strength: CHEAP,
    };
  }
  if (typeName === "message") await Array.fromAsync(fieldsOf(reader, typed[0]!), () => null);
  if (expected === undefined && sizeOf(typed) > MAX_PAYLOADS) {
    return { holds: true, actual: { type: typeName }, detail: `${name} has ${sizeOf(typed)} bytes`, strength: CHEAP };
  }

  const values = await valuesOf(reader, typed, typeName);
  const wanted = expected === undefined ? [] : (isList ? expected : [expected]).map((one) => spelled(one, typeName));
  const at = expected === undefined ? 0 : values.indexOf(wanted[0]!);
  const holds = isList ? canonicalJson(values) === canonicalJson(wanted) : at >= 0;
  const isOne = !isList && (values.length === 1 || (holds && expected !== undefined));
  const actual = isOne ? values[Math.max(0, at)]! : values.slice(0, isList ? undefined : MOST_SHOWN);
  const text = typeof actual === "string" ? actual : canonicalJson(actual);
  const byValue = ["", "0", "1", "true", "false"].includes(text)
    ? { weight: GUESSABLE_WEIGHT, discount: "the value is easy to guess" }
    : strengthOf(text, isList ? 1 : values.length);
  return {
    holds,
    actual: text.length > MAX_ACTUAL ? shown(actual) : actual,
    detail: `${name} is ${shown(actual)} (${typeName}${values.length > 1 ? `, ${values.length} values` : ""})`,
    strength: expected === undefined ? CHEAP : byValue,
    about: spansOf(isOne ? [typed[Math.max(0, at)]!] : typed),
  };
}

/** Without a `type`, the wire and the expected value say how to read a field. */
async function likelyType(reader: Reader, field: WireField, expected: unknown): Promise<FieldTypeName> {
  const sample: unknown = Array.isArray(expected) ? expected[0] : expected;
  const { wireType } = field;
  if (typeof sample === "boolean") return "bool";
  if (wireType === "len") {
    if (typeof sample === "number") return sample < 0 ? "int64" : "varint";
    const text = sizeOf([field]) <= MAX_PAYLOADS && FIELD_TYPES.string.decode(await payloadOf(reader, field));
    return typeof text === "string" && (expected !== undefined || !/[^\P{Cc}\s]/u.test(text)) ? "string" : "len";
  }
  if (wireType === "group") return wireType;
  if (typeof sample === "number" && !Number.isInteger(sample)) return wireType === "i32" ? "float" : "double";
  return Number(sample) < 0 ? ({ varint: "int64", i32: "sfixed32", i64: "sfixed64" } as const)[wireType] : wireType;
}

async function valuesOf(reader: Reader, fields: readonly WireField[], typeName: FieldTypeName): Promise<Json[]> {
  if (sizeOf(fields) > MAX_PAYLOADS) throw new Inconclusive("the values have more than 4 MiB, too much to compare");
  const { wireType, decode } = FIELD_TYPES[typeName];
  const values: Json[] = [];
  for (const field of fields) {
    const payload = await payloadOf(reader, field);
    for (const one of field.wireType === wireType || wireType === "group" ? [payload] : unpack(payload, wireType)) {
      const value = decode(one);
      if (value === undefined) throw new Inconclusive(`the bytes at ${field.offset} are no ${typeName}: try "bytes"`);
      values.push(value);
    }
  }
  return values;
}

function* unpack(payload: Uint8Array, wireType: Parameters<typeof payloadIn>[1]): Generator<Uint8Array> {
  for (let rest = payload; rest.length > 0;) {
    const end = payloadIn(rest, wireType)?.end ?? Infinity;
    if (end > rest.length) throw new Inconclusive(`the field does not hold packed values of type ${wireType}`);
    yield rest.subarray(0, end);
    rest = rest.subarray(end);
  }
}

function spelled(claimed: unknown, typeName: FieldTypeName): Json {
  const value = FIELD_TYPES[typeName].spell(claimed);
  if (value !== undefined) return value;
  throw new Inconclusive(`the field is read as ${typeName}, and ${shown(claimed)} is no such value: check "type"`);
}

function payloadOf(reader: Reader, { offset, end }: Extent): Promise<Uint8Array> {
  return reader.peek(offset, end - offset);
}

function sizeOf(fields: readonly Extent[]): number {
  return fields.reduce((size, { offset, end }) => size + end - offset, 0);
}

/** Claims about Protocol Buffers. */
export const PROTOBUF_KINDS: Kinds = { protobuf_field: protobufField };
