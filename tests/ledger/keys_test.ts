import * as assay from "../../mod.ts";
import { keyFile } from "../../src/ledger/io/keyring.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, provenLeaf, shop } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";

Deno.test("what was merged outlives its key, and what was not must be signed again", async () => {
  await using repo = await provenLeaf();
  await repo.accept();
  await repo.merge();
  await repo.append(CART);
  await repo.proveAndAccept();
  await repo.rebaseOver(() => assay.rotateKey("critic", repo.as()));
  const [{ file }, ...others] = await repo.hasProblem(/with a key that the base's roster does not give that name/);
  assert.deepEqual(others, []);

  await repo.remove(file);
  await repo.accept();
  await repo.passes();
  await assay.removeKey("critic", repo.as());
  await repo.merge();
  const { verdict, entries } = await assay.verify(repo.as());
  assert.deepEqual({ verdict, entries }, { verdict: "pass", entries: 4 });
});

Deno.test("editing the roster keeps the policy's comments, and one key has one name", async () => {
  await using repo = await shop();
  await repo.replace("assay.json", '"checks": {', '// ours\n  "checks": {');
  const { key } = await assay.addKey("bo", { ...repo.as(), roles: ["reviewer"] });
  assert.match(await repo.read("assay.json"), /\/\/ ours/);
  const { identities } = await assay.listKeys(repo.as());
  assert.deepEqual(identities.map(({ name, held }) => held && name), ["agent", "critic", "owner", "robot", "bo"]);
  await assert.rejects(assay.addKey("bo", { ...repo.as(), roles: ["human"] }), /on the roster already/);
  await repo.replace("assay.json", identities[0].key, key);
  await assert.rejects(repo.gate(), /agent/);
});

Deno.test("a key can come from ASSAY_KEY, and a missing one is said to be missing", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  const { identities } = await assay.listKeys(repo.as());
  const pem = await Deno.readTextFile(keyFile(repo.home, identities[0].key, "pem"));
  const env = { ASSAY_HOME: `${repo.scratch}/empty` };
  const without = await repo.cli(["prove", "--as", "agent"], { env });
  assert.equal(without.code, 3);
  assert.match(without.stderr, /^error: .*agent.*\nhint: /);
  assert.deepEqual(await repo.ledgerFiles(), []);

  assert.equal((await repo.cli(["prove"], { env: { ...env, ASSAY_KEY: pem } })).code, 0);
  await repo.fails("tests-pass", "shop/mail", "unreviewed", /agent's claim/);
});

Deno.test("a shared key works, needs its secret to verify, and is labelled as not proving who signed", async () => {
  await using repo = await shop();
  const env = { ASSAY_HMAC_KEY: "a secret that the team shares" };
  const run = async (...args) => assert.equal((await repo.cli(args, { env })).code, 0, args.join(" "));
  await run("key", "add", "bo", "--role", "doer", "--hmac");
  await run("key", "add", "cy", "--role", "reviewer", "--hmac");
  await repo.merge();
  await repo.append(MAIL);
  await run("prove", "--as", "bo");
  await run("review", "pending", "accept", "--as", "cy");

  const passed = await repo.cli(["gate"], { env });
  assert.match(passed.stdout, /^PASS[^]*shared key, which does not prove who signed/);
  assert.ok(!(await repo.read("assay.json")).includes(env.ASSAY_HMAC_KEY));
  const wrong = await repo.cli(["gate"], { env: { ASSAY_HMAC_KEY: "somebody else's long secret" } });
  assert.deepEqual([wrong.code, /holds another/.test(wrong.stderr)], [3, true]);
  const narrow = await repo.cli(["gate"], { env, grants: GATE_ONLY });
  assert.match(narrow.stderr, /hint: run: deno run --allow-read --allow-run=git --allow-env=ASSAY_HMAC_KEY /);
});

Deno.test("private keys are not made inside the repository", async () => {
  await using repo = await shop();
  await assert.rejects(assay.addKey("bo", { cwd: repo.root, home: repo.path("keys"), roles: ["doer"] }), /inside/);
});
