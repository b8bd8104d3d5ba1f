import { buildGraph } from "../../src/graph/build.ts";
import { changeBetween } from "../../src/gate/change/change.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { DENO_TEST, MAIL, shop, UNIT } from "../support/shop.ts";

const CODE = { "app.py": "", "tests/test_app.py": "import app\n" };
const policyOf = (check) =>
  parsePolicy(JSON.stringify({ checks: { unit: { predicate: "tests-pass", report: "junit", ...check } } }));
const scripts = (table) => JSON.stringify({ scripts: table });

const SUPPORT: Record<string, [check: object, support: Record<string, string>, others?: Record<string, string>]> = {
  "a Makefile, what it includes, and the scripts of the target and its prerequisites": [
    { run: ["make", "test", "OUT={report}"] },
    {
      "Makefile":
        "include mk/a.mk\r\nPY := python3\r\nship:\r\n\t./ship.sh\r\ntest: data\r\n\t@$(PY) \\\r\n tools/go.py\r\n",
      "mk/a.mk": "data:\n\tcd tools && sh fill.sh\n",
      "tools/go.py": "",
      "tools/fill.sh": "",
    },
    { "ship.sh": "" },
  ],
  "a script and what it sources, but not the product that it runs": [
    { run: ["bash", "-e", "all.sh"] },
    { "all.sh": '. "$(dirname $0)/env.sh"\npython3 app.py # ./ship.sh\n', "env.sh": "" },
    { "ship.sh": "" },
  ],
  "what package scripts and their hooks run": [
    { run: ["npm", "run", "verify"] },
    { "all.sh": "", "tools/seed.js": "" },
    { "package.json": scripts({ preverify: "node tools/seed.js", verify: "npm run x", x: "A=1 ./all.sh" }) },
  ],
  "what `prepare` runs": [{ run: ["pytest"], prepare: [["node", "make.js"]] }, { "make.js": "" }],
  "files that shadow the runner, even if the product imports them": [
    { run: ["python3", "-m", "pytest"] },
    { "pytest.py": "", "_pytest/__init__.py": "" },
    { "lib.py": "import pytest\n", "docs/pytest.py": "" },
  ],
  "no script that the product imports": [{ run: ["python3", "main.py"] }, {}, {
    "main.py": "",
    "lib.py": "import main\n",
  }],
};

for (const [name, [check, support, others]] of Object.entries(SUPPORT)) {
  Deno.test(`test support: ${name}`, () => {
    const graph = buildGraph(snapshotOf({ ...CODE, ...support, ...others }), policyOf(check).graph);
    const found = [...graph.snapshot.files.keys()].filter((path) => graph.testRole(path) === "support");
    assert.deepEqual(found, Object.keys(support).sort());
    const cone = graph.reachedFrom(["tests/test_app.py"]);
    assert.deepEqual(found.filter((path) => !cone.has(path)), []);
  });
}

Deno.test("a manifest is an edited test only if a script that a check calls differs", () => {
  const tree = (table) => snapshotOf({ ...CODE, "package.json": scripts({ verify: "a", ship: "a", ...table }) });
  const edited = (table) =>
    changeBetween(policyOf({ run: ["npm", "run", "verify"] }), tree({}), tree(table)).editedTests;
  assert.deepEqual([edited({ verify: "b" }), edited({ ship: "b" })], [["package.json"], []]);
});

Deno.test("a bug cannot be hidden by deselecting its test in the check's script", async () => {
  const launcher = `const [program, ...args] = ${JSON.stringify([...DENO_TEST, "--filter=s"])};
Deno.exit(new Deno.Command(program, { args: [...args, ...Deno.args] }).outputSync().code);\n`;
  const unit = { ...UNIT, run: ["deno", "run", "-A", "launch.js", "--junit-path={report}", "{tests}"] };
  await using repo = await shop({ files: { "launch.js": launcher }, policy: { checks: { unit } } });
  await repo.replace(MAIL, "Hello", "Howdy");
  await repo.replace("launch.js", "--filter=s", "--filter=signs");
  await repo.proveAndAccept();
  await repo.fails("behavior-preserved", "tests/mail", "failed", /greets/);
});
