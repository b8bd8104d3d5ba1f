import { checkFacts } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { check } from "./support.ts";

const SHOP = {
  "package.json": "{}",
  "ui/page.ts": 'import { total } from "../cart/mod.ts";\nexport const page = total;\n',
  "cart/mod.ts": 'export * from "./total.ts";\n',
  "cart/total.ts":
    'import { round } from "../money/round.ts";\n// export const ghost = 1;\nexport const total = round;\n',
  "money/round.ts": "export function round() {}\nfunction hidden() {}\n",
  "plugins/load.ts": "export const load = (name: string) => import(name);\n",
  "notes.txt": "export const a = 1;",
};

const exported = (path: string, name: string) => ({ kind: "file_exports", path, name });
const depends = (path: string, on: string, kind = "dependency_present") => ({ kind, path, on });

Deno.test("exports are those of the code, and follow `export *`", async () => {
  const { results } = await check(SHOP, [
    exported("money/round.ts", "round"),
    exported("cart/mod.ts", "total"),
    exported("money/round.ts", "hidden"),
    exported("cart/total.ts", "ghost"),
    exported("cart/mod.ts", "round"),
    exported("notes.txt", "a"),
    { kind: "file_exports", path: "money/round.ts", observe: true },
  ]);
  const expected = ["VERIFIED", "VERIFIED", "REFUTED", "REFUTED", "INCONCLUSIVE", "INCONCLUSIVE", "OBSERVED"];
  assert.deepEqual(results.map(({ verdict }) => verdict), expected);
  assert.deepEqual(results[6]!.actual, ["round"]);
});

Deno.test("a member of what CommonJS exports whole is not refuted", async () => {
  const files = { "res.js": "var res = {};\nmodule.exports = res;\nres.send = function () {};\n" };
  const { results } = await check(files, [exported("res.js", "send"), exported("res.js", "sned")]);
  assert.deepEqual(results.map(({ verdict }) => verdict), ["INCONCLUSIVE", "REFUTED"]);
});

Deno.test("dependencies come with their chain, in a repository or outside one", async () => {
  await using repo = await TempRepo.committed(SHOP);
  const claims = [
    depends("ui/page.ts", "money"),
    depends("money", "ui", "dependency_absent"),
    depends("ui", "money/round.ts", "dependency_absent"),
    depends("money", "cart"),
    depends("money", "typo", "dependency_absent"),
  ];
  for (const { results } of [await checkFacts(claims, { cwd: repo.root }), await check(SHOP, claims)]) {
    assert.deepEqual(results.map(({ verdict }) => verdict), [
      "VERIFIED",
      "VERIFIED",
      "REFUTED",
      "REFUTED",
      "INCONCLUSIVE",
    ]);
    assert.deepEqual(results[2]!.actual, ["ui/page.ts", "cart/mod.ts", "cart/total.ts", "money/round.ts"]);
  }
  assert.equal((await checkFacts([depends("page.ts", "../money")], { cwd: repo.path("ui") })).verified, 1);
});

Deno.test("where the graph only assumes a use, neither claim is verified", async () => {
  const report = await check(SHOP, [depends("plugins", "money"), depends("plugins", "money", "dependency_absent")]);
  assert.equal(report.inconclusive, 2);
});
