import { brief, gateMarkdown, hook } from "../../mod.ts";
import { addressedTo, fixMembers, nextSteps } from "../../src/gate/mod.ts";
import { renderBrief } from "../../src/render/brief.ts";
import { agentReply, pushText } from "../../src/render/hook.ts";
import { stepsOf } from "../../src/render/steps.ts";
import { adding, team } from "../holding/support.ts";
import { assert, fc } from "../support/deps.ts";
import { MAIL } from "../support/shop.ts";
import { connect } from "./mcp_client.ts";

const AGENT = { names: ["agent"], reviews: false };
const CLAIM = "7c1e90ab".repeat(8);
const OTHERS_KEY = /assay (task )?(approve|review|replay|verify)|--as (?!agent)/;

const row = (remedy, more = {}) => (
  {
    predicate: "tests-pass",
    module: "shop",
    status: "missing",
    claim: null,
    reason: "why",
    ...fixMembers(remedy),
    ...more,
  }
);
const APPROVAL = row({ kind: "approve" }, { predicate: "human-approved", needsApproval: true });
const place = (reason, more = {}) => ({ reason, path: "a.ts", from: 4, to: 4, detail: "what", ...more });
const reportOf = (rows, look = [], more = {}) => ({ rows, look, problems: [], ...more });
const linesOf = (report) => stepsOf(report).map(({ label, text }) => `${label}: ${text}`);
const stepsIn = (text) =>
  text.match(/(?<=^ *)(next|or|then): .*/gim).map((line) => line.replace(/^./, (c) => c.toLowerCase()));

async function stop(repo, session_id = "s") {
  const report = await hook("stop", JSON.stringify({ session_id }), repo.as());
  return agentReply(report.harness, report);
}

Deno.test("edits come first, then runs, reviews and an approval, each with what it is for", () => {
  const failures = ["new", "inherited"].map((standing) => ({ check: "unit", standing, test: standing }));
  const look = [place("policy"), place("flagged", { flag: "stub" }), place("unheld", { gap: "survivor" })];
  const rows = [
    APPROVAL,
    row({ kind: "review" }, { status: "unreviewed" }),
    row({ kind: "prove" }),
    row({ kind: "prove" }, { module: "tests" }),
    row({ kind: "prove", after: "mend" }, { status: "failed" }),
  ];
  const steps = nextSteps(
    reportOf(rows, look, { failures, problems: [{ file: "f", message: "m", fix: "restore f" }] }),
  );
  assert.deepEqual(steps.map(({ by, action }) => `${by} ${action.after ?? action.kind}`), [
    "author follow",
    "author mend",
    "author remove-flag",
    "author write-test",
    "author prove",
    "reviewer review",
    "person approve",
  ]);
  assert.deepEqual(steps[1].failures, [failures[0]]);
  assert.deepEqual(steps[4].owed.map(({ modules }) => modules), [["shop", "tests"]]);
  assert.deepEqual([steps[3].places, steps[6].places], [[look[2]], [look[0]]]);
  assert.deepEqual(nextSteps(reportOf([{ ...APPROVAL, status: "ok" }], look)), []);
});

Deno.test("an author is sent only to the places that an edit of theirs can clear", () => {
  const told = (...look) => linesOf(addressedTo(AGENT, reportOf([APPROVAL], look)));
  const tell = "commit the change together with .assay/, then stop and tell a person";
  const beyond = [["policy"], ["flagged"], ["test-changed", { gap: "weaker" }], ["unheld", { gap: "no-report" }]];
  for (const each of beyond) assert.deepEqual(told(place(...each)), [`next: ${tell} what waits for them`]);

  const unheld = place("unheld", { gap: "not-run" });
  const write = "next: write the missing test for a.ts:4, then assay prove";
  assert.deepEqual(told(unheld), [
    write,
    'or: if that cannot honestly be done, run assay give-up --reason "what stands in the way"',
  ]);
  assert.match(told(place("unheld", { gap: "undone" }))[1], /^or: .*pure refactoring.*stop and tell a person why$/);
  assert.deepEqual(told(unheld, place("policy")), [write, `then: ${tell} what waits for them`]);
  assert.equal(told(place("unheld", { gap: "out-of-time" }))[0], "next: assay prove");
});

