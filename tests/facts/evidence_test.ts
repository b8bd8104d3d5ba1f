// Facts about the change, which the ledger's runs decide.

import * as assay from "../../mod.ts";
import { names, testName } from "../../src/facts/change/test_name.ts";
import { adding, FREE, SHOUT, team, testOf } from "../holding/support.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, MAIL_TESTS, UNIT } from "../support/shop.ts";
import { TempRepo } from "../support/temp_repo.ts";

const passes = (test: string) => ({ kind: "test_passes", test });
const fixed = (test: string) => ({ kind: "test_fixed", test });
const [HELD, KEPT] = [{ kind: "change_held" }, { kind: "exports_kept" }];
const SHOUTS = testOf("shouts", 'equal(all.shout("a"), "A!");');

/** Asserts what each claim comes to, as "VERDICT detail". */
async function expect(repo, cases: [object, RegExp][]) {
  const { results } = await assay.checkFacts(cases.map(([claim]) => claim), { cwd: repo.root, base: "main" });
  cases.forEach(([, wanted], at) => assert.match(`${results[at].verdict} ${results[at].detail}`, wanted));
}

Deno.test("a test is named by its id, or the end of it, as its runner's users write that", () => {
  const python = { id: "tests/test_cart.py::TestTax > test_rounds[1::2]", file: "tests/test_cart.py" };
  const cases = [
    [python, "tests/test_cart.py::TestTax::test_rounds", true],
    [python, ".\\tests\\test_cart.py::test_rounds", true],
    [python, "test_rounds[1::2]", true],
    [python, "test_rounds[3]", false],
    [python, "test_round", false],
    [python, "TestTax", false],
    [python, "tests/test_mail.py::test_rounds", false],
    [{ id: "example.com/shop::TestTotal/empty", file: "total_test.go" }, "total_test.go::TestTotal", true],
    [{ id: "example.com/shop::TestTotal/empty" }, "example.com/shop::TestTotal/empty", true],
    [{ id: "gopkg.in::TestTotal" }, "gopkg.in::TestTotal", true],
    [{ id: "src/lib.rs::cart::tests::rounds" }, "tests::rounds", true],
    [{ id: "a.test.js::cart > never rounds up" }, "rounds up", false],
    [{ id: "a.test.js::cart > GET /a" }, "GET", false],
  ];
  for (const [test, name, wanted] of cases) assert.equal(names(testName(name), test), wanted, name);
});

