// The claim that holding signs: who must stand behind it, when it decays, and how it is replayed and split.

import * as assay from "../../mod.ts";
import { openProject, openSession, signerFor } from "../../src/gate/io/mod.ts";
import { assert } from "../support/deps.ts";
import { HUB, MAIL, MAIL_TESTS } from "../support/shop.ts";
import { adding, SHOUT, testOf } from "./support.ts";

const SHOUTS = testOf("shouts", 'equal(all.shout("Bo"), "BO!");');
const holdingIn = ({ runs }) => runs.find(({ predicate }) => predicate === "tests-hold")?.claim;

Deno.test("a doer's holding needs an accept, is replayed, is read with read and git alone, and decays with its cones", async () => {
  await using repo = await adding(SHOUT, SHOUTS);
  const claim = holdingIn(await repo.prove());
  await repo.fails("tests-hold", "shop/mail", "unreviewed");
  await repo.review(claim, "accept", { replay: true });
  await repo.accept();
  assert.equal((await repo.cli(["gate", "--base", "main"], { grants: ["--allow-read", "--allow-run=git"] })).code, 0);
  await repo.append(HUB, "// The name of the shop.\n");
  await repo.fails("tests-hold", "shop/mail", "missing");
  await assert.rejects(assay.replay(claim, repo.as()), /shop\/name.ts changed since/);
});

Deno.test('a forged "held" loses to a gap that anybody found, and a replay exposes it', async () => {
  await using repo = await adding(SHOUT, testOf("shouts", 'all.shout("Bo");'));
  const honest = holdingIn(await repo.prove());
  const session = await openSession(await openProject(repo.as()));
  const { type, predicate, scope, subjects, change, holding } = session.journal.ledger.entries.get(honest);
  const answers = holding.answers.map((answer) => ({ ...answer, gaps: [], suite: undefined }));
  const body = { type, predicate, scope, subjects, change, holding: { ...holding, answers } };
  const [forged] = await session.journal.append(
    await signerFor(session, repo.as("agent"), []),
    () => ({ bodies: [body] }),
  );
  await repo.accept();
  assert.deepEqual((await repo.gate()).look.map(({ reason, from }) => [reason, from]), [["unheld", 13]]);
  const { agrees, differences } = await assay.replay(forged.id, repo.as());
  assert.equal(agrees, false);
  assert.match(differences.join(), /mail.ts:13: held then; `"!"` can become/);
});

Deno.test("shards split the stretches, and the gate needs every part", async () => {
  await using repo = await adding(SHOUT, SHOUTS + testOf("trims", 'equal(mail.greet(" Bo "), "Hello Bo");'));
  await repo.replace(MAIL, "+ name;", "+ name.trim();");
  const share = async (index: number) => {
    const lines = [];
    await repo.prove({
      as: "robot",
      shard: { index, count: 2 },
      onHolding: ({ kind, from }) => kind === "stretch" && lines.push(from),
    });
    return lines;
  };
  assert.deepEqual(await share(1), [6]);
  await repo.fails("tests-hold", "shop/mail", "missing");
  assert.deepEqual(await share(2), [12]);
  assert.equal((await repo.passes()).newTests.length, 2);
});

Deno.test("an interrupted holding records nothing, and leaves the tree as it was", async () => {
  await using repo = await adding(SHOUT, SHOUTS);
  const [code, tests] = [await repo.read(MAIL), await repo.read(MAIL_TESTS)];
  const stop = new AbortController();
  const onHolding = ({ kind }) => kind === "stretch" && setTimeout(() => stop.abort(), 100);
  await assert.rejects(repo.prove({ signal: stop.signal, onHolding }), { name: "AbortError" });
  const { claims } = await assay.claims(repo.as());
  assert.deepEqual(claims.filter(({ predicate }) => predicate === "tests-hold"), []);
  assert.deepEqual([await repo.read(MAIL), await repo.read(MAIL_TESTS)], [code, tests]);
});
