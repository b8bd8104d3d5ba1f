// Writes assay.schema.json, for editors, from the schema that Assay itself reads a policy with.

import { toJsonSchema } from "npm:@valibot/to-json-schema@1.8.1";
import { BUILT_IN_PREDICATES, CUSTOM_PREDICATE } from "../src/ledger/predicate.ts";
import { policySchema, predicateSchema } from "../src/gate/policy/schema.ts";

/** The JSON Schema of assay.json. What it cannot express, such as a key under two names, only Assay refuses. */
export function policyJsonSchema(): object {
  const predicate = { anyOf: [{ enum: BUILT_IN_PREDICATES }, { type: "string", pattern: CUSTOM_PREDICATE.source }] };
  return {
    title: "assay.json",
    allowComments: true,
    allowTrailingCommas: true,
    ...toJsonSchema(policySchema, {
      errorMode: "ignore",
      overrideSchema: ({ valibotSchema }) => valibotSchema === predicateSchema ? predicate as object : undefined,
    }),
  };
}

if (import.meta.main) {
  await Deno.writeTextFile(new URL("../assay.schema.json", import.meta.url), JSON.stringify(policyJsonSchema()));
}
