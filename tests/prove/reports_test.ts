import { encodeText } from "../../src/host/text.ts";
import { readPieces } from "../../src/prove/io/written_files.ts";
import { mergeResults } from "../../src/prove/test_reports/merge.ts";
import { readReport } from "../../src/prove/test_reports/mod.ts";
import { REPORT_FORMATS, type ReportFormat } from "../../src/gate/policy/check.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

function read(format: ReportFormat, text: string, files: Record<string, string> = {}, cwd = ".", root = "/shop") {
  return readReport(format, [text], { root, cwd, snapshot: snapshotOf(files) });
}

function outcomes(...request: Parameters<typeof read>) {
  return Object.fromEntries(read(...request).map(({ id, outcome }) => [id, outcome]));
}

function filesOf(...request: Parameters<typeof read>) {
  return read(...request).map(({ file }) => file);
}

function refuses(format: ReportFormat, text: string, message: RegExp) {
  assert.throws(() => read(format, text), { name: "AssayError", message });
}

const suite = (cases: string, attributes = "") =>
  `<testsuites><testsuite ${attributes}>${cases}</testsuite></testsuites>`;
const lines = (...events: object[]) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

Deno.test("every format refuses a report that is missing, empty or something else", () => {
  for (const format of REPORT_FORMATS) {
    assert.throws(() => readReport(format, [], { root: "/shop", cwd: ".", snapshot: snapshotOf({}) }), /is missing/);
    refuses(format, "\ufeff \r\n", /is empty/);
    for (const text of ["Segmentation fault\n", "null", '{"passes":1}\n', "<html/>"]) refuses(format, text, /is not/);
  }
});

Deno.test("for one id the worst outcome stands, and a file that is in doubt is dropped", () => {
  assert.deepEqual(
    mergeResults([
      { id: "b", file: "one", outcome: "failed" },
      { id: "b", file: "two", outcome: "passed" },
      { id: "b", file: "two", outcome: "passed" },
      { id: "a", outcome: "flaky" },
      { id: "a", file: "one", outcome: "passed" },
    ]),
    [{ id: "a", file: "one", outcome: "flaky" }, { id: "b", outcome: "failed" }],
  );
});

Deno.test("JUnit is judged by its cases, in whichever way its dialect marks them", () => {
  const cases = `<testcase name="error"><error/></testcase>
    <testcase name="twice"><failure/></testcase><testcase name="twice"/>
    <testcase name="retried"><flakyFailure/></testcase>
    <testcase name="retried in vain"><failure/><rerunFailure/></testcase>
    <testcase name="off" status="notrun"/>
    <testcase name="skipped, then broke"><skipped/><error/></testcase>
    <testcase name="noisy"><system-out>\x1b[32m&#27;&#x1B;&nbsp;<![CDATA[<failure/>]]></system-out></testcase>
    <testsuite name="inner"><testcase name="deep"><failure/></testcase></testsuite>`;
  assert.deepEqual(outcomes("junit", suite(cases, 'tests="0" failures="0"')), {
    "error": "failed",
    "twice": "failed",
    "retried": "flaky",
    "retried in vain": "failed",
    "off": "skipped",
    "skipped, then broke": "failed",
    "noisy": "passed",
    "inner > deep": "failed",
  });
  assert.deepEqual(outcomes("junit", suite("<error/>", 'name="db"')), { "db > (outside any test)": "failed" });
});

Deno.test("JUnit's entities never expand, and its nesting is bounded", () => {
  const entities = Array.from({ length: 30 }, (_, n) => `<!ENTITY e${n + 1} "&e${n};&e${n};&e${n};">`).join("");
  const bomb = `<!DOCTYPE x [<!ENTITY e0 "ha">${entities}]>${suite('<testcase name="&e30;"/>')}`;
  assert.deepEqual(outcomes("junit", bomb), { "&e30;": "passed" });
  for (const depth of [100, 100_000]) {
    refuses("junit", "<testsuite>".repeat(depth) + "</testsuite>".repeat(depth), /nested/);
  }
});

Deno.test("a dotted class is placed in one Python file, or in none", () => {
  const report = suite('<testcase classname="tests.test_a.TestA" name="x"/>');
  const files = { "api/tests/test_a.py": "class TestA:", "web/tests/test_a.py": "class TestA:" };
  assert.deepEqual(filesOf("junit", report, files, "web"), ["web/tests/test_a.py"]);
  assert.deepEqual(filesOf("junit", report, files), [undefined]);
});

