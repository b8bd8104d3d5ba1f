import { assert } from "../support/deps.ts";
import { GREET_TEST, MAIL, MAIL_TESTS, MONEY } from "../support/shop.ts";
import { adding, FREE, judged, SHOUT, team, testOf } from "./support.ts";

const SHOUTS = testOf("shouts", 'equal(all.shout("Bo"), "BO!");');
const withoutChange = ({ newTests }) =>
  newTests.map(({ id, withoutChange }) => `${id.split("::")[1]} ${withoutChange}`);

Deno.test("a change that its tests hold passes with nobody, and each new test is named with how it ends without it", async () => {
  const others = testOf("greets Al", 'equal(mail.greet("Al"), "Hello Al");') +
    'Deno.test.ignore("later", () => {});\n' +
    'if (!mail.online) Deno.test("offline", () => {});\n';
  await using repo = await adding(SHOUT, SHOUTS + others);
  const before = await repo.git("status", "--porcelain", "--ignored");
  const report = await judged(repo);
  assert.deepEqual(withoutChange(report).sort(), [
    "greets Al passes",
    "later not-run",
    "offline not-run",
    "shouts fails",
  ]);
  assert.deepEqual(report.held, [{ path: MAIL, from: 12, to: 14, by: [`${MAIL_TESTS}::shouts`] }]);
  assert.deepEqual(report.places.filter((place) => place.startsWith("unheld")), []);
  assert.equal(await repo.git("status", "--porcelain", "--ignored"), before);
});

Deno.test("only the base's test files that were edited run again, unless their support changed too", async () => {
  await using repo = await team();
  await repo.replace(MONEY, "* 100;", "* 100; // cents");
  await repo.replace(MAIL_TESTS, GREET_TEST, "");
  const rerun = async () => {
    const { runs, places } = await judged(repo);
    assert.match(places[0], /^test-changed .*greets/);
    return runs.find(({ tree }) => tree === "base-tests").modules;
  };
  assert.deepEqual(await rerun(), ["tests/mail"]);
  await repo.write("tests/mail/data/more.txt", "");
  assert.deepEqual(await rerun(), ["tests/cart", "tests/mail", "tests/money"]);
});

Deno.test("a test that asserts nothing leaves a survivor, told with its line, both texts and the tests that ran", async () => {
  await using repo = await adding(SHOUT, testOf("shouts", 'all.shout("Bo");'));
  const { state, places } = await judged(repo);
  assert.equal(state, "waiting");
  assert.deepEqual(places, [`unheld ${MAIL}:13 \`"!"\` can become \`"XX!"\` and no test fails (ran ${MAIL_TESTS})`]);
});

Deno.test("a file of tests that are red on the base does not make a survivor look as if it did not build", async () => {
  const red = `import "../../${MAIL}";\nDeno.test("is red", () => { throw new Error("long red"); });\n`;
  await using repo = await adding(SHOUT, testOf("shouts", 'all.shout("Bo");'), {
    files: { "tests/mail/old_test.ts": red },
  });
  assert.match((await judged(repo)).places.join("\n"), /^unheld \S+:13 `"!"` can become `"XX!"`[^\n]*$/);
});

Deno.test("a red test that comes first does not end the run before the test that catches a mutant", async () => {
  const red = `import "../../${MAIL}";\nDeno.test("is red", () => { throw new Error("long red"); });\n`;
  await using repo = await adding(SHOUT, SHOUTS, { files: { "tests/a/mail_test.ts": red } });
  assert.deepEqual((await judged(repo)).places, []);
});

Deno.test("a test that simply fails is a failure and no place to look, and nothing is mutated meanwhile", async () => {
  await using repo = await adding(SHOUT, SHOUTS);
  await repo.breakMail();
  const { state, places, runs } = await judged(repo);
  assert.deepEqual([state, places, runs.filter(({ holding }) => holding)], ["fail", [], []]);
});

Deno.test("a refactoring is not held, and neither is a deletion that no test misses", async () => {
  await using repo = await team();
  await repo.replace(MONEY, "euros * 100", "100 * euros");
  await repo.replace(MONEY, 'import "../name.ts";\n', 'import "../name.ts";\n// Whole cents.\n');
  await repo.remove("tools/t1/main.ts");
  assert.deepEqual((await judged(repo)).places, [
    `unheld ${MONEY}:4 no test holds this line: undone, all 2 tests still pass (a pure refactoring is not held)`,
    "unheld tools/t1/main.ts:1 no test holds this line: undone, all 4 tests still pass (a pure refactoring is not held)",
  ]);
});

