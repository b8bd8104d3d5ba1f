// A contract's conditions in the gate, at the desk and in CI.

import * as assay from "../../mod.ts";
import { renderBrief } from "../../src/render/brief.ts";
import { gateMarkdown } from "../../src/render/markdown.ts";
import { PLAIN } from "../../src/render/style.ts";
import { gateText } from "../../src/render/summary/text.ts";
import { review, withReviews } from "../forge/support.ts";
import { testOf } from "../holding/support.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, MAIL_TESTS, MONEY, UNIT } from "../support/shop.ts";
import { contractors, fact, owed, SHOUTS, states, STRONG } from "./team.ts";

const NOTES = fact("string_present", { path: "README.md", value: "shout" });
const CODING = [{ kind: "test_fixed", test: SHOUTS }, { kind: "change_held" }, { kind: "exports_kept" }];
const runsOf = async (act) => {
  const started = [];
  return { ...await act({ onStart: ({ check, tree }) => started.push([check, tree].join(" ").trim()) }), started };
};

Deno.test("a contract is shown at the start, leads its worker, and is verified by the review", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [...CODING, NOTES], forbidden: [{ kind: "changed", paths: ["shop/money"] }] });
  await repo.merge();
  const start = await assay.hook(
    "session-start",
    '{"session_id":"1","hook_event_name":"SessionStart"}',
    repo.as("agent"),
  );
  const brief = renderBrief(start.brief);
  assert.match(brief, /Contract shout, for agent: Add shout\(\)\n\[open\] \S+::shouts fails without the change/);
  assert.match(brief, /string_present README.md: value "shout"; \[open\] nothing changes in shop\/money\n/);
  assert.deepEqual(await repo.tasks(), ["shout open"]);

  await repo.shout(testOf("shouts", 'equal(typeof all.shout("a"), "string");'));
  await repo.append(MONEY);
  assert.deepEqual(states(await repo.gate()), ["shout: open, open, met, open, broken"]);
  const weak = (await repo.prove()).gate;
  assert.deepEqual([weak.state, ...states(weak)], ["fail", "shout: met, broken, met, broken, broken"]);
  const rows = weak.rows.filter(({ predicate }) => predicate === "custom:contract");
  assert.deepEqual(rows.map(({ clearedBy }) => clearedBy), ["author", "author", "author"]);
  assert.match(rows[0].reason, /"shout" asks: tests hold the change \(no test holds shop\/mail\/mail.ts:\d+\)/);
  assert.deepEqual(await repo.tasks(), ["shout broken"]);
  await repo.accept();
  await repo.approve();
  assert.equal((await repo.gate()).state, "fail");

  await repo.git("checkout", "--", MONEY, MAIL_TESTS);
  await repo.append(MAIL_TESTS, STRONG);
  await repo.append("README.md", "It can shout.\n");
  const proved = (await repo.prove()).gate;
  assert.deepEqual([proved.state, ...owed(proved)], ["waiting", "unreviewed verify-task"]);
  assert.deepEqual(proved.steps.map(({ action }) => action.kind), ["review", "verify-task"]);
  assert.deepEqual(await repo.tasks(), ["shout met"]);
  await repo.accept();
  assert.deepEqual(states(await repo.passes()), ["shout: met, met, met, met, met"]);
  assert.deepEqual(await repo.tasks(), ["shout verified"]);

  const again = await runsOf((options) => assay.verifyTask("shout", { ...repo.as("critic"), ...options }));
  assert.deepEqual([again.outcome, again.started], ["verified_complete", []]);
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout finished"]);
});

Deno.test("`ci` verifies with no key, runs the tests once, and meets a rule that asks for a verified task", async () => {
  await using repo = await contractors({ policy: { rules: [{ paths: ["shop/mail"], require: ["spec-satisfied"] }] } });
  await repo.declare({ postconditions: [...CODING, NOTES, { kind: "check", name: "unit" }, { kind: "gate" }] });
  await repo.shout();
  await repo.append("README.md", "It can shout.\n");
  await repo.commit();
  const report = await runsOf(repo.ci);
  assert.deepEqual([report.state, report.look, owed(report)], ["pass", [], ["ok"]]);
  assert.deepEqual(report.started.filter((run) => run === "unit"), ["unit"]);
  assert.match(report.contracts[0].conditions[4].detail, /^5 tests passed/);
});

Deno.test("`ci` does not meet such a rule by a contract that the worker gave itself", async () => {
  await using repo = await contractors({ policy: { rules: [{ paths: ["shop/mail"], require: ["spec-satisfied"] }] } });
  await repo.declare({ postconditions: [fact("exports_kept")] }, "agent");
  await repo.append(MAIL);
  const { rows } = await repo.ci();
  assert.deepEqual(rows.filter(({ status }) => status !== "ok").map(({ predicate }) => predicate), ["spec-satisfied"]);
});

