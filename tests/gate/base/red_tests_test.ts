import { assert } from "../../support/deps.ts";
import { MAIL, MAIL_TESTS } from "../../support/shop.ts";
import { mailTests, OLD_TESTS, RED, team } from "./support.ts";

const LONG_RED = `${OLD_TESTS}::long red`;

const reasonOf = (rows) => rows.find(({ predicate }) => predicate === "tests-pass").reason;

Deno.test("a test that fails on the base too is named and does not block, and a new failure beside it does", async () => {
  await using repo = await team(RED);
  const honest = await repo.ci();
  assert.deepEqual([honest.outcome, honest.failed], [["pass"], [`inherited ${LONG_RED}`]]);
  assert.match(reasonOf(honest.rows), /failing on the base too: .*long red/);

  await repo.breakMail();
  const { state, failed, failures: [greets], rows } = await repo.ci({ approved: true });
  assert.deepEqual([state, failed], ["fail", [`new ${MAIL_TESTS}::greets`, `inherited ${LONG_RED}`]]);
  assert.match(greets.message, /Howdy Bo is not Hello Bo/);
  assert.deepEqual([greets.path, greets.line], [MAIL_TESTS, 2]);
  assert.match(reasonOf(rows), /^1 test failed: \S+greets; the base fails too, at .*long red$/);
});

Deno.test("`prove` does not call a run passed that the base answers for", async () => {
  await using repo = await team(RED);
  const { stdout } = await repo.cli(["prove", "--as", "agent"]);
  assert.match(stdout, /^ {2}noted +tests-pass .* fails on the base too, /m);
  assert.doesNotMatch(stdout, /^ {2}passed +tests-pass/m);
});

Deno.test("a red test holds nothing", async () => {
  const signs = 'Deno.test("long red", () => equal(mail.motto?.(), "Store"));';
  await using repo = await team({ [OLD_TESTS]: mailTests(signs) });
  await repo.replace(MAIL, "  online: true,\n", '  online: true,\n  motto: () => "Shop",\n');
  assert.deepEqual((await repo.ci()).outcome, ["waiting", `unheld ${MAIL}`]);
});

Deno.test("a run in which nothing passed blocks, although the base is the same", async () => {
  await using repo = await team({ ...RED, [MAIL_TESTS]: RED[OLD_TESTS] });
  const { state, rows } = await repo.ci({ approved: true });
  assert.equal(state, "fail");
  assert.match(reasonOf(rows), /the base fails too, but no test passed/);
});

Deno.test("a new failing test cannot hide in the file of a red one, nor under its name", async () => {
  await using repo = await team(RED);
  await repo.append(OLD_TESTS, 'Deno.test("passes", () => {});\n');
  assert.deepEqual((await repo.ci()).outcome, ["pass"]);
  await repo.append(OLD_TESTS, 'Deno.test("long red", () => equal(1, 2));\n');
  assert.deepEqual((await repo.ci()).outcome, ["waiting", `flagged ${MAIL}`]);
  await repo.append(OLD_TESTS, 'Deno.test("newly red", () => equal(1, 2));\n');
  assert.equal((await repo.ci({ approved: true })).state, "fail");
});

Deno.test("a test that fails on the base only when it runs alone excuses nothing", async () => {
  await using repo = await team({
    "tests/mail/a_test.ts": mailTests('Deno.test("sets up", () => { Deno.writeTextFileSync("ready", ""); });'),
    [OLD_TESTS]: mailTests('Deno.test("needs it", () => { Deno.removeSync("ready"); equal(isChanged, false); });'),
  });
  const { state, failed } = await repo.ci({ approved: true });
  assert.deepEqual([state, failed], ["fail", [`new ${OLD_TESTS}::needs it`]]);
});

Deno.test("under levels a red test blocks, and the row says that the base fails too", async () => {
  await using repo = await team(RED, { review: "levels" });
  const { state, rows } = await repo.ci({ approved: true });
  assert.equal(state, "fail");
  assert.match(reasonOf(rows), /long red; the base fails too$/);

  await repo.prove();
  const [path] = await repo.ledgerFiles();
  for (const line of (await repo.read(path)).trim().split("\n")) assert.equal(JSON.parse(line).v, 1);
});

Deno.test("at the desk, a doer's run on the base excuses a red test only once somebody accepts it", async () => {
  await using repo = await team(RED);
  const { passed, runs } = await repo.prove();
  assert.equal(passed, true);
  for (const { claim } of runs.filter(({ tree }) => tree !== "base")) {
    await repo.review(claim!, "accept", { replay: true });
  }
  await repo.fails("tests-pass", "shop/mail", "unreviewed", /only agent's run shows how this was on the base/);
  await repo.accept();
  await repo.passes();
});

Deno.test("nor does it excuse a skipped test before that", async () => {
  const skipped = { [OLD_TESTS]: mailTests('Deno.test("some day", { ignore: true }, () => {});') };
  await using repo = await team(skipped, { review: "levels" });
  const { runs } = await repo.prove();
  for (const { claim } of runs.filter(({ tree }) => tree !== "base")) await repo.review(claim!, "accept");
  await repo.fails("tests-pass", "tests/mail", "unreviewed", /only agent's run/);
  await repo.accept();
  await repo.passes();
});

Deno.test("a red test does not keep a mended failure sticking", async () => {
  await using repo = await team(RED);
  await repo.write("tests/mail/new_test.ts", mailTests('Deno.test("new", () => equal(1, 2));'));
  await repo.prove();
  await repo.replace("tests/mail/new_test.ts", "1, 2", "2, 2");
  await repo.proveAndAccept();
  await repo.passes();
});

Deno.test("a red test that an edit of the test turns green takes a person", async () => {
  await using repo = await team(RED);
  await repo.replace(OLD_TESTS, '"Store"', "mail.sign()");
  assert.deepEqual((await repo.ci()).outcome, ["waiting", `test-changed ${OLD_TESTS}`]);
});
