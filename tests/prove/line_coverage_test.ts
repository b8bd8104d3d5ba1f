import { AssayError } from "../../src/host/error.ts";
import { mergeLineCoverage, readLineCoverage } from "../../src/prove/line_coverage/mod.ts";
import type { LineCoverage } from "../../src/ledger/observation.ts";
import type { CoverageFormat } from "../../src/gate/policy/check.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";

const snapshot = snapshotOf({
  "web/src/a.js": "",
  "web/src/index.js": "",
  "api/src/index.js": "",
  "py/one/util.py": "",
  "py/two/util.py": "",
  "py/two/cart.py": "",
  "go/go.mod": "module example.test/shop/v2\n",
  "go/m/m.go": "package m\nfunc F() {\n\tif rare {\n\t\t// Why.\n\t\tg()\n\t}\n}\n",
});

const read = (format: CoverageFormat, text: string, { root = "/p", cwd = "." } = {}) =>
  readLineCoverage(format, text, { root, cwd, snapshot });
const lcov = (path: string, ...counts: string[]) =>
  ["TN:", `SF:${path}`, "FN:1,f", ...counts.map((count) => `DA:${count}`), "end_of_record", ""].join("\n");
const cobertura = (sources: string[], filename: string) =>
  `<?xml version="1.0" ?><!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage>
  <sources>${sources.map((source) => `<source>${source}</source>`).join("")}</sources>
  <packages><package><classes><class filename="${filename}"><methods/>
  <lines><line number="1" hits="3"/><line number="2" hits="0"/></lines></class></classes></package></packages></coverage>`;
const plain = ({ files }: LineCoverage) =>
  Object.fromEntries([...files].map(([path, lines]) => [path, Object.fromEntries(lines)]));

Deno.test("a path may be absolute, relative to the check or to a package, or backslashed", () => {
  const spellings = [
    ["/p/web/src/a.js", {}],
    ["./src/a.js", { cwd: "web" }],
    ["src\\a.js", {}],
    ["c:\\p\\web\\src\\a.js", { root: "C:\\p" }],
  ] as const;
  for (const [path, place] of spellings) {
    const text = `\ufeff${lcov(path, "1,2,checksum", "2,0")}`.replaceAll("\n", "\r\n");
    assert.deepEqual(plain(read("lcov", text, place)), { "web/src/a.js": { 1: true, 2: false } }, path);
  }
});

Deno.test("a path that matches no file, or several, is reported and not guessed", () => {
  const paths = ["/elsewhere/web/src/a.js", "/p/dist/a.js", "src/index.js"];
  assert.deepEqual(read("lcov", paths.map((path) => lcov(path, "1,1")).join("")), {
    files: new Map(),
    unmatched: ["/elsewhere/web/src/a.js", "<root>/dist/a.js", "src/index.js"],
  });
});

Deno.test("a line ran if any record or run says so", () => {
  const [first, second] = [lcov("web/src/a.js", "1,1", "2,0", "3,0"), lcov("web/src/a.js", "1,0", "2,1")];
  const expected = { "web/src/a.js": { 1: true, 2: true, 3: false } };
  assert.deepEqual(plain(read("lcov", first + second)), expected);
  assert.deepEqual(plain(mergeLineCoverage([read("lcov", first), read("lcov", second)])), expected);
});

Deno.test("Cobertura's files are looked for in its sources", () => {
  const sources = ["/p/py/one", "/p/py/two"];
  assert.deepEqual(plain(read("cobertura", cobertura(sources, "cart.py"))), {
    "py/two/cart.py": { 1: true, 2: false },
  });
  assert.deepEqual(read("cobertura", cobertura(sources, "util.py")).unmatched, ["util.py"]);
  assert.deepEqual(read("cobertura", cobertura(["/usr/lib/other"], "cart.py")).unmatched, ["cart.py"]);
  assert.deepEqual([...read("cobertura", cobertura([], "two\\util.py")).files.keys()], ["py/two/util.py"]);
});

Deno.test("a Go profile is placed by go.mod, and counts only lines with code", () => {
  const blocks = ["m/m.go:2.10,3.10 1 1", "m/m.go:3.10,999999999999.3 1 0", "gone.go:1.1,2.1 1 1"];
  const coverage = read(
    "go-profile",
    `mode: set\n${blocks.map((block) => `example.test/shop/v2/${block}\n`).join("")}`,
  );
  assert.deepEqual(plain(coverage), { "go/m/m.go": { 2: true, 3: true, 5: false } });
  assert.deepEqual(coverage.unmatched, ["example.test/shop/v2/gone.go"]);
});

Deno.test("a report that is empty, cut short or in another format is refused", () => {
  const whole = {
    "lcov": lcov("web/src/a.js", "1,1"),
    "cobertura": cobertura([], "cart.py"),
    "go-profile": "mode: set\nm/m.go:2.10,3.10 1 1\n",
  };
  for (const [format, text] of Object.entries(whole)) {
    const others = Object.values(whole).filter((other) => other !== text);
    for (const bad of ["", text.slice(0, -6), "<coverage><project/></coverage>", ...others]) {
      assert.throws(() => read(format as CoverageFormat, bad), AssayError, `${format}: ${bad}`);
    }
  }
});
