import { checkFacts, replayReceipt } from "../../mod.ts";
import { folderWith } from "../facts/support.ts";
import { assert } from "../support/deps.ts";
import { assertVerdicts, type Expectation, expectVerdicts } from "./support.ts";

const FILES = {
  "new.ts": "const LIMIT = 100;\nexport function clamp(n: number): number { return Math.max(0, Math.min(LIMIT, n)); }",
  "old.js": "function help() {}\nmodule.exports = { clamp: (n) => n < 0 ? 0 : n > 100 ? 100 : n };",
  "cases.json": '[{"args": [-5], "expected": 0}, {"args": [500], "expected": 100},]',
};

const equiv = (rest: object) => ({ kind: "functions_equiv", ...rest });
const onOne = (candidate: string, rest = {}) => equiv({ candidate, cases: [{ args: [1], expected: 1 }], ...rest });

Deno.test("agreement is reported as tested, and a difference with its counterexample", async () => {
  const [same, different, recorded, wrong] = await expectVerdicts(FILES, [
    [equiv({ name: "clamp", reference: "old.js" }), "VERIFIED", /tested, not proved: .* inputs \(int\)/],
    [equiv({ reference: "(n) => n === 4711 ? -1 : Math.min(Math.max(n, 0), 100)", args: 1 }), "REFUTED"],
    [equiv({ function: "clamp", cases: "cases.json" }), "VERIFIED", /2 recorded cases/],
    [equiv({ cases: [{ args: [101], expected: 101 }] }), "REFUTED"],
  ]);
  assert.deepEqual([same!.basis, same!.weight, same!.engine], ["tested", 1, {
    name: "deno",
    version: Deno.version.deno,
  }]);
  assert.deepEqual(different!.counterexample, { args: [4711], candidate: 100, reference: -1 });
  assert.equal(recorded!.weight, 0);
  assert.deepEqual(wrong!.counterexample, { args: [101], candidate: 100, expected: 101 });
});

Deno.test("what JSON would blur is told apart, and so is what a call does to its arguments", async () => {
  const pair = (candidate: string, reference: string, ...args: unknown[]) => equiv({ candidate, reference, args });
  await expectVerdicts({}, [
    [pair("(x) => NaN", "(x) => null", "bool"), "REFUTED"],
    [pair("(xs) => { xs.sort(); }", "(xs) => { xs.sort((a, b) => a - b); }", "int[]"), "REFUTED", /arguments/],
    [pair("async (s, n) => new Set([s, n * 2n])", "(s, n) => new Set([n + n, s])", "string", "u64"), "VERIFIED"],
    [onOne("(x) => new (class Secret { #x = x })()"), "INCONCLUSIVE", /Secret, which cannot be compared/],
  ]);
});

Deno.test("a fault, a loop or a flood of memory is inconclusive, but hides no difference", async () => {
  await expectVerdicts({}, [
    [onOne("(x) => { throw new RangeError('no') }"), "INCONCLUSIVE", /on \[1\], the candidate threw RangeError: no/],
    [onOne("(x) => { while (true); }", { timeout: 0.5 }), "INCONCLUSIVE", /did not finish within 0.5 s/],
    [onOne("(x) => { for (const all = [];;) all.push(new Uint8Array(1e7).fill(1)) }"), "INCONCLUSIVE", /512 MiB/],
    [onOne("function ("), "INCONCLUSIVE", /cannot be loaded.*SyntaxError/],
    [onOne("function a() {}\nfunction b() {}"), "INCONCLUSIVE", /has the functions a, b/],
    [equiv({ candidate: "(n) => { if (!n) throw 0; return n }", reference: "(n) => -n", args: 1 }), "REFUTED"],
    [equiv({ candidate: "(n) => n", cases: [] }), "INCONCLUSIVE", /asserts nothing/],
  ]);
});

Deno.test("the candidate has no permissions, not even through an import", async () => {
  await using folder = await folderWith({ "one.json": "1" });
  const [one, written] = [folder.path("one.json"), folder.path("written")].map((path) => JSON.stringify(path));
  const states =
    '["read", "write", "net", "env", "run", "sys", "ffi"].map((name) => Deno.permissions.querySync({ name }))';
  const expectations: Expectation[] = [
    [onOne(`() => +${states}.every(({ state }) => state !== "granted")`), "VERIFIED"],
    [onOne(`() => Deno.writeTextFileSync(${written}, "")`), "INCONCLUSIVE", /Requires write access/],
    [
      onOne(
        `import one from ${
          JSON.stringify(new URL(`file:${JSON.parse(one!)}`))
        } with { type: "json" };\nexport default () => one;`,
      ),
      "INCONCLUSIVE",
      /Requires read access/,
    ],
  ];
  const { results } = await checkFacts(expectations.map(([claim]) => claim), { cwd: folder.root, runEngines: true });
  assertVerdicts(results, expectations);
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["one.json"]);
});

Deno.test("Python and C wait for their own flag, and code that only agrees with itself weighs nothing", async () => {
  const [, , itself] = await expectVerdicts({ ...FILES, "f.c": "int f(int x) { return x; }" }, [
    [onOne("def f(x):\n  return x"), "INCONCLUSIVE", /Python.*--allow-code/],
    [equiv({ reference: "f.c" }), "INCONCLUSIVE", /C code.*--allow-code/],
    [equiv({ reference: "new.ts", reference_name: "clamp", args: 1 }), "VERIFIED"],
  ]);
  assert.deepEqual([itself!.weight, itself!.discount], [0, "it compares the code with itself"]);
});

Deno.test("the project's scripts that a function imports are loaded with it, and go into the receipt", async () => {
  await using folder = await folderWith({
    "lib/main.ts":
      '// import x from "./main.ts"\nimport type { N } from "./types";\nimport {\n  two,\n} from "../util";\n' +
      "export default (n: N) => n * two / 2;",
    "util/index.ts": 'export * from "./two.js";',
    "util/two.ts": "export const two: number = 2;",
    "loop.ts": 'import "./loop.ts";',
  });
  const expectations: Expectation[] = [
    [onOne("lib/main.ts"), "VERIFIED"],
    [onOne("(x = Math.max(1, 2)) => x"), "VERIFIED"],
    [onOne("loop.ts"), "INCONCLUSIVE", /cycle of imports/],
    [onOne('import "./gone.ts"; export default (x) => x'), "INCONCLUSIVE", /imports .\/gone.ts, which is no/],
  ];
  const { results, receipt } = await checkFacts(expectations.map(([claim]) => claim), {
    cwd: folder.root,
    runEngines: true,
  });
  assertVerdicts(results, expectations);
  const read = receipt.results[0]!.inputs.map((position) => receipt.inputs[position]!).filter(({ type }) =>
    type === "file"
  );
  assert.deepEqual(read.map(({ path }) => path), ["lib/main.ts", "util/index.ts", "util/two.ts"]);
});

Deno.test("a receipt replays, and rests on the recorded cases too", async () => {
  await using folder = await folderWith(FILES);
  const scope = { cwd: folder.root, runEngines: true };
  const report = await checkFacts([equiv({ path: "new.ts", cases: "cases.json" })], scope);
  assert.equal((await replayReceipt(report, scope)).outcome, "same verdict");
  await folder.replace("cases.json", "100", "99");
  assert.deepEqual((await replayReceipt(report, scope)).changed, ["cases.json"]);
});
