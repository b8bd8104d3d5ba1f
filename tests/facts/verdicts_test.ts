import { diskSource } from "../../src/facts/io/source.ts";
import { checkFacts, factsExitCode, parseClaims } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { bytesAt, check, folderWith, MZ, verdictsOf } from "./support.ts";

const FILES = { f: MZ };

Deno.test("what cannot be understood, or asserts nothing, is inconclusive and no pass", async () => {
  const claims = [
    { kind: "byte_at" },
    { kind: "constructor" },
    bytesAt(0, "4d5a", { ofset: 1 }),
    bytesAt(0, ""),
    { kind: "bytes_at", offset: 0 },
    bytesAt(0, "4d5a", { length: 4 }),
    { kind: "pattern_present", pattern: "?? ??" },
    { kind: "string_present", value: "" },
    { kind: "regex_present", pattern: ".*" },
    { kind: "line_present", line: " " },
    { kind: "pattern_present" },
    { kind: "string_present", observe: true },
    { kind: "line_absent", line: "MZ", observe: true },
    bytesAt(0, "4d", { path: "missing" }),
    bytesAt(0, "4d", { path: "." }),
    bytesAt(0, "4d", { path: "a\0b" }),
  ];
  const report = await check(FILES, claims);
  assert.deepEqual([report.inconclusive, factsExitCode(report)], [claims.length, 1]);
  assert.match(report.results[0]!.detail, /did you mean "bytes_at"/);
  assert.match(report.results[2]!.detail, /did you mean "offset"/);
});

Deno.test("observing reads a value and asserts nothing", async () => {
  const report = await check({ "f.json": '{"n": 5}' }, [
    { kind: "bytes_at", offset: 0, length: 2, observe: true },
    { kind: "u16_at", offset: 0, expected: 1, observe: true },
    { kind: "field", pointer: "/n", observe: true },
    { kind: "number", pointer: "/n", observe: true },
    { kind: "string_present", value: '"', observe: true },
  ]);
  assert.deepEqual(report.results.map(({ actual }) => actual), ["7b22", 0x227b, 5, 5, { count: 2, offsets: [1, 3] }]);
  assert.deepEqual([report.observed, report.weight, factsExitCode(report), factsExitCode(report, true)], [5, 0, 0, 1]);
});

Deno.test("a refutation invalidates all that rests on it, in any order", async () => {
  const claims = [
    bytesAt(2, "90", { id: "top", depends_on: ["middle"] }),
    bytesAt(9, "00", { id: "middle", depends_on: "base" }),
    bytesAt(0, "7f45", { id: "base" }),
  ];
  for (const order of [claims, claims.toReversed()]) {
    const { results } = await check(FILES, order);
    const { verdict, was, because, weight } = results.find(({ id }) => id === "top")!;
    assert.deepEqual([verdict, was, because, weight], ["INVALIDATED", "VERIFIED", "base", 0]);
    assert.equal(results[1]!.was, "INCONCLUSIVE");
  }
});

Deno.test("a claim that rests on an inconclusive one is not verified, however long the chain", async () => {
  const chain = Array.from(
    { length: 2000 },
    (_, at) => ({ kind: "file_hash", observe: true, id: at + 1, depends_on: [at] }),
  );
  const report = await check(FILES, [
    bytesAt(0, "4d", { depends_on: [2000] }),
    ...chain,
    bytesAt(9, "00", { id: 0 }),
  ]);
  assert.deepEqual([report.inconclusive, report.results[0]!.because], [report.total, "0"]);
});

Deno.test("malformed claims are named by position and field", async () => {
  const good = bytesAt(0, "4d", { id: "a" });
  const cases: [unknown, RegExp][] = [
    [bytesAt("zero", "4d"), /claim 2, field "offset"/],
    [bytesAt(0, "4d5"), /claim 2, field "expected"/],
    [{ kind: "pattern_present", pattern: "4? 5a" }, /claim 2, field "pattern"/],
    [{ kind: "bytes_at", expected: "4d" }, /claim 2, field "offset": this key is missing/],
    [{ offset: 0 }, /claim 2, field "kind"/],
    ["text", /claim 2: a claim must be a JSON object/],
    [bytesAt(0, "4d", { observe: "yes" }), /claim 2, field "observe"/],
    [good, /claim 2, field "id": the id "a" repeats that of claim 1/],
    [bytesAt(0, "4d", { depends_on: ["b"] }), /claim 2, field "depends_on": unknown id "b"/],
    [
      bytesAt(0, "4d", { id: "b", depends_on: ["a", "b"] }),
      /claim 2, field "depends_on": there is a cycle through "b"/,
    ],
  ];
  for (const [claim, message] of cases) await assert.rejects(check(FILES, [good, claim]), message);
  await assert.rejects(check(FILES, []), /no claims/);
  await assert.rejects(check({}, [good]), /claim 1, field "path"/);
});

Deno.test("claims files are read in the shapes that people write", () => {
  const one = '{"kind": "a"}';
  for (const text of [`[${one}, ${one},] // two`, `{"claims": [${one}, ${one}]}`, `${one}\r\n\r\n${one}\r\n`]) {
    assert.deepEqual(parseClaims(text, "f"), [{ kind: "a" }, { kind: "a" }]);
  }
  assert.throws(() => parseClaims(`${one}\n{"kind": }`, "f"), /f, line 2/);
});

Deno.test({
  name: "a confined check follows no path out of its root, links included",
  ignore: Deno.build.os === "windows",
  async fn() {
    await using folder = await folderWith({ "root/in": MZ, "outside": MZ });
    await Deno.symlink("../outside", folder.path("root/link"));
    await Deno.symlink("../nothing", folder.path("root/dangling"));
    await Deno.symlink("..", folder.path("root/up"));
    await Deno.symlink("in", folder.path("root/alias"));
    const checkPath = (path: string) =>
      checkFacts([bytesAt(0, "4d5a", { path })], { cwd: folder.path("root"), confineTo: folder.path("root") });
    for (const path of ["../outside", folder.path("outside"), "link", "dangling", "up/outside", "up/nothing"]) {
      await assert.rejects(checkPath(path), /leads outside the project/, path);
    }
    assert.equal((await checkPath("alias")).verified, 1);
  },
});

Deno.test("a file that changes after it was hashed gives no more answers", async () => {
  await using folder = await folderWith(FILES);
  const source = await diskSource("f", folder.path("f"));
  await folder.write("f", "other bytes");
  await assert.rejects(source!.read(0, 2), /changed while it was being read/);
  assert.deepEqual(await verdictsOf({ empty: "" }, [bytesAt(0, "00"), { kind: "string_present", value: "a" }]), [
    "INCONCLUSIVE",
    "REFUTED",
  ]);
});

Deno.test("a claims file may come in a code fence, and with comments between its lines", () => {
  const text = '```jsonl\r\n# first\r\n{"kind": "a"}\r\n  // second\r\n{"kind": "b"}\r\n```\r\n';
  assert.deepEqual(parseClaims(text, "claims.jsonl"), [{ kind: "a" }, { kind: "b" }]);
  assert.throws(() => parseClaims("```\n[\n{,}]\n```", "claims.json"), /claims.json, line 3/);
});
