import * as assay from "../../mod.ts";
import { giveUp, hook } from "../../mod.ts";
import { agentReply } from "../../src/render/hook.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, MONEY, type Shop, shop, UNIT } from "../support/shop.ts";
import { EFFECTS } from "./support.ts";

const CODEX = { turn_id: "t1" };
const CURSOR = { cursor_version: "3.0.0", conversation_id: "c1" };

async function ask(repo: Shop, event, payload = {}, options = {}) {
  const input = JSON.stringify({ session_id: "s1", cwd: repo.root, ...payload });
  const report = await hook(event, input, { ...repo.as(), cwd: undefined, ...options });
  return agentReply(report.harness, report);
}

Deno.test("the start hook gives the brief and the hand-off", async () => {
  await using repo = await shop();
  await assay.addNote("the mail is slow", repo.as("agent"));
  const { hookSpecificOutput: { hookEventName, additionalContext } } = await ask(repo, "session-start");
  assert.equal(hookEventName, "SessionStart");
  assert.match(additionalContext, /Check unit: [^]*Next: [^]*agent \(unverified\): the mail is slow/);
  const payload = { ...CURSOR, cwd: undefined, workspace_roots: [repo.root] };
  assert.deepEqual(await ask(repo, "session-start", payload), { additional_context: additionalContext });
});

Deno.test("the stop hook holds an agent for its own debts alone", async (t) => {
  await using repo = await shop();
  const stop = (payload = {}, options = {}) =>
    ask(repo, "stop", { session_id: crypto.randomUUID(), ...payload }, options);
  assert.deepEqual(await stop(), {});
  await repo.append(MAIL);

  await t.step("evidence that is missing, in each harness's format", async () => {
    const { decision, reason } = await stop();
    assert.equal(decision, "block");
    assert.match(reason, /missing tests-pass on shop\/mail[^]*next: assay prove\n.*assay give-up --reason/);
    assert.deepEqual(await stop(CODEX), { decision, reason });
    assert.deepEqual(await stop({ ...CURSOR, status: "completed" }), { followup_message: reason });
  });

  await t.step("not one that was interrupted, only plans, only reviews or has no key", async () => {
    assert.deepEqual(await stop({ ...CURSOR, status: "aborted" }), {});
    assert.deepEqual(await stop({ permission_mode: "plan" }), {});
    assert.equal((await stop({}, { as: "critic" })).decision, undefined);
    assert.match((await stop({}, { home: repo.scratch })).systemMessage, /no key here/);
  });

  await t.step("three times in a row at most, whatever it edits, and again only after a new edit", async () => {
    const holds = [];
    for (const edits of [true, true, true, true, false, true]) {
      if (edits) await repo.append(MAIL);
      holds.push((await stop({ session_id: "loop", stop_hook_active: false })).decision === "block");
    }
    assert.deepEqual(holds, [true, true, true, false, false, true]);
  });

  await t.step("never for a review, but for an answer to one", async () => {
    const [{ claim }] = (await repo.prove()).runs;
    assert.deepEqual(await stop(), { systemMessage: "Assay: the gate now waits for others: see `assay gate`" });
    await repo.review(claim, "counter");
    assert.match((await stop()).reason, /next: assay respond/);
  });

  await t.step("for a failing test, until it gives up", async () => {
    await repo.breakMail();
    await repo.prove();
    assert.match((await stop()).reason, /failed tests-pass.*greets/);
    await giveUp({ ...repo.as("agent"), reason: "Howdy is wanted" });
    assert.deepEqual(await stop(), {
      systemMessage: "Assay: the gate stays shut, since agent gave up: Howdy is wanted",
    });
  });
});

Deno.test("the stop hook does not wait for a check that runs on another system", async () => {
  const platform = Deno.build.os === "windows" ? "linux" : "windows";
  await using repo = await shop({ policy: { checks: { unit: { ...UNIT, platform } } } });
  await repo.append(MAIL);
  assert.match((await ask(repo, "stop")).systemMessage, /waits for others/);
});

