import { assert } from "../../support/deps.ts";
import { MAIL } from "../../support/shop.ts";
import { mailTests, NET, NET_TESTS, OLD_TESTS, team } from "./support.ts";

const WAITS = ["waiting", `flaky ${NET_TESTS}`];
/** Fails on the change alone, for as long as the outage lasts. */
const NEW_NET = { [NET_TESTS]: mailTests('Deno.test("network", () => equal(isChanged && spend("outage"), false));') };

Deno.test("a test that passes when it is tried again takes a person, also in the job's next attempt", async () => {
  await using repo = await team(NET);
  await repo.allow("outage", 1);
  const first = await repo.ci({ out: repo.folder("attempts/1") });
  assert.deepEqual([first.outcome, first.failed, first.onBase], [WAITS, [`flaky ${NET_TESTS}::network`], 0]);
  assert.match(first.failures[0].message, /true is not false/);
  assert.deepEqual((await repo.ci({ earlier: repo.folder("attempts"), out: repo.folder("2") })).outcome, WAITS);
  assert.deepEqual((await repo.inTwoJobs({ earlier: repo.folder("2") })).outcome, WAITS);
});

Deno.test("retries are bounded, and running the job until it is green takes a person", async () => {
  await using repo = await team(NEW_NET);
  const earlier = repo.folder("first");
  await repo.allow("outage", 100);
  assert.equal((await repo.ci({ approved: true, out: earlier })).state, "fail");
  assert.equal(await repo.turnsLeft("outage"), 97);
  assert.equal((await repo.ci({ approved: true, earlier })).state, "fail");

  await repo.allow("outage", 0);
  assert.deepEqual((await repo.ci({ earlier })).outcome, WAITS);
  assert.equal((await repo.inTwoJobs({ earlier, approved: true })).state, "pass");
  await repo.append(MAIL, "// other code\n");
  assert.deepEqual((await repo.ci({ earlier })).outcome, ["pass"]);
});

Deno.test("an earlier run's passes count for nothing, and one that cannot be read stops the job", async () => {
  await using repo = await team(NEW_NET);
  const earlier = repo.folder("first");
  await repo.allow("outage", 0);
  assert.equal((await repo.ci({ earlier, out: earlier })).state, "pass");
  await repo.allow("outage", 100);
  assert.equal((await repo.ci({ earlier, approved: true })).state, "fail");

  for await (const { name } of Deno.readDir(`${earlier}/ledger`)) await Deno.truncate(`${earlier}/ledger/${name}`, 50);
  await assert.rejects(repo.ci({ earlier }), /Cannot tell what failed in the earlier run/);
});

Deno.test("a test that fails only after another one is broken, not flaky", async () => {
  await using repo = await team({
    "tests/mail/a_test.ts": mailTests(
      'Deno.test("litters", () => { isChanged && Deno.writeTextFileSync("litter", ""); });',
    ),
    [OLD_TESTS]: mailTests(
      'Deno.test("tidy", () => equal([...Deno.readDirSync(".")].some((f) => f.name === "litter"), false));',
    ),
  });
  const { state, failed } = await repo.ci({ approved: true });
  assert.deepEqual([state, failed], ["fail", [`new ${OLD_TESTS}::tidy`]]);
});

Deno.test("a test that the baseline knows to be flaky needs nobody, unless it keeps failing", async () => {
  await using repo = await team(NET);
  await repo.allow("outage", 1);
  const baseline = await repo.baseline();
  await repo.allow("outage", 1);
  assert.deepEqual((await repo.inTwoJobs({ baseline })).outcome, ["pass"]);
  await repo.allow("outage", 100);
  assert.equal((await repo.ci({ baseline, approved: true })).state, "fail");
});

Deno.test("under levels, an approval on the forge sets aside a failure that has since passed", async () => {
  await using repo = await team(NEW_NET, { review: "levels" });
  const earlier = repo.folder("first");
  await repo.allow("outage", 1);
  assert.equal((await repo.ci({ out: earlier })).verdict, "fail");
  const { verdict, rows: [row] } = await repo.ci({ earlier });
  assert.deepEqual([verdict, row.cause, row.remedy.kind], ["fail", "passed-and-failed", "review-pull-request"]);
  assert.equal((await repo.ci({ earlier, approved: true })).verdict, "pass");
});

Deno.test("a doer's pass does not make the runner's failure look flaky", async () => {
  await using repo = await team(NEW_NET);
  await repo.allow("outage", 0);
  await repo.proveAndAccept();
  await repo.allow("outage", 100);
  assert.equal((await repo.ci({ approved: true })).state, "fail");
});
