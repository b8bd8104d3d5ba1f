import * as v from "../host/libraries/valibot.ts";
import { isRecord, type Json } from "../host/mod.ts";
import { type Entry, FORMATS, RESPONSES, VERDICTS } from "./entry.ts";
import { type Holding, PLAIN_GAPS } from "./holding.ts";
import { isPredicate, type Predicate, SCOPES } from "./predicate.ts";
import { ROLES } from "./roster.ts";

const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const strings = v.array(v.string());
const reason = v.optional(v.string());

/** Unlike the library's record, this also checks keys such as "prototype", which are ordinary names for a folder. */
function table<Value>(value: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> {
  return v.custom((input) => isRecord(input) && Object.values(input).every((each) => v.is(value, each)));
}

const seal = {
  v: v.picklist(FORMATS),
  id: hash,
  at: v.string(),
  by: v.strictObject({ name: v.string(), key: v.string(), roles: v.array(v.picklist(ROLES)) }),
  signature: v.string(),
};

const run = v.strictObject({
  check: v.optional(v.string()),
  commands: v.union([v.array(strings), v.strictObject({ list: hash })]),
  setup: v.string(),
  platform: v.string(),
  shard: v.optional(v.string()),
  exitCode: v.pipe(v.number(), v.integer()),
  durationMs: v.number(),
  output: v.strictObject({ hash, size: count, tail: v.string() }),
  tools: table(v.string()),
  tests: v.optional(v.strictObject({ passed: count, flaky: count, skipped: count, failed: count, list: hash })),
  slowest: v.optional(table(count)),
  lines: v.optional(v.strictObject({
    files: table(v.strictObject({ ran: count, missed: v.array(count) })),
    unmatched: strings,
  })),
  fault: v.optional(v.string()),
  failing: v.optional(v.strictObject({ tests: strings, files: table(hash), modules: v.optional(table(hash)) })),
  diagnostics: v.optional(hash),
  inherited: v.optional(v.literal(true)),
});

const lines = { from: count, to: count };
const mutation = v.strictObject({ path: v.string(), line: count, was: v.string(), becomes: v.string() });

const gap = v.variant("kind", [
  v.strictObject({ ...lines, kind: v.literal("undone"), passed: count }),
  v.strictObject({ ...lines, kind: v.literal("survivor"), mutation, ranBy: strings }),
  v.strictObject({ ...lines, kind: v.literal("weaker"), mutation, test: v.string() }),
  v.strictObject({ ...lines, kind: v.picklist(PLAIN_GAPS) }),
]);

const holdingSchema: v.GenericSchema<Holding> = v.strictObject({
  answers: v.array(v.strictObject({
    question: hash,
    path: v.string(),
    cones: table(hash),
    suite: v.optional(hash),
    gaps: v.array(gap),
    heldBy: strings,
    mutants: count,
    newTests: v.optional(
      v.array(v.strictObject({ id: v.string(), withoutChange: v.picklist(["fails", "passes", "not-run"]) })),
    ),
  })),
  outlines: table(strings),
});

const placed = { ...seal, claim: hash, follows: v.pipe(v.array(hash), v.nonEmpty()), reason };

/** The shape of an entry. */
export const entrySchema: v.GenericSchema<Entry> = v.variant("type", [
  v.strictObject({
    ...seal,
    type: v.literal("claim"),
    predicate: v.custom<Predicate>(isPredicate),
    scope: v.picklist(SCOPES),
    subjects: table(hash),
    tree: v.optional(v.picklist(["base", "base-tests"])),
    change: v.optional(v.strictObject({
      base: v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/)),
      files: table(v.string()),
    })),
    run: v.optional(run),
    reason,
    contract: v.optional(hash),
    holding: v.optional(holdingSchema),
    overrides: v.optional(v.array(hash)),
  }),
  v.strictObject({
    ...placed,
    type: v.literal("verdict"),
    move: v.picklist(VERDICTS),
    overrides: v.optional(v.array(hash)),
  }),
  v.strictObject({ ...placed, type: v.literal("response"), move: v.picklist(RESPONSES) }),
  v.strictObject({ ...seal, type: v.literal("replay"), claim: hash, agrees: v.boolean(), reason }),
  v.strictObject({ ...seal, type: v.literal("record"), kind: v.string(), data: v.custom<Json>(() => true) }),
]);
