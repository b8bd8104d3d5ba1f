// How each type of a .proto file reads the bytes of a payload.

import { encodeText, type Json } from "../../host/mod.ts";
import { jsonInteger } from "../json_integer.ts";
import type { WireType } from "./protobuf.ts";
import { varintIn } from "./reader.ts";

/** One way to read a payload. */
export interface FieldType {
  readonly wireType: WireType;
  /** Undefined if the bytes are no value of this type. */
  decode(payload: Uint8Array): Json | undefined;
  /** A value as a claim wrote it, spelled as `decode` would. Undefined if it is no value of this type. */
  spell(claimed: unknown): Json | undefined;
}

function integer(wireType: WireType, convert: (raw: bigint) => bigint): FieldType {
  return {
    wireType,
    decode: (payload) =>
      jsonInteger(
        convert(wireType === "varint" ? varintIn(payload)!.value : BigInt(`0x${payload.toReversed().toHex()}`)),
      ),
    spell: (claimed) =>
      Number.isSafeInteger(claimed) || (typeof claimed === "string" && /^(-?\d{1,20}|0x[\da-f]{1,16})$/i.test(claimed))
        ? jsonInteger(BigInt(claimed as number | string))
        : undefined,
  };
}

function real(wireType: "i32" | "i64"): FieldType {
  const finite = (value: number): Json => Number.isFinite(value) ? value : String(value);
  return {
    wireType,
    decode(payload) {
      const view = new DataView(payload.buffer, payload.byteOffset, payload.length);
      return finite(wireType === "i32" ? view.getFloat32(0, true) : view.getFloat64(0, true));
    },
    spell(claimed) {
      if (typeof claimed === "number") return finite(wireType === "i32" ? Math.fround(claimed) : claimed);
      return ["NaN", "Infinity", "-Infinity"].find((word) => word === claimed);
    },
  };
}

function opaque(wireType: WireType): FieldType {
  return {
    wireType,
    decode: (payload) => payload.toHex(),
    spell(claimed) {
      const hex = typeof claimed === "string" ? claimed.toLowerCase().replace(/\s|0x/g, "") : "?";
      return /^([\da-f]{2})*$/.test(hex) ? hex : undefined;
    },
  };
}

const string: FieldType = {
  wireType: "len",
  decode(payload) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(payload);
    return encodeText(text).toHex() === payload.toHex() ? text : undefined;
  },
  spell: (claimed) => typeof claimed === "string" ? claimed : undefined,
};

const bool: FieldType = {
  wireType: "varint",
  decode: (payload) => varintIn(payload)!.value !== 0n,
  spell: (claimed) => typeof claimed === "boolean" ? claimed : undefined,
};

const asIs = (raw: bigint): bigint => raw;
const signed = (bits: number) => (raw: bigint): bigint => BigInt.asIntN(bits, raw);
const zigzag = (raw: bigint): bigint => raw >> 1n ^ -(raw & 1n);

/** The wire types by their own names, and the scalar types. */
export const FIELD_TYPES = {
  varint: integer("varint", asIs),
  i32: integer("i32", asIs),
  i64: integer("i64", asIs),
  len: opaque("len"),
  group: opaque("group"),
  int32: integer("varint", signed(32)),
  int64: integer("varint", signed(64)),
  uint32: integer("varint", (raw) => BigInt.asUintN(32, raw)),
  uint64: integer("varint", asIs),
  sint32: integer("varint", (raw) => zigzag(BigInt.asUintN(32, raw))),
  sint64: integer("varint", zigzag),
  enum: integer("varint", signed(32)),
  bool,
  fixed32: integer("i32", asIs),
  fixed64: integer("i64", asIs),
  sfixed32: integer("i32", signed(32)),
  sfixed64: integer("i64", signed(64)),
  float: real("i32"),
  double: real("i64"),
  string,
  bytes: opaque("len"),
  message: opaque("len"),
} as const satisfies Record<string, FieldType>;

/** The name of a type. */
export type FieldTypeName = keyof typeof FIELD_TYPES;
