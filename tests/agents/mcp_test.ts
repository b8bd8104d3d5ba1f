import { encode } from "npm:gpt-tokenizer@4.1.2/encoding/cl100k_base";
import { toolsNamed } from "../../src/mcp/tools.ts";
import { assert } from "../support/deps.ts";
import { MAIL, MAIL_TESTS, MONEY, shop } from "../support/shop.ts";
import { PROJECT } from "../support/temp_repo.ts";
import { connect, SERVE } from "./mcp_client.ts";
import { EFFECTS } from "./support.ts";

Deno.test("an agent and a reviewer work through the server", async (t) => {
  const files = {
    "secrets/key.txt": "k",
    "reports/2031-01.csv": "item,sum\na,1\n",
    "reports/2031-03.csv": "item,sum\na,2\n",
    "shop/summary.md": "The sum is 1.\n",
    "long.txt": "😀 line\r\n".repeat(4000),
    "../outside.csv": "item,sum\na,9\n",
  };
  const engines = { tagger: { run: ["git", "tag", "engine-ran"], kinds: ["tagged"] } };
  await using repo = await shop({ files, policy: { effects: EFFECTS, engines } });
  await using agent = await connect(repo);
  await using critic = await connect(repo, ["--as", "critic"]);

  await t.step("tools are typed, say whether they only read, and take no identity or command", async () => {
    const { tools } = await agent.client.listTools();
    const named = (readOnly: boolean) =>
      tools.filter(({ annotations }) => annotations.readOnlyHint === readOnly).map(({ name }) => name).sort().join(" ");
    assert.equal(named(false), "attest check document give_up note prove replay respond review task");
    assert.equal(
      named(true),
      "admit coverage facts find_module gate get_blast_radius get_brief get_claim get_module get_overview handoff " +
        "list_claims permit read_file reindex why",
    );
    const { inputSchema } = tools.find(({ name }) => name === "review");
    assert.deepEqual([inputSchema.required, inputSchema.properties.verdict.enum.length], [["id", "verdict"], 4]);
    await agent.refuses("prove", { as: "owner" }, /as: unknown key/);
    await agent.refuses("attest", { predicate: "tests-pass", subjects: ["shop"], command: ["true"] }, /unknown key/);
    await agent.refuses("check", { claims: [], allowCode: true }, /unknown key/);
    await agent.refuses("get_brief", { budget: "many" }, /budget: expected number/);
    await agent.refuses("get_module", { name: "shop/mial" }, /did you mean "shop\/mail"/);
    await assert.rejects(agent.client.callTool({ name: "approve", arguments: {} }), /not found/);
  });

  await t.step("it sees the files as they are now", async () => {
    assert.deepEqual((await agent.call("get_blast_radius")).radius, []);
    const { root } = await agent.call("reindex");
    await repo.append(MAIL, "export const stamp = 1;\n");
    assert.deepEqual((await agent.call("get_blast_radius")).radius, ["shop/mail", "tests/mail"]);
    assert.equal((await agent.call("get_blast_radius", { paths: [MONEY] })).radius.length, 4);
    assert.equal((await agent.call("find_module", { query: "stamp" })).matches[0].path, MAIL);
    assert.equal((await agent.call("get_module", { name: "shop/mail" })).state, "changed");
    assert.deepEqual((await agent.call("get_overview", { limit: 1 })).modules.map(({ name }) => name), ["shop"]);
    assert.equal((await agent.call("why", { target: MAIL_TESTS })).cause, MAIL);
    assert.equal((await agent.call("get_brief")).next, "assay prove");
    assert.notEqual((await agent.call("reindex")).root, root);
  });

  await t.step("evidence is made with progress, argued over and accepted", async () => {
    const progress = [];
    const [first, second] = await Promise.all([
      agent.call("prove", {}, { onprogress: ({ message }) => progress.push(message) }),
      agent.call("prove"),
    ]);
    assert.match(progress.join("\n"), /tests-pass \(unit\) for shop\/mail/);
    assert.deepEqual([first.passed, second.runs], [true, []]);
    const { claims: [{ id, by }] } = await agent.call("list_claims");
    assert.equal(by, "agent");
    await agent.refuses("review", { id, verdict: "accept" }, /agent is no reviewer/);
    await critic.call("review", { id, verdict: "counter", reason: "stamp is unused" });
    assert.equal((await agent.call("respond", { id, response: "contest", reason: "needed next" })).status, "contested");
    await critic.call("review", { id, verdict: "accept", reason: "fine", replay: true });
    assert.equal((await agent.call("get_claim", { id })).status, "accepted");
    assert.equal((await agent.call("gate")).verdict, "pass");
  });

  await t.step("a command in the ledger that is no check of the policy is not run", async () => {
    const { claim: id } = await repo.attest(["shop/mail"], ["git", "--version"], { predicate: "build-ok" });
    await agent.refuses("replay", { id }, /not a check of the policy/);
    await critic.refuses("review", { id, verdict: "accept", replay: true }, /not a check of the policy/);
  });

  await t.step("facts are checked, recorded, replayed and handed off", async () => {
    const claims = [{ kind: "string_present", path: MAIL, value: "greet(name)" }];
    const { verified, record, receipt } = await agent.call("check", { claims, record: true });
    assert.equal(verified, 1);
    assert.equal((await agent.call("replay", { id: record })).outcome, "same verdict");
    assert.equal((await agent.call("replay", { receipt })).outcome, "same verdict");
    assert.equal((await agent.call("facts")).facts.length, 1);
    assert.deepEqual(await agent.call("check", { required: true }), { reports: [] });
    await agent.call("note", { text: "stamps come next" });
    assert.match((await agent.call("handoff")).text, /greet\(name\)[^]*stamps come next/);
  });

  await t.step("reads are recorded, and a task is verified by somebody else", async () => {
    const context = [{ kind: "files", paths: ["long.txt"] }];
    const postconditions = [{ kind: "exists", paths: ["shop/summary.md"] }];
    await critic.call("task", {
      action: "declare",
      contract: { name: "sum", goal: "Sum", worker: "agent", context, postconditions },
    });
    const first = await agent.call("read_file", { path: "long.txt" });
    assert.equal((await critic.call("task", { action: "verify" })).outcome, "awaiting_context");
    const last = await agent.call("read_file", { path: "long.txt", page: 2 });
    assert.deepEqual([first.recorded, last.recorded, first.text + last.text], [false, true, "😀 line\n".repeat(4000)]);
    await agent.refuses("task", { action: "verify" }, /cannot verify its own task/);
    assert.equal((await critic.call("task", { action: "verify" })).outcome, "verified_complete");

    await agent.call("read_file", { path: "reports/2031-01.csv" });
    const { required, read } = await agent.call("coverage", { folder: "reports" });
    assert.deepEqual([required, read], [3, 1]);
    await agent.call("document", { action: "record", document: "shop/summary.md", sources: ["reports/2031-01.csv"] });
    assert.equal((await agent.call("document", { action: "check", document: "shop/summary.md" })).status, "current");
    assert.equal((await agent.call("admit", { paths: ["reports"] })).sources.length, 2);
    assert.equal((await agent.call("permit", { effect: "write", resource: MAIL })).decision, "allowed");
    assert.equal((await critic.call("permit", { effect: "write", resource: MAIL })).decision, "denied");
  });

  await t.step("paths stay inside the project, and within the effect rules", async () => {
    await Deno.symlink("../outside.csv", repo.path("link.csv"));
    const bounds = [["../outside.csv", /outside/], ["link.csv", /outside/], [".git/config", /git's own/], [
      "secrets/key.txt",
      /no secrets/,
    ]];
    for (const [path, message] of bounds) {
      const claims = [{ kind: "file_hash", path, observe: true }];
      await agent.refuses("read_file", { path }, message);
      await agent.refuses("check", { claims }, message);
      await agent.refuses("replay", { receipt: { claims } }, message);
      await agent.refuses("document", { action: "record", document: "shop/summary.md", sources: [path] }, message);
    }
    await repo.replace("shop/summary.md.figures.json", "../reports/2031-01.csv", "../../outside.csv");
    await agent.refuses("document", { action: "check", document: "shop/summary.md" }, /outside the project/);
    await agent.refuses("coverage", { folder: ".." }, /outside/);
    await agent.refuses("admit", { paths: [".."] }, /outside/);
    await repo.remove("link.csv");
  });

  await t.step("no claim starts an engine, which the command line would", async () => {
    const claim = { kind: "tagged", path: MAIL };
    const { inconclusive, record, receipt } = await agent.call("check", { claims: [claim], record: true });
    await agent.call("replay", { id: record });
    await agent.call("replay", { receipt });
    const contract = { name: "tag", goal: "Tag", worker: "agent", postconditions: [{ kind: "fact", claim }] };
    await critic.call("task", { action: "declare", contract });
    await critic.call("task", { action: "verify", task: "tag" });
    assert.deepEqual([inconclusive, await repo.git("tag")], [1, ""]);
    await repo.cli(["check", "--claim", JSON.stringify(claim), "--allow-code"]);
    assert.equal(await repo.git("tag"), "engine-ran");
  });

  await t.step("a failure comes with its output, and the agent can give up", async () => {
    await repo.breakMail();
    const { result, output } = await agent.call("attest", { predicate: "tests-pass", subjects: ["shop/mail"] });
    assert.equal(result, "failed");
    assert.match(output, /Howdy Bo is not Hello Bo/);
    assert.equal((await agent.call("give_up", { reason: "Howdy is wanted" })).gate.verdict, "fail");
  });

  await t.step("a call that is cancelled ends its run, and records nothing", async () => {
    await repo.append(MAIL, "await new Promise((resolve) => setTimeout(resolve, 600_000));\n");
    const [before, cancel] = [await repo.ledgerFiles(), new AbortController()];
    const onprogress = ({ message }) => message.includes("tests-pass") && cancel.abort();
    await assert.rejects(agent.call("prove", {}, { signal: cancel.signal, onprogress }));
    // This waits its turn behind the run.
    await agent.call("task", { action: "list" });
    assert.deepEqual(await repo.ledgerFiles(), before);
  });
});

