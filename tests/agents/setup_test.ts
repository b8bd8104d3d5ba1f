import { parseToml } from "../../src/host/libraries/toml.ts";
import { setUpAgents } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { EFFECTS } from "./support.ts";

const setUp = async (repo: TempRepo) =>
  Object.fromEntries(
    (await setUpAgents({ cwd: repo.root, agents: true, hook: true })).map((step) => [step.path, step]),
  );

Deno.test("setting up adds to what is there, and a second time changes nothing", async () => {
  const theirs = { hooks: [{ type: "command", command: "make lint" }] };
  const files = {
    "AGENTS.md": "\ufeff# Ours\r\n\r\nBe kind.",
    ".mcp.json": '{\n\t// ours\n\t"mcpServers": {"other": {"command": "x"}},\n}\n',
    ".claude/settings.json": JSON.stringify({ model: "m", hooks: { Stop: [theirs] } }),
    ".codex/config.toml": 'model = "m"\n',
    ".cursor/mcp.json": '{"mcpServers": {"assay": {"command": "mine"}}}',
  };
  await using repo = await TempRepo.create(files);
  const actions = Object.entries(await setUp(repo)).map(([path, { action }]) => `${action} ${path}`);
  assert.deepEqual(actions.sort(), [
    "created .codex/hooks.json",
    "created .cursor/hooks.json",
    "created .git/hooks/pre-push",
    "kept .cursor/mcp.json",
    "updated .claude/settings.json",
    "updated .codex/config.toml",
    "updated .mcp.json",
    "updated AGENTS.md",
  ]);
  assert.ok((await repo.read("AGENTS.md")).startsWith(`${files["AGENTS.md"]}\r\n\r\n<!-- assay -->\r\n`));
  assert.match(await repo.read(".mcp.json"), /\t\/\/ ours[^]*"other"[^]*\t\t"assay"[^]*"--no-config"/);
  const { model, hooks } = JSON.parse(await repo.read(".claude/settings.json"));
  assert.deepEqual([model, hooks.Stop[0], hooks.Stop.length], ["m", theirs, 2]);
  assert.equal(parseToml(await repo.read(".codex/config.toml")).mcp_servers.assay.args.at(-1), "mcp");

  await repo.commit();
  assert.ok(Object.values(await setUp(repo)).every(({ action, note }) => action === "kept" && !note));
  assert.equal(await repo.git("status", "--porcelain"), "");
});

Deno.test("a file that cannot safely be added to is kept, with the reason", async () => {
  const files = {
    ".mcp.json": "{,",
    ".claude/settings.json": '{"hooks": []}',
    ".cursor/hooks.json": '{"hooks": {"stop": {}}}',
    ".codex/config.toml": "mcp_servers = {}\n",
    ".codex/hooks.json": "{\0}\0",
    ".husky/pre-push": "npm test\n",
    "../elsewhere.md": "mine",
  };
  await using repo = await TempRepo.create(files);
  await Deno.symlink("../elsewhere.md", repo.path("AGENTS.md"));
  await repo.git("config", "core.hooksPath", ".husky");
  const steps = await setUp(repo);
  for (const [path, content] of Object.entries(files)) assert.equal(await repo.read(path), content);
  const notes = {
    ".mcp.json": /line 1: this is not valid JSON/,
    ".claude/settings.json": /hooks: expected an object/,
    ".cursor/hooks.json": /hooks.stop: expected a list/,
    ".codex/config.toml": /not TOML to which/,
    ".codex/hooks.json": /not saved as UTF-8/,
    ".husky/pre-push": /add this line to it: deno run .* hook pre-push$/,
    "AGENTS.md": /leads outside the project/,
  };
  for (const [path, note] of Object.entries(notes)) assert.match(steps[path].note, note);

  await repo.git("config", "core.hooksPath", "../shared-hooks");
  assert.match((await setUp(repo))["../shared-hooks/pre-push"].note, /other repositories may share it/);
});

Deno.test("the lines that were written work, with the permissions that they grant", async (t) => {
  await using repo = await shop({ policy: { effects: EFFECTS } });
  await setUp(repo);
  await repo.merge();
  await repo.append(MAIL);

  await t.step("an agent's hooks, from any folder", async () => {
    const { hooks } = JSON.parse(await repo.read(".claude/settings.json"));
    const cursor = JSON.parse(await repo.read(".cursor/hooks.json"));
    assert.deepEqual(cursor.hooks.preToolUse, [{ command: hooks.PreToolUse[0].hooks[0].command, failClosed: true }]);
    const run = async (event: string, cwd: string, payload = {}) => {
      const stdin = JSON.stringify({ session_id: "s", hook_event_name: event, cwd: repo.path(cwd), ...payload });
      const { code, stdout, stderr } = await repo.run(["sh", "-c", hooks[event][0].hooks[0].command], { cwd, stdin });
      assert.equal(code, 0, stderr);
      return stdout;
    };
    const call = { tool_name: "Read", tool_input: { file_path: repo.path(MAIL) } };
    assert.equal(await run("PreToolUse", ".", call), "{}\n");
    assert.equal(await run("PostToolUse", "shop", call), "{}\n");
    assert.match(await run("SessionStart", "."), /Next: assay prove/);
    assert.match(await run("Stop", "shop"), /"decision":"block"/);
  });

  await t.step("git's hook holds a push that lacks its evidence, and waits for no review", async () => {
    await repo.git("init", "-q", "--bare", "../remote.git");
    const push = () => repo.run(["git", "push", "../remote.git", "work"]);
    const refusal = async () => {
      const { code, stdout, stderr } = await push();
      assert.notEqual(code, 0);
      return stdout + stderr;
    };
    await repo.commit();
    assert.match(await refusal(), /next: assay prove/);
    await repo.prove();
    assert.match(await refusal(), /next: commit \.assay\//);
    await repo.commit();
    await repo.breakMail();
    const { code, stdout, stderr } = await push();
    assert.equal(code, 0, stdout + stderr);
  });
});
