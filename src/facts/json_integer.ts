import type { Json } from "../host/mod.ts";

/** An integer in JSON: a number if that is exact, else its digits. */
export function jsonInteger(value: bigint): Json {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