Deno.test("a suite or a test that only shares its name with a file is not placed there", () => {
  const files = { "bin/pytest": "", "package.json": "", "tests/test_a.py": "" };
  const report = suite('<testcase classname="tests.test_a" name="x"/>', 'name="pytest"');
  assert.deepEqual(filesOf("junit", report, files), ["tests/test_a.py"]);
  assert.deepEqual(outcomes("tap", "1..1\nok 1 - package.json\n", files), { "package.json": "passed" });
});

Deno.test("equal classes in two Maven modules stay distinct", () => {
  const files = { "a/src/p/T.java": "/* package q; */\npackage p;", "b/src/p/T.java": "package p;" };
  const test = '<testcase classname="p.T$In" name="x"/>';
  const inModule = `<properties><property name="basedir" value="/shop/b"/></properties>${test}`;
  assert.deepEqual(outcomes("junit", suite(inModule), files), { "b/src/p/T.java::In > x": "passed" });
  assert.deepEqual(filesOf("junit", suite(test), files), [undefined]);
});

Deno.test("paths are placed whether they are relative, absolute, backslashed or URLs", () => {
  const files = { "web/a b/x.test.js": "" };
  for (
    const path of [
      "a b/x.test.js",
      "web/a b/x.test.js",
      "c:\\shop\\web\\a b\\x.test.js",
      "file:///C:/shop/web/a%20b/x.test.js",
    ]
  ) {
    const report = suite(`<testcase name="x" file="${path}"/>`);
    assert.deepEqual(outcomes("junit", report, files, "web", "C:\\shop"), { "web/a b/x.test.js::x": "passed" });
  }
  assert.deepEqual(filesOf("junit", suite('<testcase name="x" file="/other/web/a b/x.test.js"/>'), files), [undefined]);
});

Deno.test("where a report names no file, the one test file that spells out the titles is taken", () => {
  const files = {
    "a.test.js": 'describe("cart", () => it("adds"))',
    "b.test.js": "describe('cart', () => it('ships'))",
  };
  const report = "    ok 1 - adds\n    ok 2 - case 7\n    1..2\nok 1 - cart\n1..1\n";
  assert.deepEqual(read("tap", report, files), [
    { id: "cart > adds", file: "a.test.js", outcome: "passed" },
    { id: "cart > case 7", outcome: "passed" },
  ]);
});

Deno.test("TAP's directives count only where the protocol has them", () => {
  const report = `1..6\nok 1 - a # time=3ms\nok 2 db # SKIP offline\nnot ok 3 - soon # TODO\nnot ok 4 - Queue#skip
not ok 5 - b \\# todo\nnot ok 6 - c # SKIP\n  ---\n  output: |\n    ok 7\n    Bail out!\n  ...\nokay then\n`;
  assert.deepEqual(outcomes("tap", report), {
    "a": "passed",
    "db": "skipped",
    "soon": "skipped",
    "Queue#skip": "failed",
    "b # todo": "failed",
    "c": "failed",
  });
});

Deno.test("a TAP subtest's failure stands under a parent that passes, and a group of skips is no pass", () => {
  const report = "TAP version 14\n    not ok 1 - x\n    1..1\nok 1 - t/a.t\n    ok 1 - y # SKIP\nok 2 - group\n1..2\n";
  assert.deepEqual(outcomes("tap", report + report, { "t/a.t": "" }), { "t/a.t::x": "failed", "group > y": "skipped" });
});

Deno.test("TAP's tests with no description are known by their numbers", () => {
  assert.deepEqual(outcomes("tap", "1..2\nok\nok 2 # SKIP\n"), { "#1": "passed", "#2": "skipped" });
});

Deno.test("a short root is taken out of a title only where it starts a path of the project", () => {
  const report = "1..2\nok 1 - GET /app/login\nok 2 - reads /app/src/a, not web/app/src\n";
  assert.deepEqual(Object.keys(outcomes("tap", report, { "src/a": "" }, ".", "/app")), [
    "GET /app/login",
    "reads <root>/src/a, not web/app/src",
  ]);
});

Deno.test("TAP that does not add up is refused", () => {
  refuses("tap", "1..3\nok 1\n", /plans 3 tests and holds 1/);
  refuses("tap", "1..1\n    1..2\n    ok 1\nok 1\n", /plans 2 tests and holds 1/);
  refuses("tap", "1..2\nok 1\nok 1\n", /same number/);
  refuses("tap", "1..1\nok 1\n1..1\n", /two plans/);
  refuses("tap", "ok 1\n", /no plan/);
  refuses("tap", "1..1\nok 1\nBail out! no database\n", /no database/);
  refuses("tap", Array.from({ length: 99 }, (_, depth) => `${" ".repeat(depth)}ok\n`).join(""), /nested/);
});