Deno.test("the hook before a tool enforces the base's effect rules", async (t) => {
  await using repo = await shop({ files: { "secrets/key.txt": "k" }, policy: { effects: EFFECTS } });
  const use = (tool_name: string, tool_input: object, more = {}) =>
    ask(repo, "pre-tool-use", { tool_name, tool_input, session_id: crypto.randomUUID(), ...more });
  const decide = async (...call: Parameters<typeof use>) => (await use(...call)).hookSpecificOutput?.permissionDecision;
  const patch = (...headers: string[]) => ({ command: headers.map((header) => `*** ${header}\n`).join("") });

  await t.step("what is allowed gets no opinion, and the rest is denied", async () => {
    const calls = [
      [undefined, "Edit", { file_path: repo.path(MAIL) }],
      [undefined, "Bash", { command: "deno test tests" }],
      [undefined, "Grep", { pattern: "k", path: "shop" }],
      [undefined, "TodoWrite", {}],
      [undefined, "mcp__assay__prove", {}],
      [undefined, "apply_patch", patch("Begin Patch", `Update File: ${MAIL}`, "Add File: shop/new.ts", "End Patch")],
      ["deny", "apply_patch", patch(`Update File: ${MAIL}`, "Add File: tests/new.ts")],
      ["deny", "apply_patch", patch(`Update File: ${MAIL}`, "Move to: shop/moved.ts")],
      ["deny", "Read", { file_path: "../secrets/key.txt" }, { cwd: repo.path("shop") }],
      ["deny", "Grep", { pattern: "k" }],
      ["deny", "Write", { file_path: "assay.json" }],
      ["deny", "Write", {}],
      ["deny", "Bash", { command: "deno test && rm -r shop" }],
      ["deny", "mcp__other__tool", {}],
    ];
    for (const [expected, ...call] of calls) assert.equal(await decide(...call), expected, JSON.stringify(call));
    const outside = { ...CURSOR, cwd: repo.scratch, workspace_roots: [repo.root] };
    const { permission, agent_message } = await use("Read", { file_path: "repo/secrets/key.txt" }, outside);
    assert.deepEqual([permission, agent_message], ["deny", 'Assay: rule "no secrets" denies read secrets/key.txt']);
  });

  await t.step("the rule of two asks a person where one can be asked, and denies elsewhere", async () => {
    const page = { url: "https://example.test/" };
    assert.equal(await decide("WebFetch", page), undefined);
    await use("Read", { file_path: MAIL }, { session_id: "both" });
    assert.equal(await decide("WebFetch", page, { session_id: "both" }), "ask");
    assert.equal(await decide("WebFetch", page, { session_id: "both", ...CODEX }), "deny");
  });

  await t.step("editing or breaking the policy is no way out", async () => {
    await repo.editPolicy((policy) => delete policy.effects);
    assert.equal(await decide("Read", { file_path: "secrets/key.txt" }), "deny");
    await repo.write("assay.json", "{");
    assert.equal(await decide("Read", { file_path: "secrets/key.txt" }, CODEX), "deny");
  });
});

Deno.test("without rules no tool is stopped, and a read counts once all of the file was shown", async () => {
  await using repo = await shop();
  for (const path of [MAIL, CART, MONEY]) await repo.append(path);
  const read = (file_path: string, more = {}) =>
    ask(repo, "post-tool-use", { tool_name: "Read", tool_input: { file_path }, ...more });
  const lines = (startLine: number, numLines: number) => ({ tool_response: { file: { startLine, numLines } } });
  const count = async () => (await assay.coverReads({ kind: "change" }, { ...repo.as(), reader: "agent" })).read;

  await read(repo.path(MAIL), lines(1, 4));
  await read(MAIL, lines(6, 20));
  await read(CART, { ...CURSOR, tool_output: '{"content_length": 10}' });
  await read("../gitconfig");
  assert.equal(await count(), 0);
  await read(MAIL, lines(5, 1));
  await read(CART, { ...CURSOR, tool_output: JSON.stringify({ content_length: (await repo.read(CART)).length }) });
  await read(MONEY);
  assert.equal(await count(), 3);

  await repo.write("assay.json", "{");
  assert.deepEqual(await ask(repo, "pre-tool-use", { tool_name: "Bash", tool_input: { command: "rm x" } }), {});
});

Deno.test("a malformed input is an error, which stops a tool call and never holds an agent", async () => {
  for (
    const [input, message] of [["{", /not valid JSON/], ["[]", /not an object/], ['{"cwd": 1}', /cwd: expected string/]]
  ) {
    await assert.rejects(hook("stop", input), message);
  }
  await using repo = await shop();
  const [stop, tool] = await Promise.all(
    ["Stop", "preToolUse"].map((event) => repo.cli(["hook", event], { stdin: "{" })),
  );
  assert.deepEqual([stop.code, tool.code, stop.stdout + tool.stdout], [3, 2, ""]);
  assert.match(tool.stderr, /^error: The hook's input is not valid JSON\nhint: /);
});
