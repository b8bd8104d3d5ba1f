import { exportClaims } from "../../src/gate/commands/export.ts";
import { envelopesOf } from "../../src/gate/attestations/dsse.ts";
import { index } from "../../src/agents/commands/structure.ts";
import { sharedKey } from "../../src/ledger/signing/signer.ts";
import { assert } from "../support/deps.ts";
import { BOTH, MAIL, MAIL_TESTS, provenLeaf, shop } from "../support/shop.ts";

async function statements(repo, options = {}) {
  const { envelopes } = await exportClaims({ ...repo.as("agent"), ...options });
  return envelopes.map(({ payload }) => JSON.parse(new TextDecoder().decode(Uint8Array.fromBase64(payload))));
}
const results = async (repo, options = {}) =>
  (await statements(repo, options)).map(({ predicate }) => predicate.result);

Deno.test("a claim is exported with the hashes that it is bound to, and its result follows its review", async () => {
  await using repo = await provenLeaf();
  const { modules } = await index(repo.as());
  const [{ subject, predicate }] = await statements(repo);
  assert.deepEqual(subject, BOTH.map((name) => ({ name, digest: { assayCone: modules[name].cone } })));
  assert.deepEqual(predicate.passedTests, [`${MAIL_TESTS}::greets`, `${MAIL_TESTS}::signs`]);
  assert.deepEqual([predicate.result, predicate.configuration[0].digest], ["PASSED", { assayEntry: repo.claim }]);

  await repo.review(repo.claim, "escalate");
  assert.deepEqual(await results(repo), ["WARNED"]);
  await repo.review(repo.claim, "refute", repo.as("owner"));
  assert.deepEqual(await results(repo), ["FAILED"]);
  await repo.attest(BOTH, ["deno", "test", "--no-check", "--no-lock", "-A", MAIL_TESTS]);
  assert.deepEqual(await results(repo), ["FAILED", "WARNED"], "a new pass does not escape the refutation");

  await repo.append(MAIL);
  assert.deepEqual(await exportClaims(repo.as()), { signer: null, envelopes: [] });
  assert.deepEqual(await results(repo, { ids: [repo.claim.slice(0, 8), repo.claim] }), ["FAILED"]);
});

Deno.test("neither a command of one's own nor a failed run is exported as a pass", async () => {
  await using repo = await shop();
  await repo.breakMail();
  await repo.attest(BOTH, ["deno", "--version"]);
  await repo.prove();
  const [own, failed] = (await statements(repo)).map(({ predicate }) => predicate);
  assert.notEqual(own.result, "PASSED");
  assert.deepEqual([failed.result, failed.failedTests], ["FAILED", [`${MAIL_TESTS}::greets`]]);
});

Deno.test("nothing is exported from a damaged ledger", async () => {
  await using repo = await provenLeaf();
  await repo.remove(".assay/evidence");
  await assert.rejects(statements(repo), { name: "Refusal" });
  await repo.replace((await repo.ledgerFiles())[0], "tests-pass", "build-ok");
  await assert.rejects(statements(repo), /ledger that is not sound/);
});

Deno.test("a key that no DSSE verifier could check is refused", async () => {
  const signer = { ...await sharedKey("a secret of the whole team"), name: "team", roles: [] };
  await assert.rejects(envelopesOf([{}], signer), /DSSE verifiers can check neither/);
});
