import { Ajv } from "npm:ajv@8.20.0";
import committed from "../../assay.schema.json" with { type: "json" };
import { policyJsonSchema } from "../../release/schema.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { assert } from "../support/deps.ts";
import { UNIT } from "../support/shop.ts";

Deno.test("assay.schema.json is what `deno task schema` writes", () => {
  assert.deepEqual(committed, JSON.parse(JSON.stringify(policyJsonSchema())));
});

Deno.test("a JSON Schema validator and Assay agree on what is a policy", () => {
  const fitsSchema = new Ajv({ strict: false }).compile(committed);
  const good = [
    {},
    {
      $schema: "assay.schema.json",
      checks: { unit: UNIT, "größe": { predicate: "custom:size", run: ["du"], cwd: "a" } },
    },
    { identities: { ada: { roles: ["human"], key: "ssh-ed25519 AAAA ada@laptop" } } },
    { levels: { 3: { risk: false, share: 0.7 } }, rules: [{ paths: ["a"], require: ["no-secrets"], maxLevel: 1 }] },
    { engines: { own: { run: ["python3", "engine.py"], kinds: ["own"] } } },
  ];
  const bad = [
    [],
    { cheks: {} },
    { checks: [] },
    { checks: { unit: { ...UNIT, predicate: "test-pass" } } },
    { checks: { unit: { ...UNIT, run: "pytest" } } },
    { checks: { unit: { ...UNIT, report: "html" } } },
    { identities: { ada: { roles: [] } } },
    { identities: { ada: { roles: ["human"], key: "secret" } } },
    { levels: { 4: {} } },
    { levels: { 1: { risk: 2 } } },
    { rules: [{ paths: [] }] },
    { engines: { own: { kinds: ["own"] } } },
  ];
  for (const policy of good) {
    parsePolicy(JSON.stringify(policy));
    assert.ok(fitsSchema(policy), JSON.stringify([policy, fitsSchema.errors]));
  }
  for (const policy of bad) {
    assert.throws(() => parsePolicy(JSON.stringify(policy)), { name: "AssayError" });
    assert.ok(!fitsSchema(policy), JSON.stringify(policy));
  }
});
