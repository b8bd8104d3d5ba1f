import { readFindings } from "../../src/prove/findings/mod.ts";
import { fitDiagnostics } from "../../src/prove/io/diagnostics.ts";
import { readComplaints } from "../../src/prove/test_reports/mod.ts";
import { snapshotOf } from "../../src/snapshot/mod.ts";
import { assert } from "../support/deps.ts";

const FILES = ["a.py", "src/a b.ts", "src/lib.rs", "t/a_test.js", "m_test.go"];
const snapshot = snapshotOf({ ...Object.fromEntries(FILES.map((path) => [path, ""])), "go.mod": "module m\n" });
const PLACE = { root: "/home/shop", cwd: ".", snapshot };

function read(text: string) {
  return readFindings([text], PLACE).map(({ path = "", line = "", message, warning }) =>
    `${path}|${line}|${message}${warning ? "|warning" : ""}`
  );
}

Deno.test("findings are read as linters and compilers print them", () => {
  const samples = {
    "a.py:3:12: F821 Undefined name `x`\nFound 1 error.": ["a.py|3|F821 Undefined name `x`"],
    "a.py:3: error: Bad  [arg-type]\na.py:3: note: See here": ["a.py|3|error: Bad [arg-type]"],
    "/home/shop/a.py\n  /home/shop/a.py:3:1 - warning: Unused": ["a.py|3|warning: Unused|warning"],
    "src/a b.ts(4,7): error TS2322: Not a number.": ["src/a b.ts|4|error TS2322: Not a number."],
    "F821 Undefined name `x`\n --> a.py:3:12\n  |\n3 | y = 'a.py:9: quoted'\n  |": ["a.py|3|F821 Undefined name `x`"],
    "\n/home/shop/src/a b.ts\n  2:7  error    Unused  no-unused-vars\n  9:1  warning  Console  no-console\n\n✖ 2 problems":
      ["src/a b.ts|2|error Unused no-unused-vars", "src/a b.ts|9|warning Console no-console|warning"],
    "error: needless return\n --> src/lib.rs:2:5\nnote: defined here\n --> src/lib.rs:1:1\nerror: could not compile `x`":
      [
        "src/lib.rs|2|error: needless return",
        "||error: could not compile `x`",
      ],
    "node_modules/x/i.d.ts(1,1): error TS1: No.\n12:30:01 started": ["||node_modules/x/i.d.ts: error TS1: No."],
  };
  for (const [text, findings] of Object.entries(samples)) assert.deepEqual(read(text), findings);
});

Deno.test("SARIF is read in place of lines, without what is suppressed", () => {
  const at = (uri: string) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 3 } } }];
  const results = [
    { ruleId: "F821", level: "error", message: { text: "Undefined" }, locations: at("file:///home/shop/a.py") },
    { ruleId: "W1", message: { text: "Odd" }, locations: at("src/a%20b.ts") },
    { ruleId: "S1", message: { text: "Known" }, locations: at("a.py"), suppressions: [{ kind: "inSource" }] },
  ];
  assert.deepEqual(
    read(`> lint\n\n${JSON.stringify({ version: "2.1.0", runs: [{ results }] }, null, 2)}\n`),
    ["a.py|3|F821 Undefined", "src/a b.ts|3|W1 Odd|warning"],
  );
});

Deno.test("what a failed test said is read from each kind of report", () => {
  const file = "t/a_test.js";
  const stack = `Error: no\n    at f (/home/shop/${file}:7:3)`;
  const lines = (...events: object[]) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
  const test = { name: "x", file, line: 7 };
  const reports = {
    "junit":
      `<testsuite><testcase name="x" file="${file}"><failure message="no">${stack}</failure></testcase></testsuite>`,
    "tap": `1..1\nnot ok 1 - ${file}\n  ---\n  error: no\n  at: ${file}:7:3\n  ...\n`,
    "jest-json": lines({
      testResults: [{
        name: file,
        status: "failed",
        assertionResults: [{ ancestorTitles: [], title: "x", status: "failed", failureMessages: [stack] }],
      }],
    }),
    "mocha-json": lines({
      passes: [],
      pending: [],
      failures: [{ fullTitle: "x", file, err: { message: "no", stack } }],
    }),
    "node-json": lines(
      { type: "test:start", data: test },
      { type: "test:fail", data: { ...test, details: { error: { message: "no" } } } },
      { type: "test:plan", data: {} },
    ),
    "rspec-json": lines({
      summary: {},
      examples: [{
        id: `${file}[1:1]`,
        full_description: "x",
        status: "failed",
        exception: { message: "no", backtrace: [`${file}:7:in x`] },
      }],
    }),
  } as const;
  for (const [format, text] of Object.entries(reports)) {
    const [said] = readComplaints(format as keyof typeof reports, [text], PLACE);
    assert.deepEqual([format, said?.path, said?.line], [format, file, 7]);
    assert.match(said!.message, /\bno\b/);
    assert.doesNotMatch(said!.message, /at f/);
  }

  const go = ["run", "output", "fail"].map((Action) => ({
    Action,
    Package: "m",
    Test: "TestX",
    Output: Action === "output" ? "no\n" : "",
  }));
  assert.equal(readComplaints("go-json", [lines(...go, { Action: "fail", Package: "m" })], PLACE)[0]?.message, "no");
  const cargo = "running 1 test\ntest x ... FAILED\n\nfailures:\n\n---- x stdout ----\nno\n\nfailures:\n    x\n\n" +
    "test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured\n";
  assert.equal(readComplaints("libtest", [cargo], PLACE)[0]?.message, "no");
});

Deno.test("a message is masked before it is cut", async () => {
  const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
  const messages = [
    `${"x ".repeat(290)}${token} ${"y".repeat(100)}`,
    "\x1b[31mhunter2-value\x1b[0m in /home/shop/a.py",
  ];
  const hidden = { secrets: ["hunter2-value"], folders: { "/home/shop": "." } };
  const [long, short] = await fitDiagnostics(messages.map((message) => ({ message })), hidden);
  assert.deepEqual([long?.message.length, long?.message.includes("ghp_")], [600, false]);
  assert.equal(short?.message, "[masked] in ./a.py");
});
