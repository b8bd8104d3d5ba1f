import { namedRules, selection, wordsSchema } from "../../gate/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { closedObject, conform, oneOf, readDocument } from "../../host/parsing/mod.ts";
import { type AdmissionPolicy, ADMISSIONS } from "./admission.ts";

const ruleSchema = v.pipe(
  closedObject({
    name: wordsSchema,
    decision: oneOf(ADMISSIONS),
    paths: v.optional(selection(wordsSchema)),
    grants: v.optional(selection(wordsSchema)),
    kinds: v.optional(selection(wordsSchema)),
    olderThanDays: v.optional(v.pipe(v.number(), v.minValue(0))),
    removed: v.optional(v.boolean()),
    superseded: v.optional(v.boolean()),
  }),
  v.check(
    (rule) => Object.keys(rule).some((key) => key !== "name" && key !== "decision"),
    "this rule matches on nothing\ngive it paths, grants, kinds, olderThanDays, removed or superseded",
  ),
);

const dateSchema = v.pipe(
  v.string(),
  v.check(
    (text) => /^\d{4}-\d\d-\d\d(?:T.+(?:Z|[+-]\d\d:\d\d))?$/.test(text) && !Number.isNaN(Date.parse(text)),
    "this is not an ISO date\nwrite it as 2024-03-31, or 2024-03-31T09:00:00Z",
  ),
);

const provenanceSchema = closedObject({
  grant: v.optional(wordsSchema),
  kind: v.optional(wordsSchema),
  modified: v.optional(dateSchema),
  removed: v.optional(v.boolean()),
  supersededBy: v.optional(wordsSchema),
});

/** The schema of a file of admission rules, and of a contract's `admission`. */
export const admissionSchema: v.GenericSchema<unknown, AdmissionPolicy> = closedObject({
  rules: namedRules(ruleSchema),
  otherwise: v.optional(oneOf(ADMISSIONS)),
  provenance: v.optional(v.record(wordsSchema, provenanceSchema)),
});

/** Reads admission rules from JSON. A mistake is refused with its line and key. */
export function parseAdmissionPolicy(text: string, source: string): AdmissionPolicy {
  const { value, complain } = readDocument(text, source);
  return conform(admissionSchema, value, complain);
}
