import { giveUp } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";

Deno.test("giving up shuts the gate on that change, until it is edited or a person has seen the reason", async () => {
  await using repo = await shop();
  const give = (reason: string) => giveUp({ ...repo.as("agent"), reason });
  await repo.append(MAIL);
  await repo.proveAndAccept();
  await repo.passes();
  await assert.rejects(give(" "), /takes a reason/);

  await give("no mail server here");
  await repo.fails("human-approved", "shop/mail", "escalated", /^agent gave up: no mail server here$/);
  await repo.rebaseOver(() => repo.append("README.md"));
  await repo.fails("human-approved", "shop/mail", "escalated");
  await repo.approve();
  await repo.passes();

  await give("it loses letters");
  await repo.fails("human-approved", "shop/mail", "escalated", /it loses letters/);

  await repo.append(MAIL);
  await repo.fails("tests-pass", "shop/mail", "stale");
  await repo.proveAndAccept();
  assert.ok((await repo.passes()).notes.includes("before the last edit, agent gave up: it loses letters"));

  await repo.merge();
  assert.deepEqual((await repo.passes()).notes, []);
  await give("I cannot tell what is wanted");
  await repo.fails("human-approved", ".", "escalated");
});
