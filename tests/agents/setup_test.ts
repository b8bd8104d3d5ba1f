import { join } from "../../src/host/libraries/os_path.ts";
import { parseToml } from "../../src/host/libraries/toml.ts";
import { setUpAgents } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";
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
  assert.equal(
    parseToml(await repo.read(".codex/config.toml")).mcp_servers.assay.args.slice(-3).join(" "),
    "mcp --tools core",
  );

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

Deno.test("what the first release wrote still works, and is renewed where it stands", async () => {
  const cli = join(PROJECT, "cli.ts");
  const notes = '--allow-write="$(git rev-parse --git-dir)/assay"';
  const cache = '--allow-write="$(git rev-parse --git-dir)/assay-cache"';
  const keys = "ASSAY_AS,ASSAY_HMAC_KEY,ASSAY_HOME,ASSAY_KEY,HOME,XDG_CONFIG_HOME,APPDATA";
  const line = (grants, event) =>
    `deno run --no-config --no-lock --allow-read --allow-run=git ${grants} ${cli} hook ${event}`;
  const released = {
    SessionStart: line(`${cache} --allow-env=ASSAY_HMAC_KEY`, "session-start"),
    PreToolUse: line(`${notes} --allow-env=ASSAY_AS,CLAUDE_PROJECT_DIR`, "pre-tool-use"),
    PostToolUse: line(`${notes} --allow-env=ASSAY_AS`, "post-tool-use"),
    Stop: line(`${notes} ${cache} --allow-env=${keys}`, "stop"),
  };
  const hooks = Object.entries(released).map(([event, command]) => [event, [{ hooks: [{ command, timeout: 9 }] }]]);
  const args = ["run", "--allow-read", "--allow-write", "--allow-env", "--allow-run", cli, "mcp"];
  const table = `[mcp_servers.assay]\r\ncommand = "deno"\r\nenv_vars = ["MINE", "HOME"]\r\n`;
  const other = '[mcp_servers.other]\r\nenv_vars = ["THEIRS"]\r\n';
  const files = {
    ".claude/settings.json": JSON.stringify({ hooks: Object.fromEntries(hooks) }),
    ".cursor/mcp.json": JSON.stringify({ mcpServers: { assay: { command: "deno", args } } }),
    ".codex/config.toml": table + other,
  };
  await using repo = await shop({ files, policy: { effects: EFFECTS } });
  await repo.append(MAIL);
  const answers = {
    SessionStart: /additionalContext/,
    PreToolUse: /^\{\}/,
    PostToolUse: /^\{\}/,
    Stop: /"decision":"block"/,
  };
  const stdin = JSON.stringify({ cwd: repo.root, tool_name: "Read", tool_input: { file_path: repo.path(MAIL) } });
  for (const [event, answer] of Object.entries(answers)) {
    const { stdout, stderr } = await repo.run(["sh", "-c", released[event]], { stdin, env: { CLAUDECODE: "1" } });
    assert.match(stdout, answer, stderr);
  }

  await repo.replace(".claude/settings.json", cli, "jsr:@assay/cli@0.0.1");
  await setUp(repo);
  const renewed = JSON.parse(await repo.read(".claude/settings.json")).hooks;
  const fresh = JSON.parse(await repo.read(".cursor/hooks.json")).hooks;
  assert.deepEqual(renewed.Stop, [{ hooks: [{ command: fresh.stop[0].command, timeout: 9 }] }]);
  assert.doesNotMatch(JSON.stringify(renewed), /\$|\\"|0\.0\.1/);
  const { assay: cursor } = JSON.parse(await repo.read(".cursor/mcp.json")).mcpServers;
  assert.deepEqual([cursor.args, cursor.env.CURSOR_PROJECT_DIR], [args, "${workspaceFolder}"]);
  const config = await repo.read(".codex/config.toml");
  const { env_vars, env } = parseToml(config).mcp_servers.assay;
  assert.ok(["MINE", "JAVA_HOME", "VIRTUAL_ENV"].every((name) => env_vars.includes(name)) && env.AI_AGENT);
  assert.ok(config.endsWith(`\r\n${other}`));
});

Deno.test("Codex is told to pass on the variables that are set here and that the project mentions", async () => {
  await using repo = await shop({ files: { "shop/db.ts": 'Deno.env.get("SHOP_DB_URL"); // not MY_SHOP_TOKENS' } });
  await repo.git("config", "grep.lineNumber", "true");
  const { code, stderr } = await repo.cli(["init", "--agents"], { env: { SHOP_DB_URL: "hunter2", SHOP_TOKEN: "t" } });
  assert.equal(code, 0, stderr);
  const config = await repo.read(".codex/config.toml");
  assert.deepEqual(parseToml(config).mcp_servers.assay.env_vars.filter((name) => /SHOP/.test(name)), ["SHOP_DB_URL"]);
  assert.doesNotMatch(config, /hunter2/);
});
