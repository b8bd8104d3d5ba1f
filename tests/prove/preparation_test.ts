import { preparationOf, proposedPreparation } from "../../src/gate/checks/preparation/mod.ts";
import { detectChecks } from "../../src/gate/checks/runners/mod.ts";
import { listingOf } from "../../src/gate/checks/selection/listing.ts";
import { setupOf } from "../../src/gate/evidence/plausibility.ts";
import { hashFields } from "../../src/snapshot/hashing/blake3.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { observeIn, script } from "./run_support.ts";

const say = (word: string, code = 0) => script(`console.log("${word}"); Deno.exit(${code})`);

Deno.test("`prepare` runs first and in order, unless the caller has prepared", async () => {
  await using repo = await TempRepo.create({});
  const check = { prepare: [say("one"), say("two")] };
  assert.equal((await observeIn(repo, say("run"), check)).output.tail, "one\ntwo\nrun");
  assert.equal((await observeIn(repo, say("run"), check, { prepared: true })).output.tail, "run");
});

Deno.test("a preparation that fails ends the check, and one that is not installed is an error", async () => {
  await using repo = await TempRepo.create({});
  const { exitCode, fault, output } = await observeIn(repo, say("run"), { prepare: [say("one", 3), say("two")] });
  assert.deepEqual([exitCode, output.tail], [3, "one"]);
  assert.match(fault, /^preparing failed: /);
  await assert.rejects(observeIn(repo, say("run"), { prepare: [["no-such-builder"]] }), /not installed/);
});

const JEST = { predicate: "tests-pass", run: ["jest", "{tests}"] } as const;
const treeOf = (manifests, others = {}) =>
  snapshotOf({
    ...Object.fromEntries(Object.entries(manifests).map(([at, value]) => [`${at}package.json`, JSON.stringify(value)])),
    ...others,
  });
const lines = (commands) => commands.map((words) => words.join(" "));

Deno.test("with no `prepare`, a JavaScript runner gets what the test script runs before it", () => {
  const steps = (scripts, check = {}) => lines(preparationOf({ ...JEST, ...check }, treeOf({ "": { scripts } })));
  assert.deepEqual(steps({ pretest: "tsc", test: "jest" }), ["npm run pretest"]);
  assert.deepEqual(steps({ build: "x", lint: "y", test: "npm run lint && npm run build && jest" }), ["npm run build"]);
  assert.deepEqual(steps({ test: "tsc -b && npm run unit", preunit: "x", unit: "jest" }), [
    "tsc -b",
    "npm run preunit",
  ]);
  assert.deepEqual(steps({ test: "tsc --noEmit && jest && npm run build", build: "x" }), []);
  assert.deepEqual(steps({ pretest: "eslint --fix .", test: "jest" }), []);
  assert.deepEqual(steps({ pretest: "tsc", test: "jest" }, { prepare: [] }), []);
  assert.deepEqual(steps({ pretest: "tsc", test: "jest" }, { run: ["npm", "test"] }), []);
});

Deno.test("in a workspace, the root's hook is proposed, or else builds of the dependencies in their order", () => {
  const built = (name, dependencies = {}) => ({ name, main: "dist/a.js", scripts: { build: "tsc" }, dependencies });
  const packages = { "a/": built("a", { b: "*" }), "b/": built("b"), "c/": built("c", { a: "*" }), "d/": built("d") };
  const proposed = (scripts, others = {}) => {
    const tree = treeOf({ "": { workspaces: ["*"], scripts }, ...packages }, others);
    return lines(proposedPreparation({ ...JEST, cwd: "c" }, listingOf(tree)));
  };
  assert.deepEqual(proposed({ pretest: "npm run build -ws", test: "npm test -ws" }), ["npm --prefix .. run pretest"]);
  assert.deepEqual(proposed({}, { "pnpm-lock.yaml": "" }), ["pnpm --dir ../b run build", "pnpm --dir ../a run build"]);
  assert.deepEqual(proposed({}, { "a/dist/a.js": "" }), ["npm --prefix ../b run build"]);
});

Deno.test("a Deno task's dependencies run first, and so do the files that `make test` generates", () => {
  const steps = (run, files) => lines(preparationOf({ ...JEST, run }, snapshotOf(files)));
  const tasks = { test: { command: "deno task build && deno test", dependencies: ["seed"] } };
  assert.deepEqual(steps(["deno", "test"], { "deno.json": JSON.stringify({ tasks }) }), [
    "deno task seed",
    "deno task build",
  ]);
  const files = {
    "Makefile": "test: up rates.py\n\tpytest\nrates.py: in.txt\n\tcp $< $@\nup:\n\t./up\n",
    "in.txt": "",
  };
  assert.deepEqual(steps(["python3", "-m", "pytest"], files), ["make rates.py"]);
  assert.deepEqual([steps(["make", "test"], files), steps(["go", "test"], files)], [[], []]);
});

Deno.test("`init` writes the preparation out, and it is part of the setup only where it is written", () => {
  const tree = treeOf({ "": { scripts: { pretest: "tsc", test: "node --test" } } }, { "a.test.js": "" });
  const { prepare, ...plain } = detectChecks(tree, { os: "linux", exists: () => false }).checks.test;
  assert.deepEqual(prepare, [["npm", "run", "pretest"]]);
  assert.notEqual(setupOf({ ...plain, prepare }), setupOf(plain));
  assert.equal(setupOf(plain), hashFields("setup", ['{"cwd":".","env":{},"report":"node-json"}']).slice(0, 32));
});
