import { type AdmissionPolicy, admit, type Source } from "../../src/tasks/reads/admission.ts";
import { parseAdmissionPolicy } from "../../src/tasks/reads/admission_schema.ts";
import { withProvenance } from "../../src/tasks/reads/provenance.ts";
import { assert } from "../support/deps.ts";

const POLICY: AdmissionPolicy = {
  otherwise: "review",
  rules: [
    { name: "finance", decision: "admitted", grants: ["finance"] },
    { name: "old", decision: "review", olderThanDays: 365 },
    { name: "no-mail", decision: "excluded", kinds: ["eml"] },
  ],
};
const FRESH = { grant: "finance", modified: "2024-12-01" };

function decide(source: Source, policy = POLICY) {
  const { decision, rule } = admit([source], policy, Date.parse("2025-01-01"))[0]!;
  return `${decision} by ${rule}`;
}

Deno.test("the strictest rule wins in any order, and is named", () => {
  for (const policy of [POLICY, { ...POLICY, rules: POLICY.rules.toReversed() }]) {
    assert.equal(decide({ path: "a.csv", ...FRESH }, policy), "admitted by finance");
    assert.equal(decide({ path: "a.csv", ...FRESH, modified: "2020-01-01" }, policy), "review by old");
    assert.equal(decide({ path: "a.EML", ...FRESH, modified: "2020-01-01" }, policy), "excluded by no-mail");
    assert.equal(decide({ path: "a.csv", ...FRESH, removed: true }, policy), "excluded by removed");
  }
});

Deno.test("having no provenance escapes no rule and earns no admission", () => {
  assert.equal(decide({ path: "a.eml" }), "excluded by no-mail");
  assert.equal(decide({ path: "a.csv" }), "review by old");
  assert.equal(decide({ path: "a.csv", modified: FRESH.modified }), "review by otherwise");
});

Deno.test("being superseded or of unknown age does not spare a source a stricter default", () => {
  const closed: AdmissionPolicy = { ...POLICY, otherwise: "excluded" };
  assert.equal(decide({ path: "a.csv" }, closed), "excluded by otherwise");
  assert.equal(
    decide({ path: "a.csv", modified: FRESH.modified, supersededBy: "b.csv" }, closed),
    "excluded by otherwise",
  );
  assert.equal(decide({ path: "a.csv", ...FRESH, supersededBy: "b.csv" }, closed), "review by superseded");
});

Deno.test("a higher version supersedes its siblings, and another month does not", () => {
  const paths = ["r-2024-01.csv", "r-2024-01_v2.csv", "r-2024-01 v10.csv", "r-2024-02.csv", "old/r-2024-01.csv"];
  const sources = withProvenance(paths.map((path) => ({ path })), { rules: [] });
  assert.deepEqual(sources.map(({ supersededBy }) => supersededBy), [
    paths[2],
    paths[2],
    undefined,
    undefined,
    undefined,
  ]);
  assert.equal(decide(sources[0]!, { rules: [] }), "review by superseded");
});

Deno.test("a malformed admission rule is refused with its place", () => {
  const parse = (rule: string) => () => parseAdmissionPolicy(`{"rules": [\n${rule}]}`, "rules.json");
  assert.throws(
    parse('{"name": "a", "decision": "excluded"}'),
    /rules.json, line 2, rules\[0\]: this rule matches on nothing/,
  );
  assert.throws(parse('{"name": "a", "decision": "excluded", "kinds": []}'), /rules\[0\].kinds: an empty list/);
  assert.throws(parse('{"name": "a", "decision": "excluded", "kind": ["x"]}'), /rules\[0\].kind: unknown key/);
});