Deno.test("`ci` looks into files before the change's code can write them", async () => {
  await using repo = await contractors({ files: { ".gitignore": "out.md\n" } });
  await repo.declare({ postconditions: [{ kind: "file", path: "out.md" }] });
  await repo.append(
    MAIL_TESTS,
    testOf("writes", `Deno.writeTextFileSync(${JSON.stringify(repo.path("out.md"))}, "x");`),
  );
  const report = await repo.ci();
  assert.equal(await repo.read("out.md"), "x");
  assert.deepEqual([report.state, owed(report).includes("ok")], ["fail", false]);
});

Deno.test("a verifier runs for itself what only the worker has run, and no more than that takes", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [fact("test_passes", { test: "adds up" })] });
  await repo.append(MAIL);
  assert.deepEqual(states((await repo.prove()).gate), ["shout: met"]);
  const commands = [];
  const { outcome, results } = await assay.verifyTask("shout", {
    ...repo.as("critic"),
    onStart: (start) => commands.push(start.commands[0].at(-1)),
  });
  assert.deepEqual([outcome, commands.length], ["verified_complete", 1]);
  assert.match(commands[0], /tests\/cart\/total_test.ts$/);
  assert.match(results[0].detail, /run by critic/);
  assert.deepEqual(owed(await repo.gate()), ["ok"]);
});

Deno.test("a test that fails on the base is fixed by mending the code, and not by gutting the test", async () => {
  const files = { [CART]: "export const total = (a, b) => (a + b) * 10;\n" };
  await using repo = await contractors({ files });
  await repo.declare({ postconditions: [fact("test_fixed", { test: "adds up" })] });
  await repo.replace("tests/cart/total_test.ts", "300", "30");
  assert.deepEqual(states(await repo.ci()), ["shout: open"]);
  await repo.git("checkout", "--", "tests");
  await repo.replace(CART, "10", "100");
  const report = await repo.ci();
  assert.deepEqual([report.state, states(report)], ["pass", ["shout: met"]]);
});

Deno.test("a person settles what no verifier can look at, and a named approver approves", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [{ kind: "manual", statement: "It reads well" }], approvals: ["owner"] });
  await repo.append("README.md", "More.\n");
  await repo.proveAndAccept();
  const waiting = await repo.gate();
  assert.deepEqual([waiting.state, ...owed(waiting)], ["waiting", "weak approve", "missing approve-task"]);
  await repo.approve();
  await assay.approveTask("shout", repo.as("owner"));
  await repo.passes();
});

Deno.test("a run that the harness stopped, or a refuted verification, breaks a contract whose conditions hold", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [NOTES] });
  await repo.append("README.md", "It can shout.\n");
  await assay.verifyTask("shout", { ...repo.as("critic"), ended: "budget" });
  assert.deepEqual(states(await repo.ci()), ["shout: met, broken"]);
  const { claim } = await assay.verifyTask("shout", repo.as("critic"));
  assert.equal((await repo.ci()).state, "pass");
  await repo.review(claim, "refute", { as: "owner" });
  const refuted = await repo.ci();
  assert.deepEqual([refuted.state, states(refuted)], ["fail", ["shout: met, broken"]]);
});

Deno.test("a read counts if it came before the worker's own edit, in any checkout", async () => {
  await using repo = await contractors();
  await repo.declare({ context: [{ kind: "files", paths: [MAIL, CART] }], postconditions: [fact("exports_kept")] });
  const read = (path) => assay.recordRead(path, { cwd: repo.root, reader: "agent" });
  await repo.write(MAIL, (await repo.read(MAIL)).replaceAll("\n", "\r\n"));
  await read(MAIL);
  await repo.git("checkout", "--", MAIL);
  await repo.append(MAIL);
  await repo.write(CART, "another version\n");
  await read(CART);
  await repo.git("checkout", "--", CART);
  await repo.append(CART);
  const { gate } = await repo.prove();
  assert.deepEqual(owed(gate), ["weak meet-contract"]);
  assert.match(gate.contracts[0].conditions[1].detail, /^1 of 2 .*total.ts/);

  await read(CART);
  await repo.prove();
  await repo.commit();
  const clone = await repo.clone();
  assert.equal((await assay.ci({ cwd: clone.root, base: "origin/main" })).state, "pass");
});