Deno.test("a Go package that does not build, fails without a test or panics is a failure", () => {
  const report = lines(
    { ImportPath: "m/b [m/b.test]", Action: "build-fail" },
    { Package: "m/c", Action: "fail" },
    { Package: "m/d", Action: "run", Test: "TestHangs" },
    { Package: "m/d", Action: "fail" },
    { Package: "m/empty", Action: "skip" },
  );
  assert.deepEqual(outcomes("go-json", `${report}FAIL\tm/old [build failed]\n`), {
    "m/b::(outside any test)": "failed",
    "m/c::(outside any test)": "failed",
    "m/d::TestHangs": "failed",
    "m/old::(outside any test)": "failed",
  });
});

Deno.test("a Go result that is cached or unfinished is not a run", () => {
  const pass = { Package: "m", Action: "pass", Test: "TestA" };
  const cached = { Package: "m", Action: "output", Output: "ok  \tm\t(cached)\n" };
  refuses("go-json", lines(pass, cached, { Package: "m", Action: "pass" }), /cached/);
  refuses("go-json", lines(pass), /cut short/);
});

Deno.test("a Go test that two files declare, for different systems, gets no file", () => {
  const files = { "go.mod": "module m", "a_linux_test.go": "func TestA(", "a_windows_test.go": "func TestA(" };
  const report = lines({ Package: "m", Action: "pass", Test: "TestA/x#01" }, { Package: "m", Action: "pass" });
  assert.deepEqual(read("go-json", report, files), [{ id: "m::TestA/x", outcome: "passed" }]);
});

const CRATE = {
  "Cargo.toml": '[package]\nname = "shop"',
  "src/lib.rs": '#[path = "odd/place.rs"]\npub(crate) mod moved;\nmod inline { mod nested; }',
  "src/odd/place.rs": "fn a() {}",
  "src/inline/nested.rs": "fn b() {}",
};
const totals = (passed: number, failed = 0) =>
  `test result: ok. ${passed} passed; ${failed} failed; 0 ignored; 0 measured\n`;

Deno.test("a Rust test is followed through its modules, whatever child processes print around it", () => {
  const report = "running 2 tests\ntest moved::a ... noise\ntest tests/ui/x.rs ... ok\nok\n" +
    `noisetest inline::nested::b ... ok\n${totals(2)}`;
  assert.deepEqual(outcomes("libtest", report, CRATE), {
    "src/inline/nested.rs::inline::nested::b": "passed",
    "src/odd/place.rs::moved::a": "passed",
  });
});

Deno.test("a Rust test program that crashes fails, and one whose lines do not add up is refused", () => {
  assert.deepEqual(outcomes("libtest", "running 2 tests\ntest moved::a ... ok\n", CRATE), {
    "src/lib.rs > (outside any test)": "failed",
    "src/odd/place.rs::moved::a": "passed",
  });
  refuses("libtest", `running 2 tests\n..\n${totals(2)}`, /plans 2 tests and names 0/);
  refuses("libtest", `running 1 test\ntest a ... ok\n${totals(0, 1)}`, /more failures/);
});

Deno.test("a Jest run that was interrupted is refused, and a status that is unknown is a failure", () => {
  refuses("jest-json", '{"wasInterrupted":true,"testResults":[]}', /interrupted/);
  const assertionResults = [{ ancestorTitles: [], title: "x", status: "novel" }];
  const report = JSON.stringify({ testResults: [{ name: "/shop/a.js", status: "passed", assertionResults }] });
  assert.deepEqual(outcomes("jest-json", report, { "a.js": "" }), { "a.js::x": "failed" });
});

Deno.test("an object's address stays out of a test's id", () => {
  const examples = [{ id: "./a_spec.rb[1:1]", full_description: "is #<Cart:0x000055d0c3a1b2c8>", status: "passed" }];
  const report = JSON.stringify({ examples, summary: { errors_outside_of_examples_count: 1 } });
  assert.deepEqual(outcomes("rspec-json", report, { "a_spec.rb": "" }), {
    "(outside any test)": "failed",
    "a_spec.rb::is #<Cart:0x…>": "passed",
  });
});

