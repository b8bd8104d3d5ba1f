// Reads claims as people and agents write them. It knows no kind, so that the gate can use it too.

import { sha256 } from "../host/libraries/sha256.ts";
import * as v from "../host/libraries/valibot.ts";
import { AssayError, canonicalJson, encodeText, isRecord, unfenced } from "../host/mod.ts";
import { type Complain, conform, readDocument } from "../host/parsing/mod.ts";
import type { FactClaim } from "./fact.ts";
import { filledString, hexBytes } from "./params.ts";

const EXAMPLE = '{"kind": "bytes_at", "offset": 0, "expected": "4d5a"}';

const id = v.union([filledString, v.pipe(v.number(), v.transform(String))], "expected an id\ngive a short string");

const COMMON = {
  kind: filledString,
  id: v.optional(id),
  path: v.optional(filledString),
  data: v.optional(hexBytes),
  depends_on: v.optional(v.pipe(v.unknown(), v.transform((ids) => Array.isArray(ids) ? ids : [ids]), v.array(id))),
  observe: v.optional(v.boolean()),
  note: v.optional(v.string()),
};

/** The keys that a claim of any kind may have. */
export const COMMON_KEYS: readonly string[] = Object.keys(COMMON);

/** Names a claim by its position, from 1, and the field in it. */
export function complainAboutClaim(index: number): Complain {
  return (path, problem, hint) => {
    const field = path.length > 0 ? `, field "${path.join(".")}"` : "";
    return new AssayError(`claim ${index + 1}${field}: ${problem}`, hint);
  };
}

/** Checks the keys that all kinds share. */
export function readClaim(value: unknown, index: number): FactClaim {
  const complain = complainAboutClaim(index);
  if (!isRecord(value)) throw complain([], "a claim must be a JSON object", `write it like ${EXAMPLE}`);
  if (value.kind === undefined) throw complain(["kind"], "this key is missing", `write the claim like ${EXAMPLE}`);
  const common = conform(v.object(COMMON), value, complain);
  if (common.path !== undefined && common.data !== undefined) {
    throw complain(["data"], 'a claim cannot have both "path" and "data"', "keep one of them");
  }
  return { ...value as FactClaim, ...common };
}

/** The claims in a text: one claim, a list, `{"claims": […]}`, or a claim on each line. Comments are allowed. */
export function parseClaims(given: string, source: string): unknown[] {
  const text = unfenced(given).replace(/^[ \t]*(?:#|\/\/).*$/gm, (line) => line.includes("*/") ? line : "");
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  const isJsonLines = lines.length > 1 && lines.every((line) => /^\s*\{.*\}\s*$/s.test(line));
  const { value } = readDocument(isJsonLines ? `[${text.replace(/\}(?=[ \t]*[\r\n])/g, "},")}]` : text, source);
  if (Array.isArray(value)) return value;
  return isRecord(value) && value.kind === undefined && Array.isArray(value.claims) ? value.claims : [value];
}

/** A claim's id: its own, or else its position. */
export function idOf(claim: FactClaim, index: number): string {
  return claim.id ?? `#${index + 1}`;
}

/** SHA-256 of claims in canonical JSON. */
export function hashOfClaims(claims: unknown): string {
  return sha256(encodeText(canonicalJson(claims))).toHex();
}
