import * as assay from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { BOTH, CART, DENO_TEST, HUB, MAIL, MAIL_TESTS, MONEY, provenLeaf, shop, UNIT } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";

Deno.test("a leaf owes its own tests and a review, and only its tests run", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  const { fix, cause, remedy, clearedBy } = await repo.fails("tests-pass", "shop/mail", "missing");
  assert.deepEqual([fix, cause, remedy, clearedBy], ["assay prove", "not-run", { kind: "prove" }, "author"]);
  const { runs } = await repo.prove();
  assert.deepEqual(runs.map(({ result, modules, tests }) => [result, modules, tests]), [["passed", BOTH, 2]]);
  await repo.fails("tests-pass", "shop/mail", "unreviewed");
  await repo.accept();
  const { rows } = await repo.passes(1);
  assert.equal(rows[0].reason, "2 tests, accepted by critic");
  assert.deepEqual((await repo.prove()).runs, []);
});

Deno.test("a wide change also owes lint, a scan for secrets, and a reason with each accept", async () => {
  await using repo = await shop();
  await repo.append(MONEY);
  const { runs } = await repo.prove();
  assert.deepEqual(runs.map(({ predicate }) => predicate), ["tests-pass", "lint-clean", "no-secrets"]);
  await repo.accept({ reason: undefined });
  await repo.fails("tests-pass", "shop/cart", "unreviewed", /needs a reason or a replay/);
  await repo.accept();
  await repo.passes(2);
});

Deno.test("a hub takes a human, and the modules that no test reaches are shown as untested", async () => {
  await using repo = await shop();
  await repo.append(HUB);
  await repo.proveAndAccept();
  await repo.fails("human-approved", "shop", "missing", /level 3/);
  await repo.approve();
  const { rows } = await repo.passes(3);
  assert.deepEqual(rows.filter(({ untested }) => untested).length, 10);
});

Deno.test("prose owes nothing, and undoes neither evidence nor an approval", async () => {
  await using repo = await shop();
  await repo.append("README.md", "More.\n");
  assert.match((await repo.passes(0)).notes.join(), /nothing is owed/);
  await repo.append(HUB);
  await repo.proveAndAccept();
  await repo.approve();
  await repo.write("shop/NOTES.md", "Later.\n");
  await repo.passes(3);
});

Deno.test("evidence survives a rebase over an unrelated change", async () => {
  await using repo = await provenLeaf();
  await repo.accept();
  await repo.rebaseOver(() => repo.append(MONEY));
  await repo.passes(1);
});

Deno.test("when the base moves under a change, the tests run again and the approval stands", async () => {
  await using repo = await shop();
  await repo.append(CART, "export const none = 0;\n");
  await repo.append("assay.json");
  await repo.proveAndAccept();
  await repo.approve();
  await repo.rebaseOver(async () => {
    await repo.append(MONEY);
    await repo.write(CART, `// The cart.\n${await repo.read(CART)}`);
  });
  await repo.fails("tests-pass", "shop/cart", "stale", /shop\/money\/cents.ts changed after claim/);
  await repo.proveAndAccept();
  await repo.passes();
});

Deno.test("two branches' ledgers merge without a conflict", async () => {
  await using repo = await provenLeaf();
  await repo.accept();
  await repo.commit();
  await repo.git("switch", "-qc", "other", "main");
  await repo.append(CART);
  await repo.proveAndAccept();
  await repo.commit();
  await repo.git("branch", "-f", "main", "work");
  await repo.git("merge", "-q", "--no-edit", "main");
  await repo.passes(1);
  assert.equal((await assay.verify(repo.as())).claims, 2);
});

Deno.test("a CRLF clone with no keys passes the gate, with read and git permission alone", async () => {
  await using repo = await provenLeaf();
  await repo.accept();
  await repo.commit();
  const clone = await repo.clone("-c", "core.autocrlf=true");
  assert.match(await clone.read((await repo.ledgerFiles())[0]), /\r\n/);
  const { code, stdout } = await clone.cli(["gate", "--base", "origin/main"], { grants: GATE_ONLY });
  assert.match(stdout, /^PASS {2}level 1/);
  assert.equal(code, 0);
  assert.equal(await clone.git("status", "--porcelain", "--ignored"), "");
});

Deno.test("a small run after a full one is not punished, and what was merged is not called stale", async () => {
  await using repo = await shop();
  await repo.append(HUB);
  await repo.proveAndAccept();
  await repo.approve();
  await repo.merge();
  await repo.append(MAIL);
  await repo.fails("tests-pass", "shop/mail", "missing");
  await repo.proveAndAccept();
  await repo.passes(1);
});

Deno.test("freshness is judged per subject, so only what went stale runs again", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  await repo.append(CART);
  await repo.proveAndAccept();
  await repo.append(MAIL);
  const { runs } = await repo.proveAndAccept();
  assert.deepEqual(runs[0].modules, BOTH);
  assert.equal(runs[0].tests, 2);
  await repo.passes();
});

Deno.test("the runner's own command counts, with a folder for the tests and no report argument", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  assert.equal((await repo.attest(BOTH, [...DENO_TEST, "tests/mail"])).weak, undefined);
  await repo.accept();
  await repo.passes();
});

Deno.test("a human's claim needs no accept, and a runner's needs one from level 2", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  await repo.prove({ as: "robot" });
  await repo.passes(1);
  await repo.append(MONEY);
  await repo.prove({ as: "robot" });
  await repo.fails("tests-pass", "shop/money", "unreviewed");
  await repo.append(MONEY);
  await repo.append(MAIL);
  await repo.prove({ as: "owner" });
  await repo.passes(2);
});

Deno.test("a change that no test reaches rests on the whole check, unless the policy refuses that", async () => {
  await using repo = await shop({ policy: { untested: "refuse" } });
  await repo.append("tools/t0/main.ts");
  await repo.attest(["tools/t0"], [...DENO_TEST, "tests/money"]);
  await repo.fails("tests-pass", "tools/t0", "weak", /left out tests\/cart/);
  assert.equal((await repo.proveAndAccept()).runs[0].tests, 4);
  await repo.fails("tests-pass", "tools/t0", "weak", /no test reaches it/);
  await repo.approve();
  await repo.passes(0);
});

Deno.test("if every affected test is skipped here, the whole check is the evidence", async () => {
  const skipped = 'import "../../tools/t0/main.ts";\nDeno.test.ignore("elsewhere", () => {});\n';
  await using repo = await shop({ files: { "tests/tool/tool_test.ts": skipped } });
  await repo.append("tools/t0/main.ts");
  assert.equal((await repo.proveAndAccept()).passed, true);
  await repo.passes();
});

Deno.test("every check that covers a module is owed", async () => {
  await using repo = await shop({
    policy: { checks: { unit: UNIT, again: { ...UNIT, env: { TZ: "UTC" }, covers: ["shop"] } } },
  });
  await repo.append(MAIL);
  await repo.attest(BOTH, [...DENO_TEST, MAIL_TESTS]);
  await repo.accept();
  await repo.fails("tests-pass", "shop/mail", "missing", /"again" has not run/);
  await repo.proveAndAccept();
  await repo.passes();
});
