import { changeBetween } from "../../src/gate/change/change.ts";
import { withGrammars } from "../../src/gate/io/grammars.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { changedExports } from "../../src/gate/summary/exports.ts";
import { countLines, markedLines } from "../../src/gate/summary/marked_lines.ts";
import { forgeRoot, permalink } from "../../src/gate/summary/permalinks.ts";
import { excerptOf, placesOf } from "../../src/gate/summary/places.ts";
import { changedTests } from "../../src/gate/summary/tests.ts";
import { secretLines } from "../../src/host/secrets/mod.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";

const changeOf = (before, after, policy = '{ "review": "evidence" }') =>
  withGrammars(changeBetween(parsePolicy(policy), snapshotOf(before), snapshotOf(after)));
const at = (from, more) => ({ path: "a.py", from, to: from, ...more });

Deno.test("each changed line has one mark: a replaced one on its heir, a deleted one on itself", async () => {
  const change = await changeOf(
    { "a.py": "a = 1\nkeep()\nb = 1\nkeep()\ncheck()\nkeep()\nc = 1\n" },
    { "a.py": "a = 2\nkeep()\nb = 2\nkeep()\nkeep()\nc = 1\nd = 1\n" },
  );
  const findings = { held: [at(1)], look: [at(5, { reason: "unheld" }), at(1, { to: 7, reason: "size" })] };
  const lines = markedLines(change, findings, "a.py");
  assert.deepEqual(lines.filter(({ holding }) => holding).map(({ text, holding }) => [text.trim(), holding]), [
    ["a = 2", "held"],
    ["b = 2", "unjudged"],
    ["check()", "unheld"],
    ["d = 1", "unjudged"],
  ]);
  assert.deepEqual(countLines(lines), { look: 1, held: 1, unjudged: 2, exempt: 0 });
  assert.deepEqual(excerptOf(lines, [at(5)]).lines.map(({ text }) => text), ["check()", "keep()"]);
});

Deno.test("a long place quotes its new lines, and counts the rest", async () => {
  const text = (value) => Array.from({ length: 20 }, (_, n) => `v${n} = ${value}\r\n`).join("");
  const lines = markedLines(await changeOf({ "a.py": text(1) }, { "a.py": text(2) }), {}, "a.py");
  const excerpt = excerptOf(lines, [at(1, { to: 20 })]);
  assert.deepEqual([excerpt.lines.length, excerpt.lines[0].text, excerpt.more], [8, "v0 = 2", 32]);
});

Deno.test("what lies together is one place, and so is a file that a rule guards", () => {
  const look = [["rule", 1, "r"], ["rule", 9, "r"], ["unheld", 4, "x"], ["unheld", 4, "y"], ["unheld", 6, "x"]];
  const places = placesOf(look.map(([reason, line, detail]) => at(line, { reason, detail })));
  assert.deepEqual(places.map(({ spans, details }) => [spans.map(({ from }) => from), details]), [
    [[1, 9], ["r"]],
    [[4], ["x", "y"]],
    [[6], ["x"]],
  ]);
});

Deno.test("tests are added, edited or removed, and not when they move or are laid out anew", async () => {
  const file = (tests) =>
    Object.entries(tests).map(([name, body]) => `def test_${name}():\n    assert ${body}\n`).join("");
  const before = { "test_a.py": file({ same: "f(1)", moved: "f(2)", value: "f(3)", old: "f(4)", gone: "f(5)" }) };
  const after = {
    "test_a.py": file({ same: "f( 1 )", value: "f(30)", renamed: "f(4)", fresh: "f(6)" }),
    "test_b.py": file({ moved: "f(2)", idle: "f(7)" }),
  };
  const runs = [["a.py::test_fresh[1]", "passes"], ["a.py::test_fresh[2]", "fails"], ["b.py::test_idle", "passes"]]
    .map(([id, withoutChange]) => ({ id: `test_${id}`, withoutChange }));
  const told = (tests) =>
    tests.map((test) => [test.change, test.title ?? test.path, test.withoutChange].join(" ").trim());
  assert.deepEqual(told(changedTests(await changeOf(before, after), runs)), [
    "added test_fresh fails",
    "added test_idle passes",
    "edited test_value",
    "edited test_renamed",
    "removed test_gone",
  ]);
  assert.deepEqual(told(changedTests(await changeOf(before, after, "{}"), [])), [
    "edited test_a.py",
    "added test_b.py",
  ]);
});

Deno.test("a name that moves within its module is still exported, and a test's names are not", async () => {
  const change = await changeOf(
    { "m/a.ts": "export const moved = 1;\nexport const gone = 1;\n" },
    { "m/b.ts": "export const moved = 1;\nexport const fresh = 1;\n", "m/b_test.ts": "export const helper = 1;\n" },
    "{}",
  );
  assert.deepEqual(changedExports(change), [
    { change: "removed", name: "gone", path: "m/a.ts" },
    { change: "added", name: "fresh", path: "m/b.ts" },
  ]);
});

Deno.test("a permalink follows the forge, and never carries what signs a remote in", () => {
  const link = (remote, path = "a.ts") => {
    const root = forgeRoot(`${remote}\n`, "c0ffee", "api/");
    return permalink(root && { ...root, except: ["edited.ts"] }, path, { from: 3, to: 5 });
  };
  for (
    const remote of ["git@github.com:o/r.git", "https://x:y@github.com/o/r/", "ssh://git@ssh.github.com:443/o/r.git"]
  ) {
    assert.equal(link(remote), "https://github.com/o/r/blob/c0ffee/api/a.ts#L3-L5");
  }
  assert.equal(
    link("https://gitlab-ci-token:t@gitlab.example.test:8443/group/sub/r.git", "(a) #1.md"),
    "https://gitlab.example.test:8443/group/sub/r/-/blob/c0ffee/api/%28a%29%20%231.md?plain=1#L3-5",
  );
  assert.equal(link("git@github.com:o/r.git", "edited.ts"), undefined);
  for (const remote of ["", "../github.com/o/r", "git@example.test:o/r.git", "https://github.com/o/r)[x](y"]) {
    assert.equal(link(remote), undefined, remote);
  }
});

Deno.test("every line of a key is secret, even of one that is cut short", async () => {
  const key = ["-----BEGIN RSA PRIVATE", "KEY-----\nMIIE\nAAAA\n-----END RSA PRIVATE", "KEY-----"].join(" ");
  assert.deepEqual([...await secretLines("a.py", `a = 1\nb = """${key}"""\nc = 1\n`)], [2, 3, 4, 5]);
});
