import { zipSync } from "npm:fflate@0.8.4/browser";
import { encodeText } from "../../src/host/text.ts";
import { checkContract, parseContract } from "../../src/tasks/contract_schema.ts";
import { whyNotOpen } from "../../src/tasks/formats.ts";
import { weakenings } from "../../src/tasks/lineage.ts";
import { narrowestFlags } from "../../src/tasks/permits/narrowest_flags.ts";
import { assert } from "../support/deps.ts";

const BARE = { name: "t", goal: "g", worker: "bot" };

Deno.test("a malformed contract is refused with its line and key", () => {
  const mistakes = {
    '"postcondition": []': "postcondition: unknown key",
    '"postconditions": [{"kind": "flie"}]': 'postconditions[0].kind: unknown value "flie"',
    '"postconditions": ["it works"]': 'postconditions[0]: expected an object with a "kind"',
    '"postconditions": [{"kind": "file", "path": "a", "fromat": "csv"}]': "postconditions[0].fromat: unknown key",
    '"postconditions": [{"kind": "file", "path": "../a"}]': "postconditions[0].path: this path leads outside",
    '"postconditions": [{"kind": "untouched", "paths": []}]': "postconditions[0].paths: an empty list matches nothing",
    '"postconditions": [{"kind": "fact", "claim": {"kind": "field", "observe": true}}]':
      "postconditions[0].claim: this",
    '"forbidden": [{"kind": "gate"}]': "forbidden[0].kind: unknown value",
    '"context": [{"kind": "series", "folder": "r", "request": "soon"}]': "context[0]: cannot tell which items",
    '"approvals": ["bot"]': "approvals: the worker cannot approve",
  };
  for (const [line, problem] of Object.entries(mistakes)) {
    const text = `${JSON.stringify(BARE).slice(0, -1)},\n${line}}`;
    assert.throws(() => parseContract(text, "task.json"), (error: Error) => {
      assert.ok(error.message.startsWith(`task.json, line 2, ${problem}`), error.message);
      return true;
    });
  }
});

Deno.test("adding to a contract weakens nothing, and each way of asking less is named", () => {
  const strict = checkContract({ ...BARE, postconditions: [{ kind: "gate" }], approvals: ["ada"] });
  assert.deepEqual(weakenings(checkContract(BARE), strict), []);
  const lax = { ...BARE, goal: "less", allowPartial: true, needs: { net: ["a.test"] } };
  assert.deepEqual(weakenings(strict, checkContract({ ...lax, postconditions: [{ kind: "gate", when: ["never"] }] })), [
    "changes the goal",
    'drops "the gate"',
    "drops the approval of ada",
    "asks for net a.test",
    "allows partial completion",
  ]);
});

Deno.test("the narrowest flags read the context, write the outputs and deny what must stay untouched", () => {
  const contract = checkContract({
    ...BARE,
    context: [{ kind: "series", folder: "./reports/" }, { kind: "cone", module: "src" }],
    postconditions: [
      { kind: "figures", path: "out/a,b.md", sources: ["reports/2024/*.csv"] },
      { kind: "changed", paths: ["docs/**/*.md"] },
      { kind: "untouched", paths: ["docs/legal/**", "docs/*.txt", "reports"] },
    ],
    needs: { env: ["TZ"] },
  });
  assert.deepEqual(narrowestFlags(contract, () => ["src/a.ts"]), [
    "--allow-read=reports,src/a.ts",
    "--allow-write=docs,out/a,,b.md",
    "--deny-write=docs/legal",
    "--allow-env=TZ",
  ]);
});

Deno.test("a file opens as its format, and the same file cut short does not", async () => {
  const samples = {
    json: encodeText('{"a": [1, 2, 3]}'),
    yaml: encodeText("---\na: 1\n---\nb: [1, 2, 3, 4]"),
    toml: encodeText('a = "some text"'),
    xml: encodeText("<a><b/></a>"),
    csv: encodeText('a,b\n1,"some text"'),
    pdf: encodeText("%PDF-1.7\nstartxref\n9\n%%EOF\n"),
    png: Uint8Array.fromBase64(
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    ),
    docx: zipSync({ "word/document.xml": encodeText("<document/>") }),
  };
  for (const [format, bytes] of Object.entries(samples)) {
    assert.equal(await whyNotOpen(bytes, format), undefined, format);
    assert.ok(await whyNotOpen(bytes.subarray(0, -6), format), format);
  }
  assert.equal(await whyNotOpen(samples.docx, "xlsx"), "it has no xl/workbook.xml");
});
