// Starts the real programs with an empty home folder, a made-up key, and no way to any server but the scripted model.

import { delimiter, dirname, join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import type { TempRepo } from "../../support/temp_repo.ts";
import { type Move, scriptedModel } from "./model.ts";

const TOOLS = join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME")!, ".cache"), "assay-harnesses");

/** With the PowerShell that `.ci/install-harnesses` put in place, and this very Deno. */
export const PATH = [
  join(TOOLS, "powershell/bin"),
  dirname(Deno.execPath()),
  Deno.env.get("PATH"),
].join(delimiter);

const output = (command: string, ...args: string[]) =>
  new TextDecoder().decode(new Deno.Command(command, { args }).outputSync().stdout).trim();

/** Deno finds what it has fetched by these. */
const DENO_CACHE = {
  DENO_DIR: JSON.parse(output(Deno.execPath(), "info", "--json")).denoDir,
  NPM_CONFIG_REGISTRY: output("npm", "config", "get", "registry"),
  DENO_NO_UPDATE_CHECK: "1",
};

/** How to start each, and how its model spells a call. */
export const HARNESSES = {
  "Claude Code": {
    argv: ["claude", "-p", "work", "--permission-mode", "acceptEdits", "--allowedTools", "Bash,mcp__assay"],
    home: () => ({}),
    env: (url: string) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "made-up",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    }),
    // Its shell stays in the folder that a line moves to.
    shell: (line: string, folder: string): Move => ({ tool: "Bash", input: { command: `cd ${folder} && ${line}` } }),
    create: (file_path: string): Move => ({ tool: "Write", input: { file_path, content: "{}" } }),
    assay: (tool: string): Move => ({ tool: `mcp__assay__${tool}`, input: {} }),
  },
  "Codex": {
    // A person trusts hooks in a dialogue, and Codex's sandbox cannot start in most containers.
    argv: ["codex", "exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", "work"],
    home: (url: string, root: string) => ({
      ".codex/config.toml": `
        model = "scripted"
        model_provider = "scripted"
        approval_policy = "never"
        check_for_update_on_startup = false
        mcp_optional_startup_grace_ms = 120000
        analytics.enabled = false
        feedback.enabled = false
        features = { apps = false, plugins = false }
        model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY" }
        projects.${JSON.stringify(root)}.trust_level = "trusted"`,
    }),
    env: () => ({ SCRIPTED_KEY: "made-up" }),
    shell: (cmd: string, workdir: string): Move => ({ tool: "exec_command", input: { cmd, workdir } }),
    create: (path: string): Move => ({
      tool: "exec_command",
      input: { cmd: `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n+{}\n*** End Patch\nEOF` },
    }),
    assay: (tool: string): Move => ({ namespace: "mcp__assay", tool, input: {} }),
  },
};

/** Runs a session to its end. Gives what the model was told at first, and then after each of its moves. */
export async function session(harness, repo: TempRepo, moves: Move[], variables = {}): Promise<string[]> {
  await using model = scriptedModel(moves);
  const home = join(repo.scratch, "home");
  // A login shell would otherwise take the system's PATH.
  for (const [path, text] of Object.entries({ ".profile": `PATH='${PATH}'`, ...harness.home(model.url, repo.root) })) {
    await repo.write(join("../home", path), text);
  }
  const [program, ...args] = harness.argv;
  const { code, stdout, stderr } = await new Deno.Command(join(TOOLS, "node_modules/.bin", program), {
    args,
    cwd: repo.root,
    clearEnv: true,
    env: {
      ...{ HOME: home, PATH, ASSAY_HOME: repo.home, ...DENO_CACHE, ...harness.env(model.url), ...variables },
      ...{ HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: "127.0.0.1" },
    },
    stdin: "null",
    signal: AbortSignal.timeout(300_000),
  }).output();
  assert.equal(code, 0, new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
  const conversations = model.heard.map(({ messages, input }) => messages ?? input);
  return conversations.map((all, turn) => JSON.stringify(all.slice(conversations[turn - 1]?.length)));
}