Deno.test("lines that no test runs get no mutant, and a comment that hides them from coverage does not hold them", async () => {
  const code = (comment) => `export function fee(n) {\n  if (n) {\n    return 7;\n  }\n${comment}  return 9;\n}\n`;
  await using repo = await adding(code(""), testOf("fee", "equal(all.fee(1), 7);"));
  assert.ok((await judged(repo)).places.includes(`unheld ${MAIL}:16 no test runs this line`));
  await repo.replace(MAIL, code(""), code("  // deno-coverage-ignore\n"));
  assert.ok((await judged(repo)).places.some((place) => place.startsWith(`unheld ${MAIL}:17 `)));
});

Deno.test("a mutant that loops is ended, and counts as caught", async () => {
  const code = "export function drain(queue) {\n  while (queue.length) {\n    queue.pop();\n  }\n}\n";
  await using repo = await adding(
    code,
    testOf("drains", "const queue = [1];\n  all.drain(queue);\n  equal(queue.length, 0);"),
  );
  const { state, runs } = await judged(repo);
  assert.deepEqual([state, runs.at(-1).holding], ["pass", { gaps: 0, mutants: 2 }]);
});

Deno.test("a test that fails by itself later on has held nothing", async () => {
  await using repo = await adding(SHOUT, "");
  const tally = JSON.stringify(`${repo.scratch}/tally`);
  const tiring =
    `Deno.writeTextFileSync(${tally}, "x", { append: true });\n  equal(Deno.readTextFileSync(${tally}).length <= 1, true);`;
  await repo.append(MAIL_TESTS, testOf("tires", `${tiring}\n  all.shout?.("Bo");`));
  const { state, held } = await judged(repo);
  assert.deepEqual([state, held], ["waiting", []]);
});

Deno.test("what the budget leaves unjudged is unheld, and says so", async () => {
  await using repo = await adding(SHOUT, SHOUTS, { policy: { holdingSeconds: 0.001 } });
  const { state, places } = await judged(repo);
  assert.equal(state, "waiting");
  assert.match(places.join("\n"), /^unheld \S+:12-14 the time for holding ran out[^\n]*$/);
});

Deno.test("a tidied test needs nobody, and one that is gutted or loosened is named", async () => {
  await using repo = await team();
  let form = GREET_TEST;
  const placesWith = async (body: string) => {
    await repo.replace(MAIL_TESTS, form, form = `Deno.test("greets", () => {\n  ${body}\n});\n`);
    return (await judged(repo)).places;
  };
  assert.deepEqual(await placesWith('const said = mail.greet("Bo");\n  equal(said, "Hello Bo");'), []);
  const weaker =
    `test-changed ${MAIL_TESTS}:3-5 the tests are weaker: at ${MAIL}:6, \`"Hello "\` can become \`"XXHello "\` ` +
    `and no test fails, while ${MAIL_TESTS}::greets did as the base has it`;
  assert.deepEqual(await placesWith('mail.greet("Bo");'), [weaker]);
  assert.deepEqual(await placesWith('equal(Boolean(mail.greet("Bo")), true);'), [weaker]);
});

Deno.test("once the missing test is written, only what was open is run again", async () => {
  await using repo = await adding(FREE, testOf("ships", "equal(all.shipsFree(9000) && !all.shipsFree(10), true);"));
  await repo.replace(MAIL, "+ name", "+ name.trim()");
  await repo.append(MAIL_TESTS, testOf("trims", 'equal(mail.greet(" Bo "), "Hello Bo");'));
  const prove = async () => {
    const steps = [];
    await repo.prove({ onHolding: ({ kind, from, found }) => kind === "stretch" && steps.push(found?.detail ?? from) });
    return steps;
  };
  assert.deepEqual(await prove(), [
    6,
    12,
    `\`cents >= 5000\` can become \`cents > 5000\` and no test fails (ran ${MAIL_TESTS})`,
  ]);
  assert.deepEqual(await prove(), []);
  await repo.append(MAIL_TESTS, testOf("ships at the edge", "equal(all.shipsFree(5000), true);"));
  assert.deepEqual(await prove(), [12]);
  await repo.accept();
  await repo.passes();

  await repo.replace(MAIL_TESTS, 'equal(mail.greet(" Bo "), "Hello Bo");', 'mail.greet(" Bo ");');
  assert.equal((await prove())[0], 6);
});
