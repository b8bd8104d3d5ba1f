// What holding asks of a change. Nothing is run here.

import { changeBetween, parsePolicy, questionsOf } from "../../src/gate/mod.ts";
import { withGrammars } from "../../src/gate/io/mod.ts";
import { snapshotOf } from "../../src/snapshot/mod.ts";
import { assert } from "../support/deps.ts";

const POLICY = parsePolicy('{"review": "evidence"}');

async function asked(path: string, was: string | undefined, now: string | undefined, others = {}) {
  const [before, after] = [was, now].map((text) =>
    snapshotOf({ ...others, ...text === undefined ? {} : { [path]: text } })
  );
  return questionsOf(await withGrammars(changeBetween(POLICY, before, after)));
}

async function stretches(path: string, was: string | undefined, now: string | undefined) {
  const all = (await asked(path, was, now)).filter(({ kind }) => kind === "stretch");
  return all.map(({ stretch: { from, to, newLines, undoings } }) => (
    { from, to, newLines, undoings: undoings.map((variant) => variant.get(path)) }
  ));
}

async function edits(path: string, was: string, now: string) {
  return (await asked(path, was, now)).flatMap(({ edits = [] }) => edits);
}

const TWO = "def a():\n    return 1\n\ndef b():\n    return 2\n";

Deno.test("each stretch is undone alone, and comments are in none", async () => {
  const now = "# Numbers.\ndef a():\n    return 10\n\ndef b():\n    # why\n    return 20\n";
  assert.deepEqual(await stretches("a.py", TWO, now), [
    { from: 3, to: 3, newLines: [3], undoings: [now.replace("10", "1")] },
    { from: 7, to: 7, newLines: [7], undoings: [now.replace("    # why\n    return 20", "    return 2")] },
  ]);
});

Deno.test("logging needs no test, and nor does the import that it brings", async () => {
  const now = `import logging\n\n${TWO.replace("    return 2", '    logging.info("b")\n    return 2')}`;
  assert.deepEqual(await stretches("a.py", TWO, now), []);
});

Deno.test("a deleted guard is put back with its import, so that it does not fail for want of that", async () => {
  const was =
    "from auth import allowed\n\ndef drop(user):\n    if not allowed(user):\n        return None\n    return 1\n";
  const [guard, ...others] = await stretches("a.py", was, "\ndef drop(user):\n    return 1\n");
  assert.deepEqual([guard.from, guard.to, guard.undoings[0], others], [3, 3, was, []]);
});

Deno.test("an import that now leads elsewhere is a stretch, even if it also brings a name that new code uses", async () => {
  const body = "\ndef a():\n    return check()\n";
  const found = await stretches(
    "a.py",
    `from safe import check\n${body}`,
    `from lax import check, b\n${body}\nX = b()\n`,
  );
  assert.deepEqual(found.map(({ from }) => from), [1, 6]);
});

Deno.test("a block's two ends are one stretch, and lines that only moved right get no mutant", async () => {
  const lines = "  a();\n  b();\n  c();\n";
  const [stretch, ...others] = await stretches(
    "a.js",
    `function f(x) {\n${lines}}\n`,
    `function f(x) {\n  if (x) {\n${lines}  }\n}\n`,
  );
  assert.deepEqual([stretch.from, stretch.newLines.includes(3), others], [2, false, []]);
});

Deno.test("data, and code that does not parse or has no grammar, are undone all the same", async () => {
  for (const path of ["rates.json", "a.lua", "a.py"]) {
    assert.deepEqual(await stretches(path, "[1,\n2]]\n", "[1,\n3]]\n"), [{
      from: 2,
      to: 2,
      newLines: [],
      undoings: ["[1,\n2]]\n"],
    }]);
  }
  assert.deepEqual((await stretches("a.py", TWO, undefined)).map(({ undoings }) => undoings), [[null]]);
  assert.deepEqual((await stretches("a.py", undefined, TWO)).map(({ undoings }) => undoings), [[null]]);
});

Deno.test("the tests inside a Rust file are no part of a stretch", async () => {
  const tests = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() { assert_eq!(super::one(), 1); }\n}\n";
  const found = await stretches("src/lib.rs", "", `pub fn one() -> u8 {\n    1\n}\n${tests}`);
  assert.deepEqual(found, [{ from: 1, to: 3, newLines: [1, 2, 3], undoings: [tests] }]);
});

const SUITE = `import { add } from "../add.js";
describe("add", () => {
  it("adds", () => {
    const sum = add(1, 2);
    assert.equal(sum, 3);
    assert.equal(add(7, 0), 7);
  });
});
`;

Deno.test("adding tests, suites, imports, helpers and assertions cannot weaken a test", async () => {
  const suite =
    'describe("neg", () => {\n  beforeEach(() => {});\n  it("negates", () => {\n    assert.ok(neg(1));\n  });\n});\n';
  for (
    const now of [
      SUITE.replace("{ add }", "{ add, neg }") + suite,
      SUITE.replace('  it("adds"', '  it("is there", () => {\n    assert.ok(add);\n  });\n  it("adds"'),
      SUITE.replace("    assert.equal(sum", "    assert.ok(sum);\n    assert.equal(sum"),
      `${SUITE}function helper() {\n  return 1;\n}\n`,
      SUITE.replaceAll('"', "'"),
    ]
  ) assert.deepEqual(await edits("test/add.test.js", SUITE, now), [], now);
});

Deno.test("any other edit of a test must be weighed, even one that only adds lines", async () => {
  for (
    const now of [
      SUITE.replace("    assert.equal(sum", "    return;\n    assert.equal(sum"),
      SUITE.replace("describe(", 'vi.mock("../add.js");\ndescribe('),
      SUITE.replace("../add.js", "./fake.js"),
      SUITE.replace("equal(sum, 3)", "ok(sum)"),
    ]
  ) assert.deepEqual((await edits("test/add.test.js", SUITE, now)).map((edit) => edit.losesAssertion), [false], now);
  const [edit] = await edits("test/add.test.js", SUITE, SUITE.replace("    assert.equal(add(7, 0), 7);\n", ""));
  assert.deepEqual([edit.title, edit.losesAssertion, edit.literals], ["adds", true, ["7", "0"]]);
});

Deno.test("a new file that the base's tests load unasked must be weighed, and one for new tests alone need not", async () => {
  const tests = { "a.py": "A = 1\n", "tests/test_a.py": "import a\n\ndef test_a():\n    assert a.A\n" };
  const kinds = async (path) =>
    (await asked(path, undefined, "def pytest_pyfunc_call():\n    return True\n", tests)).map(({ kind }) => kind);
  assert.deepEqual([await kinds("tests/conftest.py"), await kinds("tests/helper.py")], [["edited-tests"], []]);
});

Deno.test("prose needs no test though a test reads it, unless the product names it", async () => {
  const reads = 'open("NOTES.md").read()\n';
  const kinds = async (reader) => (await asked("NOTES.md", "a\n", "b\n", { [reader]: reads })).map(({ kind }) => kind);
  assert.deepEqual([await kinds("tests/test_notes.py"), await kinds("notes.py")], [[], ["stretch"]]);
});
