// Reads a receipt, which is untrusted input.

import * as v from "../host/libraries/valibot.ts";
import { isRecord } from "../host/mod.ts";
import { type Complain, complainAbout, conform, oneOf } from "../host/parsing/mod.ts";
import { hashOfClaims, readClaim } from "./claims.ts";
import { FACT_VERDICTS, type FactReceipt } from "./fact.ts";
import { premisesOf } from "./premises.ts";

const ALTERED = "the receipt was damaged or altered: get it again, or run `assay check` anew";

const verdict = oneOf(FACT_VERDICTS);
const engine = v.object({ name: v.string(), version: v.string() });

const RECEIPT = v.looseObject({
  format: v.literal(1, "this is no receipt that this version of Assay can read\nupgrade Assay, or check the file"),
  file: v.optional(v.string()),
  inputs: v.array(v.variant("type", [
    v.object({ type: v.literal("file"), path: v.string(), sha256: v.string(), blake3: v.string(), size: v.number() }),
    v.object({
      type: v.picklist(["cone", "commit", "ancestry", "change", "missing"]),
      path: v.string(),
      hash: v.string(),
    }),
  ])),
  claims: v.pipe(v.array(v.unknown()), v.nonEmpty()),
  claimsHash: v.string(),
  results: v.array(v.looseObject({
    id: v.string(),
    verdict,
    was: v.optional(verdict),
    actual: v.unknown(),
    detail: v.string(),
    engine,
    inputs: v.array(v.number()),
    revealed: v.array(v.strictTuple([v.string(), v.number(), v.number()])),
  })),
  engines: v.array(engine),
  time: v.string(),
});

/** Checks that a value is a receipt, and agrees with itself. */
export function readReceipt(value: unknown, source: string): FactReceipt {
  const complain: Complain = (path, problem, hint) =>
    complainAbout(source)(path, problem, path[0] === "format" ? hint : ALTERED);
  if (!isRecord(value) || value.claimsHash === undefined) {
    throw complainAbout(source)([], "this is not a receipt", "save one with `assay check … --json > FILE`");
  }
  const receipt = conform(RECEIPT, value, complain) as unknown as FactReceipt;
  if (hashOfClaims(receipt.claims) !== receipt.claimsHash) {
    throw complain(["claims"], "they do not match their hash", "");
  }
  const isWhole = receipt.results.length === receipt.claims.length &&
    receipt.results.every(({ inputs }) => inputs.every((position) => receipt.inputs[position]));
  if (!isWhole) throw complain(["results"], "they do not match the claims and inputs", "");
  const isListed = receipt.inputs.some((input) => input.type === "file" && input.sha256 === receipt.sha256);
  if (receipt.sha256 !== undefined && !isListed) throw complain(["sha256"], "it is that of no input", "");

  const claims = receipt.claims.map(readClaim);
  premisesOf(claims);
  return { ...receipt, claims };
}