Deno.test("the core tools take few tokens, and a file's text is sent once", async () => {
  await using repo = await shop();
  await using agent = await connect(repo, ["--tools", "core"]);
  const { tools } = await agent.client.listTools();
  const tokens = encode(JSON.stringify(tools) + agent.client.getInstructions()).length;
  assert.ok(tokens <= 1500, `${tokens} tokens`);
  assert.equal(await agent.ask("read_file", { path: MAIL }), await repo.read(MAIL));
  await assert.rejects(agent.client.callTool({ name: "review", arguments: {} }), /not found/);

  const more = toolsNamed("core, review").map(([name]) => name);
  assert.deepEqual(more.sort(), [...tools.map(({ name }) => name), "review"].sort());
  assert.throws(() => toolsNamed("core,reveiw"), { hint: 'did you mean "review"?' });
  assert.throws(() => toolsNamed("constructor"), /no tool or set/);
});

Deno.test("a person's key is not used unless it is named, and a malformed line gets an error", async () => {
  await using repo = await shop();
  await repo.editPolicy((policy) => policy.identities = { owner: policy.identities.owner });
  await repo.merge();
  const request = (id: number, method: string, params: object) =>
    JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const lines = [
    request(1, "initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "a", version: "1" },
    }),
    "{not json",
    '{"id": 2}',
    request(3, "tools/call", { name: "gate", arguments: 7 }),
    request(4, "tools/call", { name: "note", arguments: { text: "hello" } }),
    request(5, "tools/call", { name: "gate" }),
  ];
  const { code, stdout } = await repo.run([Deno.execPath(), ...SERVE], { stdin: lines.join("\r\n") });
  const replies = new Map(stdout.trim().split("\n").map((line) => JSON.parse(line)).map((reply) => [reply.id, reply]));
  assert.deepEqual([code, ...[null, 2, 3].map((id) => replies.get(id).error.code)], [0, -32700, -32600, -32602]);
  assert.match(replies.get(4).result.content[0].text, /This server has no identity/);
  assert.equal(replies.get(5).result.structuredContent.verdict, "pass");
});

Deno.test("Deno cannot see the SDK among the command line's imports", async () => {
  const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json", "cli.ts"], cwd: PROJECT });
  const { modules } = JSON.parse(new TextDecoder().decode((await info.output()).stdout));
  const specifiers = modules.map(({ specifier }) => specifier).join("\n");
  assert.match(specifiers, /src\/host\/libraries\/mcp\.ts/);
  assert.doesNotMatch(specifiers, /modelcontextprotocol/);
});