Deno.test("durations add up for one id, and one that makes no sense is passed over", () => {
  const times = { a: "0.25", b: "1,204.5", c: "0,5", d: "soon", e: "-1", f: "1e999" };
  const cases = Object.entries(times).map(([name, time]) => `<testcase name="${name}" time="${time}"/>`).join("");
  const results = read("junit", suite(`${cases}<testcase name="a" time="1"/>`));
  assert.deepEqual(results.map(({ durationMs }) => durationMs), [1250, 1_204_500, 500, ...Array(3).fill(undefined)]);
});

Deno.test("a Go subtest's time is not counted twice", () => {
  const endings = ["TestA/x", "TestA", undefined].map((Test) => ({ Package: "m", Action: "pass", Test, Elapsed: 2 }));
  assert.deepEqual(read("go-json", lines(...endings)).map(({ durationMs }) => durationMs), [2000, undefined]);
});

Deno.test("a JUnit failure counts inside any wrapper, unless its test is still to do", () => {
  const cases = `<cases><testcase name="wrapped"><failure/></testcase></cases><testcase name="told" result="failed"/>
    <testcase name="soon"><skipped type="todo"/><failure/></testcase>
    <system-out><testcase name="printed"/></system-out>`;
  assert.deepEqual(outcomes("junit", suite(cases)), { wrapped: "failed", told: "failed", soon: "skipped" });
});

Deno.test("no character that a test prints makes its JUnit report unreadable", () => {
  const name = "a\0\ud83d&#0;&#xD83D;&#56832;&#xFFFF;&#99999999999;&#x1F600;\u{1F600}&#65;";
  assert.deepEqual(outcomes("junit", suite(`<testcase name="${name}"/>`)), { "a\u{1F600}\u{1F600}A": "passed" });
});

Deno.test("a JUnit report reads the same wherever its pieces are cut, and not at all if its end is missing", () => {
  const cases = '<testcase name="a&#27;&lt;\u{1F600}&#x1F600;"><system-out>&#0;&lt;</system-out><failure/></testcase>';
  const report = `\n <?xml version="1.0"?>${suite(cases)}`;
  const place = { root: "/shop", cwd: ".", snapshot: snapshotOf({}) };
  for (let cut = 0; cut < report.length; cut++) {
    const [found] = readReport("junit", [[report.slice(0, cut), report.slice(cut)]], place);
    assert.deepEqual([found.id, found.outcome], ["a<\u{1F600}\u{1F600}", "failed"]);
    refuses("junit", report.slice(0, cut), /is empty|is not well-formed/);
  }
});

Deno.test("a stray ampersand in a JUnit log does not swallow the failure after it", () => {
  refuses(
    "junit",
    suite('<testcase name="a"><system-out>&</system-out><failure/><system-out>;</system-out></testcase>'),
    /well-formed/,
  );
});

Deno.test("a report on disk is read in pieces, in UTF-8 or UTF-16, with or without a mark", async () => {
  await using repo = await TempRepo.committed({ "a.txt": "" });
  const report = suite(`<testcase name="${"é\u{1F600}".repeat(60_000)}"/><testcase name="ü"/>`);
  const utf16 = (text: string) => new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer);
  for (const bytes of [encodeText(report), encodeText(`\ufeff${report}`), utf16(report), utf16(`\ufeff${report}`)]) {
    await Deno.writeFile(repo.path("report.xml"), bytes);
    const place = { root: "/shop", cwd: ".", snapshot: snapshotOf({}) };
    assert.deepEqual(readReport("junit", readPieces([repo.path("report.xml")]), place), read("junit", report));
  }
});

Deno.test("only a plain TODO excuses a TAP failure, and not that of a subtest", () => {
  const failures = ["a #todos", "b #todo-list", "c # note # TODO", "d C# # TODO: soon"];
  const report = `1..5\n${failures.map((title) => `not ok - ${title}\n`).join("")}    not ok - x\nnot ok - e # TODO\n`;
  assert.deepEqual(Object.values(outcomes("tap", report)), ["failed", "failed", "failed", "skipped", "failed"]);
});

Deno.test("a TAP test outside the plan does not stand in for one that is missing", () => {
  refuses("tap", "1..2\nok 1\nok 3\n", /the number 3/);
  assert.equal(read("tap", "1..2\nok 2\nok 1\n").length, 2);
});

Deno.test("a Go test that starts and never ends is a failure, even if its package passes", () => {
  const starts = ["TestExits", "BenchmarkSum"].map((Test) => ({ Package: "m", Action: "run", Test }));
  assert.deepEqual(outcomes("go-json", lines(...starts, { Package: "m", Action: "pass" })), {
    "m::TestExits": "failed",
  });
});