Deno.test("under review by levels a broken contract is shown, in every medium, and decides nothing", async () => {
  await using repo = await contractors({ policy: { review: undefined, checks: { unit: UNIT } } });
  await repo.declare({ goal: "Add <b>shout</b>", postconditions: [NOTES, fact("exports_kept"), fact("change_held")] });
  await repo.append(MAIL);
  await repo.proveAndAccept();
  const report = await repo.passes();
  assert.deepEqual([states(report), owed(report)], [["shout: broken, met, open"], []]);
  assert.match(
    gateText(report, PLAIN),
    /Contract shout, for agent: Add <b>shout<\/b>\n +broken +string_present README/,
  );
  const markdown = gateMarkdown(report);
  assert.match(markdown, /### Contract `shout`: 1 of 3 conditions met, 1 broken\n/);
  assert.match(markdown, /\*\*broken\*\* .*\n.*\*\*open\*\* tests hold the change.*\n.*\*\*met\*\* no exported name/);
  const html = assay.reportHtml(await assay.report(repo.as()));
  assert.match(html, /What was asked.*badge bad">broken/s);
  assert.ok(![markdown, html].some((text) => text.includes("<b>shout")));
});

Deno.test("a fact about the change is stored in its long form, and a mistyped one is refused", async () => {
  await using repo = await contractors();
  const { contract } = await repo.declare({ postconditions: [{ kind: "exports_kept", in: ["shop"], when: ["shop"] }] });
  assert.deepEqual(contract.postconditions, [{ ...fact("exports_kept", { in: ["shop"] }), when: ["shop"] }]);
  await assert.rejects(repo.declare({ postconditions: [{ kind: "test_passes" }] }), /postconditions\[0\].test/);
  await assert.rejects(repo.declare({ postconditions: [fact("change_hold")] }), {
    hint: 'did you mean "change_held"?',
  });
});

Deno.test("a check that fails on the base too breaks a contract that asks for it", async () => {
  await using repo = await contractors({ files: { [CART]: "export const total = () => 0;\n" } });
  await repo.declare({
    postconditions: [{ kind: "check", name: "unit" }, { kind: "test_passes", test: "counts cents" }],
  });
  await repo.append(MAIL);
  const report = await repo.ci();
  assert.deepEqual([report.state, states(report), owed(report)], ["fail", ["shout: broken, met"], ["failed push"]]);
});

Deno.test("shards share the runs that a contract takes, and the gate adds them up", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [NOTES, { kind: "check", name: "unit" }] });
  await repo.append(MAIL);
  await repo.append("README.md", "It can shout.\n");
  const trust = [];
  for (const index of [1, 2]) {
    trust.push(
      (await repo.prove({ as: undefined, shard: { index, count: 2 }, out: repo.path(`.git/out${index}`) })).runner,
    );
  }
  for (const folder of ["out1/ledger", "out1/evidence", "out2/ledger", "out2/evidence"]) {
    await Deno.mkdir(repo.path(`.assay/${folder.slice(5)}`), { recursive: true });
    for (const { name } of Deno.readDirSync(repo.path(`.git/${folder}`))) {
      await Deno.copyFile(repo.path(`.git/${folder}/${name}`), repo.path(`.assay/${folder.slice(5)}/${name}`));
    }
  }
  const report = await repo.gate({ trust });
  assert.deepEqual([report.state, states(report)], ["pass", ["shout: met, met"]]);
});

Deno.test("a named approver can approve on the pull request", async () => {
  await using repo = await contractors();
  await repo.editPolicy(({ identities }) => identities.owner.github = "the-owner");
  await repo.merge();
  await repo.declare({ postconditions: [NOTES], approvals: ["owner"] });
  await repo.append("README.md", "It can shout.\n");
  await repo.commit();
  const judged = async (reviews) => repo.ci(await withReviews(repo, reviews));
  const waiting = await judged([]);
  assert.deepEqual([waiting.state, owed(waiting)], ["waiting", ["missing approve-pull-request"]]);
  const head = (await repo.git("rev-parse", "HEAD")).trim();
  assert.equal((await judged([review(head, "APPROVED", "the-owner")])).state, "pass");
});

Deno.test("what a condition saw of a file is stored and shown with its secrets masked", async () => {
  const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
  await using repo = await contractors({
    files: { ".gitignore": "local.json\n", "local.json": `{"key": "${token}"}` },
  });
  await repo.declare({ postconditions: [fact("field", { path: "local.json", pointer: "/key", expected: "none" })] });
  await repo.append("README.md", "More.\n");
  const { gate } = await repo.prove();
  assert.deepEqual(states(gate), ["shout: broken"]);
  const stored = await Promise.all((await repo.ledgerFiles()).map((path) => repo.read(path)));
  assert.ok(![JSON.stringify(gate), ...stored].some((text) => text.includes(token.slice(0, 20))));
});
