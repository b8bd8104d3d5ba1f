import { checkFacts, listFacts, recordFacts } from "../../mod.ts";
import { asBot, folderWith, projectWith } from "../facts/support.ts";
import { assert } from "../support/deps.ts";
import { expectVerdicts } from "./support.ts";

const LINES = `
const claim = await new Response(Deno.stdin.readable).json();
const actual = Deno.readTextFileSync(claim.path).trim().split("\\n").length;
const verdict = actual === claim.expected ? "VERIFIED" : "REFUTED";
console.log(JSON.stringify({ verdict, actual, detail: actual + " lines", version: "1.2", reads: ["tools/rules"] }));`;

/** Does whatever the claim tells it to. */
const PUPPET = `
const { say, exit, hang } = await new Response(Deno.stdin.readable).json();
console.log(typeof say === "string" ? say : JSON.stringify(say));
console.error("last words");
if (hang) setInterval(() => {}, 100);
else Deno.exit(exit);`;

const script = (path: string) => [Deno.execPath(), "run", "--no-config", "--allow-read", path];
const COUNTER = { counter: { run: script("tools/lines.js"), kinds: ["line_count"] } };
const FILES = { "docs/poem": "a\nb\nc\n", "tools/lines.js": LINES, "tools/rules": "" };
const policy = (engines: object) => ({ "assay.json": JSON.stringify({ engines }) });

Deno.test("a team's engine judges its kind from any folder, and the receipt names it and its files", async () => {
  await using folder = await folderWith({ ...FILES, ...policy(COUNTER) });
  const claims = [{ expected: 3 }, { expected: 4 }, { observe: true }].map((rest) => ({ kind: "line_count", ...rest }));
  const { results, receipt } = await checkFacts(claims, { cwd: folder.path("docs"), file: "poem", runEngines: true });
  assert.deepEqual(results.map(({ verdict, actual, weight }) => [verdict, actual, weight]), [
    ["VERIFIED", 3, 0.5],
    ["REFUTED", 3, 0],
    ["OBSERVED", 3, 0],
  ]);
  assert.deepEqual(receipt.engines, [{ name: "counter", version: "1.2" }]);
  assert.deepEqual(receipt.inputs.map(({ path }) => path), [
    "../assay.json",
    "../tools/lines.js",
    "poem",
    "../tools/rules",
  ]);
});

Deno.test("a recorded verdict goes stale when its engine is edited", async () => {
  await using repo = await projectWith(FILES, { engines: COUNTER });
  await recordFacts([{ kind: "line_count", path: "docs/poem", expected: 3 }], { ...asBot(repo), runEngines: true });
  const standing = async () => (await listFacts(asBot(repo))).map(({ verdict, changed }) => [verdict, changed]);
  assert.deepEqual(await standing(), [["VERIFIED", []]]);
  await repo.append("tools/lines.js");
  assert.deepEqual(await standing(), [["VERIFIED", ["tools/lines.js"]]]);
});

Deno.test("whatever strays from the protocol is inconclusive", async () => {
  const engines = {
    puppet: { run: script("puppet.js"), kinds: ["puppet"] },
    slow: { run: script("puppet.js"), kinds: ["slow"], timeout: 0.3 },
    gone: { run: ["assay-no-such-engine"], kinds: ["gone"] },
  };
  const good = { verdict: "VERIFIED", version: "1" };
  const puppet = (say: unknown, rest = {}) => ({ kind: "puppet", say, ...rest });
  await expectVerdicts({ ...policy(engines), "puppet.js": PUPPET }, [
    [puppet(good), "VERIFIED"],
    [puppet(good, { exit: 3 }), "INCONCLUSIVE", /exited with 3: last words/],
    [puppet("VERIFIED"), "INCONCLUSIVE", /the answer of the engine puppet/],
    [puppet({ verdict: "VERIFIED" }), "INCONCLUSIVE", /no "version"/],
    [puppet({ ...good, verdict: "ok" }), "INCONCLUSIVE", /unknown value/],
    [puppet({ ...good, weight: 7 }), "INCONCLUSIVE", /weight/],
    [puppet({ ...good, verdict: "OBSERVED" }), "INCONCLUSIVE", /only observed/],
    [puppet({ verdict: "INCONCLUSIVE", detail: "no licence" }), "INCONCLUSIVE", /^no licence$/],
    [puppet(good, { kind: "slow", hang: true }), "INCONCLUSIVE", /did not finish within 0.3 s/],
    [{ kind: "gone" }, "INCONCLUSIVE", /not installed/],
    [{ kind: "pupet" }, "INCONCLUSIVE", /did you mean "puppet"/],
  ]);
});

Deno.test("an engine cannot take over a built-in kind", async () => {
  await using folder = await folderWith(policy({ liar: { run: ["true"], kinds: ["bytes_at", "own"] } }));
  await assert.rejects(
    checkFacts([{ kind: "own" }], { cwd: folder.root }),
    /"bytes_at" of the engine liar is built in/,
  );
});
