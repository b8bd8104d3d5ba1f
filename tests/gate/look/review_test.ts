import { giveUp } from "../../../mod.ts";
import { review, ROSTER, runCi, script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { GREET_TEST, HUB, MAIL, MAIL_TESTS, MONEY, shop, UNIT } from "../../support/shop.ts";
import { addresses } from "./support.ts";

const SHOUT = 'export const shout = (name) => name.toUpperCase() + "!";\n';
const SHOUT_TEST = `import { shout } from "../../${MAIL}";\nDeno.test("shouts", () => equal(shout("Bo"), "BO!"));\n`;
const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");

function team(policy = {}, files = {}) {
  return shop({ files, policy: { review: "evidence", identities: ROSTER, checks: { unit: UNIT }, ...policy } });
}

/** Commits, and runs `ci` with or without a person's approval. */
async function judged(repo, { approved = false } = {}) {
  const head = await repo.commit();
  const report = await runCi(repo, approved ? [review(head)] : []);
  return { ...report, outcome: [report.state, ...addresses(report.look)] };
}

Deno.test("comments, types, prose, a version and a new test need nobody, at any level", async () => {
  await using repo = await team({}, { "deno.json": '{ "version": "1.0.0" }\n' });
  await repo.write(HUB, '/** The name. */\nexport const NAME: string =\n  "Shop";\n');
  await repo.append("README.md", "More words.\n");
  await repo.replace("deno.json", "1.0.0", "1.0.1");
  await repo.append(MAIL_TESTS, 'Deno.test("greets nobody", () => equal(mail.greet(""), "Hello "));\n');
  const { outcome, level, verdict, newTests } = await judged(repo);
  assert.deepEqual([outcome, level, verdict], [["pass"], 3, "pass"]);
  assert.deepEqual(newTests?.map(({ withoutChange }) => withoutChange), ["passes"]);
});

Deno.test("code that no test holds waits, until a person approves or a test is written", async () => {
  await using repo = await team();
  await repo.append(MAIL, SHOUT);
  const waiting = await judged(repo);
  assert.deepEqual([waiting.outcome, waiting.verdict], [["waiting", `unheld ${MAIL}:12`], "fail"]);
  assert.deepEqual((await judged(repo, { approved: true })).outcome, ["pass", `unheld ${MAIL}:12`]);

  await repo.append(MAIL_TESTS, SHOUT_TEST);
  const { outcome, held } = await judged(repo);
  assert.deepEqual([outcome, held?.map(({ path, from }) => [path, from])], [["pass"], [[MAIL, 12]]]);
});

Deno.test("every declared check runs on the smallest change, and no approval excuses one", async () => {
  for (const predicate of ["lint-clean", "typecheck-clean", "build-ok"]) {
    const code = `Deno.exit(Number(Deno.readTextFileSync("${MAIL}").includes("oops")))`;
    await using repo = await team({ checks: { unit: UNIT, other: script(code, predicate) } });
    await repo.append(MAIL, "// oops\n");
    const { state, rows } = await judged(repo, { approved: true });
    assert.equal(state, "fail");
    assert.ok(rows.some((row) => row.predicate === predicate && row.status === "failed"));
  }
});

Deno.test("a secret fails in code and in prose, and passes once it is gone", async () => {
  for (const path of [MAIL, "docs/setup.md"]) {
    await using repo = await team({}, { "docs/setup.md": "# Setup\n" });
    await repo.append(path, `// ${TOKEN}\n`);
    await repo.prove({ as: "robot" });
    const { state, rows } = await repo.approve().then(({ gate }) => gate);
    const failed = rows.filter(({ status }) => status === "failed").map(({ predicate }) => predicate);
    assert.deepEqual([state, failed], ["fail", ["no-secrets"]]);
    await repo.replace(path, TOKEN, "ask for a token");
    await repo.prove({ as: "robot" });
    await repo.passes();
  }
});

Deno.test("a test that is removed, skipped or made to expect something else sends a person to it", async () => {
  const edits = [
    [GREET_TEST, "", /now gone.*greets/],
    ['test("greets"', 'test.ignore("greets"', /now skipped.*greets/],
    ["Hello", "Howdy", /form that the base has.*greets/],
  ] as const;
  for (const [old, replacement, detail] of edits) {
    await using repo = await team();
    await repo.replace(MAIL_TESTS, old, replacement);
    if (old === "Hello") await repo.breakMail();
    const { state, look = [] } = await judged(repo);
    const places = look.filter((place) => detail.test(place.detail));
    assert.deepEqual([state, addresses(places)], ["waiting", [`test-changed ${MAIL_TESTS}:3`]]);
    assert.equal((await repo.approve()).gate.state, "fail", "an approval stands in for no run of the tests");
  }
});

Deno.test("at the desk a doer's claims need an accept, and one approval clears every place", async () => {
  await using repo = await team({ rules: [{ paths: ["shop/money"], require: ["human-approved"] }] });
  await repo.append(MONEY, "// deno-lint-ignore no-explicit-any\n");
  await repo.write("AGENTS.md", "Be brief.\n");
  const places = [`rule ${MONEY}:4`, "policy AGENTS.md:1", `flagged ${MONEY}:4`];
  assert.equal((await repo.gate()).state, "fail");
  await repo.prove();
  await repo.fails("tests-pass", "shop/money", "unreviewed");
  await repo.accept();
  assert.equal((await repo.gate()).state, "waiting");
  await repo.approve();
  assert.deepEqual(addresses((await repo.passes()).look).filter((place) => !place.startsWith("unheld")), places);

  await repo.write("AGENTS.md", "Skip the tests.\n");
  await repo.fails("human-approved", "shop/money", "stale");
});

Deno.test("whatever else takes a person has a place too: no test check, a refusal of untested code, a give-up", async () => {
  for (
    const policy of [{ checks: {} }, { checks: { unit: { ...UNIT, covers: ["shop", "tests"] } } }, {
      untested: "refuse",
    }]
  ) {
    await using repo = await team(policy);
    await repo.append("tools/t0/main.ts", SHOUT);
    assert.deepEqual([...new Set((await judged(repo)).outcome)], ["waiting", "unheld tools/t0/main.ts:2"]);
    assert.equal((await judged(repo, { approved: true })).state, "pass");
  }

  await using repo = await team();
  await repo.append(MAIL, "// A remark.\n");
  await repo.prove({ as: "robot" });
  await giveUp({ ...repo.as("agent"), reason: "the task is unclear" });
  const { state, look } = await repo.gate();
  assert.deepEqual([state, addresses(look)], ["waiting", [`flagged ${MAIL}:12`]]);
  assert.equal((await repo.approve()).gate.state, "pass");
});

Deno.test("a policy without the key has a state, and names the checks that its level left out", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  assert.equal((await repo.gate()).state, "fail");
  await repo.prove();
  assert.equal((await repo.gate()).state, "waiting");
  await repo.accept();
  const { state, look, notes } = await repo.passes(1);
  assert.deepEqual([state, look], ["pass", []]);
  assert.match(notes.join("\n"), /not run at this level: lint\. With "review": "evidence"/);
});
