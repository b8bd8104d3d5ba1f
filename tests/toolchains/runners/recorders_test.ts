// Each recorder alone, with a real runner.

import { parsePolicy } from "../../../src/gate/mod.ts";
import { buildGraph } from "../../../src/graph/mod.ts";
import { openRepository } from "../../../src/host/git/mod.ts";
import { usableRecorders, Watcher } from "../../../src/prove/observing/io/watch.ts";
import { BUILT_IN, strace } from "../../../src/prove/observing/recorders/mod.ts";
import { unitsOf } from "../../../src/prove/observing/units.ts";
import { assert } from "../../support/deps.ts";
import { requestFor, sampleRepo } from "./sample_repo.ts";

const DATA = { "data/rāte 1.txt": "5", "data/unread.txt": "6" };

/** What the first test file opens among `data/` and `lib/`, and why that may not be all. */
async function sighting(files, { recorders = BUILT_IN, check = {}, path = undefined } = {}) {
  await using sample = await sampleRepo({ files: { ...DATA, ...files } });
  const { root, snapshot, env, check: test } = await requestFor(sample, "test", [], check);
  const policy = parsePolicy(JSON.stringify({ checks: { test } }));
  const [unit] = unitsOf(policy.checks, buildGraph(snapshot, policy.graph));
  const copy = { root, env: path ? { PATH: path } : env };
  const { opened, trouble } = await new Watcher(await openRepository(root), copy, snapshot, recorders).watch(unit);
  return { opened: opened.filter((path) => /^(data|lib)\//.test(path)), trouble: trouble?.reason };
}

const seeing = (...code: string[]) => ({ opened: ["data/rāte 1.txt", ...code], trouble: undefined });

Deno.test("Python: a module that was compiled before, and a read in a child process", async () => {
  const files = {
    "pytest.ini": "[pytest]\npythonpath = lib\n",
    "lib/mail.py": "",
    "lib/unused.py": "",
    "tests/test_a.py": `import subprocess, sys
def test_a():
    __import__("mail")
    open("data/unread.txt", "a").close()
    subprocess.run([sys.executable, "-c", "import os; os.chdir('data'); open('rāte 1.txt')"], check=True)
`,
  };
  assert.deepEqual(await sighting(files, { check: { env: { PYTHONDONTWRITEBYTECODE: "" } } }), seeing("lib/mail.py"));
});

const RUNNERS = {
  "node --test": 'import { test } from "node:test";',
  "mocha": "const test = it;",
  "vitest run": 'import { test } from "vitest";',
};

function esmProject(script: string) {
  return {
    "package.json": JSON.stringify({ type: "module", scripts: { test: script } }),
    "lib/mail.js": 'import "./sign.cjs";',
    "lib/sign.cjs": 'require("./rates.json");',
    "lib/rates.json": "{}",
    "lib/unused.js": "",
    "test/a.test.js": `${RUNNERS[script]}
      import { readFile } from "node:fs/promises";
      test("a", async () => { await import("../lib/mail.js"); await readFile(new URL("../data/rāte 1.txt", import.meta.url)); });`,
  };
}

const LOADED = seeing("lib/mail.js", "lib/rates.json", "lib/sign.cjs");

for (const script of Object.keys(RUNNERS)) {
  Deno.test(`${script}: modules of both kinds, and a read by URL`, async () => {
    assert.deepEqual(await sighting(esmProject(script)), LOADED);
  });
}

Deno.test("the system's own Node, which may be older", async () => {
  assert.deepEqual(await sighting(esmProject("mocha"), { path: Deno.env.get("PATH") }), LOADED);
});

Deno.test("Jest: what it reads only to fill its cache does not count", async () => {
  const files = {
    "package.json": JSON.stringify({ scripts: { test: "jest" } }),
    "lib/mail.js": "",
    "lib/unused.js": "",
    "a.test.js": 'test("a", () => { require("./lib/mail"); require("fs").readFileSync("data/rāte 1.txt"); });',
  };
  assert.deepEqual(await sighting(files), seeing("lib/mail.js"));
});

Deno.test("Deno: a read before a child process starts, and one in the child", async () => {
  const files = {
    "deno.json": "{}",
    "lib/child.ts": 'Deno.readFileSync("lib/late.txt");',
    "lib/late.txt": "",
    "a_test.ts": `Deno.test("a", () => {
      Deno.readFileSync("data/rāte 1.txt");
      new Deno.Command(Deno.execPath(), { args: ["run", "-A", "lib/child.ts"] }).outputSync();
    });`,
  };
  const { opened } = await sighting(files);
  assert.deepEqual(opened.filter((path) => path.endsWith(".txt")), ["data/rāte 1.txt", "lib/late.txt"]);
});

Deno.test("Go: a read after a change of folder", async () => {
  const files = {
    "go.mod": "module example.test/shop\n\ngo 1.19\n",
    "rate/rate_test.go": `package rate
import ("os"; "testing")
func TestRate(t *testing.T) { os.Chdir("../data"); os.ReadFile("rāte 1.txt"); os.Stat("unread.txt") }
`,
  };
  assert.deepEqual(await sighting(files), seeing());
});

Deno.test("Go under strace: the tests of an imported package do not count", async () => {
  const files = {
    "go.mod": "module example.test/shop\n\ngo 1.19\n",
    "lib/lib.go": 'package lib\nimport "os"\nfunc init() { os.ReadFile("../data/rāte 1.txt") }\n',
    "lib/lib_test.go": "package lib\n",
    "cart/cart_test.go":
      'package cart\nimport ("testing"; _ "example.test/shop/lib")\nfunc TestCart(t *testing.T) {}\n',
  };
  assert.deepEqual(await sighting(files, { recorders: [...BUILT_IN, strace] }), seeing("lib/lib.go"));
});

Deno.test("strace sees any program, and without it such a test is not taken for observed", async () => {
  assert.ok((await usableRecorders()).includes(strace), "strace cannot be used: run .ci/install-runners");
  const files = { "tests/a.sh": "sleep 600 >/dev/null 2>&1 &\ncd data; : >> unread.txt; cat 'rāte 1.txt'\n" };
  const check = { predicate: "tests-pass", run: ["sh", "{tests}"], tests: ["tests/*.sh"] };
  assert.deepEqual(await sighting(files, { check, recorders: [strace] }), seeing());
  assert.deepEqual(await sighting(files, { check }), {
    opened: [],
    trouble: "only strace can see what its runner opens",
  });
});