Deno.test("facts about tests are inconclusive until a run shows them, and again after an edit", async () => {
  const more = testOf("still greets", "") + 'Deno.test.ignore("sleeps", () => {});\n';
  await using repo = await adding(SHOUT, SHOUTS + more);
  const unproved = [passes("shouts"), fixed("shouts"), HELD].map((claim) => [claim, /^INCONCLUSIVE .*assay prove/]);
  await expect(repo, unproved);
  const { runs } = await repo.prove();
  await expect(repo, [
    [passes("shouts"), /^VERIFIED .*run by agent/],
    [fixed(`${MAIL_TESTS}::shouts`), /^VERIFIED/],
    [HELD, /^VERIFIED tests hold 1 stretch/],
    [fixed("still greets"), /^REFUTED .* passes without the change too/],
    [fixed("greets"), /^INCONCLUSIVE nothing shows how/],
    [passes("sleeps"), /^INCONCLUSIVE .* was skipped/],
    [passes("adds up"), /^INCONCLUSIVE no fresh run lists it/],
    [passes("whispers"), /^INCONCLUSIVE/],
    [passes(`${MAIL_TESTS}::whispers`), /^REFUTED there is no test "whispers"/],
    [passes("tests/no_test.ts::shouts"), /^REFUTED there is no file/],
  ]);

  const { receipt } = await assay.recordFacts([passes("shouts")], repo.as("agent"));
  const byAnother = await assay.recordFacts([HELD], repo.as("critic"));
  assert.match(byAnother.results[0].detail, /only agent's run shows it/);
  const replayed = async () => (await assay.replayReceipt(receipt, { cwd: repo.root })).outcome;
  const isFresh = async () => (await assay.listFacts(repo.as())).at(-1).fresh;
  assert.deepEqual([await replayed(), await isFresh()], ["same verdict", true]);

  const run = runs.find(({ predicate }) => predicate === "tests-pass");
  await repo.review(run.claim, "refute");
  await expect(repo, [[passes("shouts"), /^INCONCLUSIVE .*disputed/]]);
  assert.deepEqual([await replayed(), await isFresh()], ["the input has changed", false]);
  await repo.append(MAIL);
  await expect(repo, unproved);
});

Deno.test("a failure refutes its own test alone, a survivor that the change is held, and a flaky test shows nothing", async () => {
  await using repo = await adding(FREE, testOf("ships", "equal(all.shipsFree(9000), true);"));
  await repo.prove();
  await expect(repo, [[HELD, /^REFUTED no test holds shop\/mail\/mail.ts:13$/]]);

  const mark = JSON.stringify(repo.path(".git/tried"));
  await repo.append(
    MAIL_TESTS,
    testOf("wavers", `try { Deno.statSync(${mark}); } finally { Deno.writeTextFileSync(${mark}, ""); }`),
  );
  await repo.breakMail();
  await repo.prove();
  await repo.prove();
  await expect(repo, [
    [passes("greets"), /^REFUTED .*greets failed/],
    [passes("signs"), /^VERIFIED/],
    [passes("wavers"), /^INCONCLUSIVE .*also failed/],
  ]);
});

Deno.test("an exported name that goes refutes, and one that moves or cannot be listed leaves doubt", async () => {
  const index = 'export * from "./mail.ts";\nexport { mail } from "./mail.ts";\n';
  await using repo = await team({ files: { "shop/mail/index.ts": index } });
  await repo.append(MAIL, SHOUT);
  await expect(repo, [[KEPT, /^VERIFIED/], [{ ...KEPT, in: ["nowhere"] }, /^INCONCLUSIVE no file of the base/]]);
  await repo.replace(CART, "export const total", "export const sum");
  await expect(repo, [[KEPT, /^REFUTED it removes total from shop\/cart/], [
    { ...KEPT, in: ["shop/mail"] },
    /^VERIFIED/,
  ]]);
  await repo.git("checkout", "--", CART);
  for (const line of index.split(/(?<=\n)/)) {
    await repo.write("shop/mail/index.ts", line);
    await expect(repo, [[KEPT, /^INCONCLUSIVE .*shop\/mail\/index.ts/]]);
  }
});

Deno.test("without the means to tell, each is inconclusive and says what lacks", async () => {
  const unit = { predicate: "tests-pass", run: UNIT.run.filter((word) => !word.includes("{")) };
  await using repo = await team({ policy: { review: undefined, checks: { unit } } });
  await repo.append(MAIL);
  await expect(repo, [[passes("greets"), /^INCONCLUSIVE .*"report"/], [HELD, /^INCONCLUSIVE .*"evidence"/]]);
  await using bare = await TempRepo.create({ "a.txt": "a" });
  await Deno.remove(bare.path(".git"), { recursive: true });
  await expect(bare, [[KEPT, /^INCONCLUSIVE .*repository/]]);
  await assert.rejects(assay.checkFacts([{ kind: "test_passes" }], { cwd: repo.root }), /claim 1, field "test"/);
});

Deno.test("a rule can require them: `prove` and `ci` run the test that is named, and check after the runs", async () => {
  await using repo = await team({
    files: { "facts.json": JSON.stringify([passes("adds up"), KEPT]) },
    policy: { rules: [{ paths: ["shop/mail"], facts: "facts.json" }] },
  });
  await repo.append(MAIL);
  assert.equal((await assay.ci(repo.as())).state, "pass");
  const { passed, facts } = await repo.proveAndAccept();
  assert.deepEqual([passed, facts], [true, [{ claimsFile: "facts.json", hold: true }]]);
  await repo.passes();
});