Deno.test("whatever is open, an agent is told a step, and none that takes another's key", () => {
  const kinds = `prove check-facts prove-elsewhere run-lost-shard replay witness-facts review answer-contest respond
    override-failure review-facts-with-code verify-task approve-task approve settle-escalation lift-refutation`.split(
    /\s+/,
  );
  const anyRow = fc.tuple(fc.constantFrom(...kinds), fc.constantFrom("agent", "owner"))
    .map(([kind, author]) => row({ kind, author, claim: CLAIM, task: "t", approver: "owner", platform: "linux" }));
  const looks = fc.subarray([place("policy"), place("size"), place("unheld", { gap: "undone" })]);
  fc.assert(
    fc.property(fc.array(fc.oneof(anyRow, fc.constant(APPROVAL)), { minLength: 1 }), looks, (rows, look) => {
      const told = addressedTo(AGENT, reportOf(rows, look));
      assert.match(linesOf(told)[0], /^next: /);
      assert.doesNotMatch([...linesOf(told), ...told.rows.map(({ fix }) => fix)].join("\n"), OTHERS_KEY);
    }),
    { seed: 21, numRuns: 300 },
  );
  const review = reportOf([row({ kind: "review" }, { status: "unreviewed" })]);
  assert.match(linesOf(addressedTo({ names: ["critic"], reviews: true }, review))[0], /assay review pending accept/);
});

Deno.test("every face gives the same steps, and only a person is told to approve", async (t) => {
  await using repo = await adding("// @ts-ignore\n", "");
  await repo.write("AGENTS.md", "Be brief.\n");
  await using server = await connect(repo, ["--tools", "core"]);
  const expected = [
    `next: remove what is flagged at ${MAIL}:12, then assay prove`,
    "then: commit the change together with .assay/, then stop and tell a person what waits for them",
  ];

  await t.step("to an agent", async () => {
    const proved = await server.ask("prove");
    const json = (await repo.cli(["gate", "--json"])).stdout;
    const faces = [
      proved,
      await server.ask("gate"),
      await server.ask("get_brief"),
      (await repo.cli(["gate"])).stdout,
      (await repo.cli(["prove"])).stdout,
      (await stop(repo)).reason,
    ];
    for (const text of faces) assert.deepEqual(stepsIn(text), expected, text);
    for (const text of faces) assert.match(text, /`\/\/ @ts-ignore` silences a check/);
    for (const text of [...faces, json]) assert.doesNotMatch(text, OTHERS_KEY);
    assert.deepEqual(JSON.parse(json).steps.map(({ action }) => action.kind), ["remove-flag", "review", "approve"]);
  });

  await t.step("to a person, who is named or has no agent's key", async () => {
    const named = await repo.cli(["gate", "--as", "owner"]);
    const keyless = await repo.cli(["gate"], { env: { ASSAY_HOME: repo.scratch, AI_AGENT: "", CLAUDECODE: "" } });
    for (const { stdout } of [named, keyless]) assert.match(stdout, /\nnext: remove .*\nthen: assay approve .*\n$/);
    assert.match(gateMarkdown(await repo.gate()), /\*\*Then:\*\* `assay approve/);
  });

  await t.step("a push is not held for a place, and an agent not for what only a person can clear", async () => {
    const head = await repo.commit();
    const pushed = await hook("pre-push", `refs/heads/work ${head} refs/heads/work ${head}\n`, repo.as());
    assert.match(pushText(pushed), /waits for others/);
    await repo.replace(MAIL, "// @ts-ignore\n", "");
    await repo.prove();
    assert.match((await stop(repo)).systemMessage, /waits for others/);
    assert.match(renderBrief(await brief(repo.as())), /Owed: policy AGENTS.md:1.*\n[^]*Next: .*stop and tell a person/);
  });
});

Deno.test("an agent that only refactors is asked once for a test, and may then stop", async () => {
  await using repo = await team();
  await repo.replace(MAIL, '"Hello " + name', "`Hello ${name}`");
  assert.match((await stop(repo)).reason, /next: assay prove\n.*give-up/);
  await repo.prove();
  assert.match(
    (await stop(repo)).reason,
    /unheld \S+:6: no test holds[^]*pure refactoring.*stop and tell a person why$/,
  );
  assert.match((await stop(repo)).systemMessage, /leaves places for a person/);
  assert.equal((await repo.gate()).state, "waiting");
});
