// An agent that has left its project's folder, with the lines and the permissions that `init` wrote.

import { setUpAgents } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { EFFECTS } from "./support.ts";

Deno.test("hooks keep to the project from a submodule and from outside it", async (t) => {
  await using library = await TempRepo.committed({ "lib.txt": "lib" });
  await using repo = await shop({ policy: { effects: EFFECTS } });
  await repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "vendor");
  await setUpAgents({ cwd: repo.root, agents: true });
  await repo.merge();
  await repo.append(MAIL);
  const { hooks } = JSON.parse(await repo.read(".claude/settings.json"));

  // Claude Code starts a hook where the agent is. Codex and Cursor start it in the workspace.
  const ways = {
    "Claude Code in a submodule": { at: "vendor", cwd: "vendor", env: { CLAUDE_PROJECT_DIR: repo.root } },
    "Claude Code outside": { at: "..", cwd: "..", env: { CLAUDE_PROJECT_DIR: repo.root } },
    "Codex outside": { at: "..", cwd: ".", payload: { turn_id: "t" } },
  };
  for (const [name, { at, payload, ...options }] of Object.entries(ways)) {
    await t.step(name, async () => {
      const run = async (event: string, file = "") => {
        const call = { tool_name: "Read", tool_input: { file_path: repo.path(file) } };
        const stdin = JSON.stringify({ session_id: name, cwd: repo.path(at), ...call, ...payload });
        const { stdout, stderr } = await repo.run(["sh", "-c", hooks[event][0].hooks[0].command], {
          ...options,
          stdin,
        });
        return stdout + stderr;
      };
      assert.equal(await run("PreToolUse", MAIL), "{}\n");
      assert.match(await run("PreToolUse", "secrets/key"), /"deny".*no secrets/);
      assert.match(await run("Stop"), /"decision":"block"/);
    });
  }

  await t.step("Cursor's server, whether or not the workspace's folder is filled in", async () => {
    const { command, args, env } = JSON.parse(await repo.read(".cursor/mcp.json")).mcpServers.assay;
    const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
    for (const [cwd, folder] of [["..", repo.root], [".", "${workspaceFolder}"]]) {
      const server = new Deno.Command(command, {
        args,
        cwd: repo.path(cwd),
        env: {
          ...repo.env,
          ...JSON.parse(JSON.stringify(env).replace("${workspaceFolder}", folder)),
          ASSAY_AS: "owner",
        },
        stdin: "piped",
        stdout: "piped",
      }).spawn();
      const [writer, reader] = [server.stdin.getWriter(), server.stdout.getReader()];
      await writer.write(
        new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`),
      );
      const answer = new TextDecoder().decode((await reader.read()).value);
      await Promise.all([writer.close(), reader.cancel(), server.status]);
      assert.match(answer, /signed as agent/);
    }
  });
});
