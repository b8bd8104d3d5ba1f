// A doer holds its own key, so it can sign any entry with any members. None of that may open a shut gate.

import { bareClaim } from "../../src/gate/evidence/claim_of.ts";
import { decide } from "../../src/gate/decide.ts";
import { assembleLedger } from "../../src/ledger/ledger.ts";
import { readStored } from "../../src/ledger/io/store.ts";
import { owedFactRows } from "../../src/facts/commands/list.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { caseOf, openSession } from "../../src/gate/io/session.ts";
import { signerFor } from "../../src/gate/io/signer.ts";
import { assert, fc } from "../support/deps.ts";
import { MAIL, provenLeaf, type Shop, shop } from "../support/shop.ts";

const CONTRACT = "c".repeat(64);
const SPEC = { policy: { rules: [{ paths: ["shop/mail"], require: ["spec-satisfied"] }] } };
const FACTS = {
  files: { "facts.json": JSON.stringify([{ kind: "field", path: "limits.json", pointer: "/n", expected: 1 }]) },
  policy: { rules: [{ paths: ["shop/mail"], facts: "facts.json" }] },
};

/** For each way in which a gate is shut: the shop's settings, and what happens after a harmless edit is proved. */
const SHUT: Record<string, [object, (repo: Shop) => Promise<unknown>]> = {
  "nobody has reviewed": [{}, () => Promise.resolve()],
  "no runner is witness": [{ policy: { witness: true } }, (repo) => repo.accept()],
  "a test fails": [{}, (repo) => repo.breakMail().then(() => repo.prove())],
  "a claim is refuted": [{}, (repo) => repo.review("pending", "refute")],
  "a test is lost": [
    {},
    (repo) => repo.replace(MAIL, "online: true", "online: false").then(() => repo.proveAndAccept()),
  ],
  "a person must approve": [
    { policy: { rules: [{ paths: ["shop/mail"], require: ["human-approved"] }] } },
    (repo) => repo.accept(),
  ],
  "no task is verified": [SPEC, (repo) => repo.accept()],
  "only the author checked the facts": [FACTS, async (repo) => {
    await repo.accept();
    await repo.write("limits.json", '{"n": 1}');
    await repo.prove();
  }],
};

/** Whatever the doer might sign: claims that are fresh for all that is owed, moves, replays and records. */
function bodiesFor({ change, base, obligation, journal: { ledger } }) {
  const entries = [...ledger.entries.values()];
  const claims = [...ledger.histories.values()];
  const ids = claims.map(({ claim }) => claim.id);
  const run = fc.constantFrom(...claims.map(({ claim }) => claim.run));
  const modules = [...new Set(obligation.requirements.map(({ module }) => module))];
  const owed = fc.constantFrom(...obligation.requirements.map(({ predicate }) => predicate));
  const rarely = (arbitrary) => fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
  const claim = fc.record({
    predicate: owed,
    run: fc.option(run, { nil: undefined, freq: 3 }),
    contract: rarely(fc.constant(CONTRACT)),
    tree: rarely(fc.constantFrom("base", "base-tests")),
    reason: rarely(fc.constant("trust me")),
    overrides: rarely(fc.constant(ids)),
  }).map(({ predicate, tree, ...members }) => {
    const scope = predicate === "human-approved" ? "change" : "cone";
    return { ...bareClaim(change, base.mergeBase, { predicate, scope, tree, modules }), ...members };
  });
  const move = fc.tuple(fc.constantFrom(...claims), fc.constantFrom("accept", "supersede", "accept-finding", "contest"))
    .map(([{ claim, heads }, move]) => ({
      type: move === "accept" ? "verdict" : "response",
      move,
      claim: claim.id,
      follows: heads,
      reason: "trust me",
      overrides: ids,
    }));
  const replay = fc.constantFrom(...ids).map((claim) => ({ type: "replay", claim, agrees: true }));
  const record = fc.constantFrom(
    { type: "record", kind: "contract", data: { worker: "critic" }, id: CONTRACT },
    ...entries.filter(({ type }) => type === "record").map(({ type, kind, data }) => ({ type, kind, data })),
  );
  return fc.array(fc.oneof(claim, claim, claim, move, replay, record), { minLength: 1, maxLength: 6 });
}

for (const [why, [settings, shut]] of Object.entries(SHUT)) {
  Deno.test(`nothing that a doer signs opens a gate where ${why}`, async () => {
    await using repo = await provenLeaf(settings);
    await shut(repo);
    const session = await openSession(await openProject(repo.as()));
    const { name, key, roles } = await signerFor(session, repo.as("agent"), ["doer"]);
    const real = { path: "real", entries: [...session.journal.ledger.entries.values()], merged: false };
    const property = fc.asyncProperty(bodiesFor(session), async (bodies) => {
      const entries = bodies.map((body, n) => ({
        id: `${n}`.repeat(64),
        at: "9999",
        by: { name, key, roles },
        ...body,
      }));
      const files = [real, { path: "forged", entries, merged: false }];
      const ledger = assembleLedger(files, [], (path) => readStored(repo.root, path));
      // The rows are asked, and not the verdict, so that one illegal entry does not hide what the others gain.
      const { rows } = decide(caseOf(session, ledger), await owedFactRows(session, ledger));
      assert.ok(rows.some(({ status }) => status !== "ok"));
    });
    await fc.assert(property, { seed: 14, numRuns: 150 });
  });
}

Deno.test("a run that is signed again with a contract is refused, and ignored once it is merged", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  await repo.prove();
  const session = await openSession(await openProject(repo.as()));
  const [{ claim: { id: _id, signature: _signature, ...body } }] = session.journal.ledger.histories.values();
  const signer = await signerFor(session, repo.as("agent"), ["doer"]);
  await session.journal.append(signer, () => ({ bodies: [{ ...body, contract: CONTRACT }] }));
  await repo.hasProblem(/mixes the members/);
  await repo.fails("tests-pass", "shop/mail", "unreviewed");
  await repo.merge();
  await repo.passes();
});
