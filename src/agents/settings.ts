// What Claude Code, Codex, Cursor and git must be told, so that they start Assay.

import { commandLine } from "../host/mod.ts";
import { AGENT_EVENTS, type AgentEvent, camelName, type HookEvent, pascalName } from "./hooks/events.ts";

/** How this project starts Assay. */
export interface Launch {
  /** What `deno run` is given: the pinned package, or a checkout's cli.ts. */
  readonly entry: string;
  /** Whether a tool call must be stopped when its hook cannot run. */
  readonly failClosed: boolean;
}

/** A value that a JSON file of settings should have. */
export interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Set if the value is to be added to a list. It is not added if this pattern already matches the list's text. */
  readonly unless?: RegExp;
}

/** A repository's own deno.json could otherwise put any code in Assay's place. */
const DENO_RUN = ["run", "--no-config", "--no-lock"];

const READ = ["--allow-read", "--allow-run=git"];
const RUN = ["--allow-read", "--allow-write", "--allow-env", "--allow-run"];
/** The shell asks git for the folder, since it differs between work trees and an agent moves about. */
const NOTES = '--allow-write="$(git rev-parse --git-dir)/assay"';
const CACHE = '--allow-write="$(git rev-parse --git-dir)/assay-cache"';
const IDENTITY = "ASSAY_AS,ASSAY_HMAC_KEY";
const KEYS = `${IDENTITY},ASSAY_HOME,ASSAY_KEY,HOME,XDG_CONFIG_HOME,APPDATA`;

const HOOK_GRANTS: Readonly<Record<HookEvent, readonly string[]>> = {
  "session-start": [...READ, CACHE, "--allow-env=ASSAY_HMAC_KEY"],
  "pre-tool-use": [...READ, NOTES, "--allow-env=ASSAY_AS,CLAUDE_PROJECT_DIR"],
  "post-tool-use": [...READ, NOTES, "--allow-env=ASSAY_AS"],
  "stop": [...READ, NOTES, CACHE, `--allow-env=${KEYS}`],
  "pre-push": [...READ, `--allow-env=${KEYS}`],
};

const MATCHERS: Partial<Record<AgentEvent, string>> = { "post-tool-use": "Read" };

/** The shell line for a hook. Cursor also loads Claude Code's hooks, and runs one only once if its line is the same. */
export function hookLine({ entry }: Launch, event: HookEvent): string {
  return ["deno", ...DENO_RUN, ...HOOK_GRANTS[event], commandLine([entry]), "hook", event].join(" ");
}

/** Matches any line that runs this hook, however it starts Assay. */
export function hookPattern(event: HookEvent): RegExp {
  return new RegExp(`(assay|cli\\.ts).* hook ${event}\\b`);
}

/** The JSON files of settings, by path, and what each should have. */
export function agentSettings(launch: Launch): Record<string, Setting[]> {
  const guards = (event: AgentEvent): boolean => launch.failClosed && event === "pre-tool-use";
  const hook = (event: AgentEvent, name: string, value: object): Setting => (
    { path: ["hooks", name], value, unless: hookPattern(event) }
  );
  const group = (event: AgentEvent, more: object = {}): Setting =>
    hook(event, pascalName(event), {
      matcher: MATCHERS[event],
      hooks: [{ type: "command", command: hookLine(launch, event), ...more }],
    });
  const cursorHook = (event: AgentEvent): Setting =>
    hook(event, camelName(event), {
      command: hookLine(launch, event),
      matcher: MATCHERS[event],
      failClosed: guards(event) || undefined,
    });
  const server = { path: ["mcpServers", "assay"], value: { command: "deno", args: serverArguments(launch) } };
  return {
    ".mcp.json": [server],
    ".claude/settings.json": AGENT_EVENTS.map((event) => group(event, guards(event) ? { onFailure: "block" } : {})),
    // Codex reads files through its shell, so it has no read to report.
    ".codex/hooks.json": AGENT_EVENTS.filter((event) => event !== "post-tool-use").map((event) => group(event)),
    ".cursor/hooks.json": [{ path: ["version"], value: 1 }, ...AGENT_EVENTS.map(cursorHook)],
    ".cursor/mcp.json": [server],
  };
}

/** The server runs the policy's checks, which can be any program. */
function serverArguments({ entry }: Launch): string[] {
  return [...DENO_RUN, ...RUN, entry, "mcp"];
}

/** The table for Codex's config.toml. Codex passes a server few variables, and allows a call one minute. */
export function codexServerTable(launch: Launch): string {
  const list = (words: readonly string[]): string => `[${words.map((word) => JSON.stringify(word)).join(", ")}]`;
  return `[mcp_servers.assay]
command = "deno"
args = ${list(serverArguments(launch))}
env_vars = ${list(KEYS.split(","))}
tool_timeout_sec = 3600
`;
}

/** Marks Assay's section of AGENTS.md. */
export const SECTION_MARK = "<!-- assay -->";

/** What AGENTS.md should say. */
export function agentsSection({ entry }: Launch): string {
  return `${SECTION_MARK}

## Assay

A change merges here only with fresh, signed evidence. Use the \`assay\` MCP tools, or the command. If it is not
installed, \`assay\` stands for \`${commandLine(["deno", ...DENO_RUN, ...RUN, entry])}\`.

- Start with \`assay brief\`. \`assay find WORD\`, \`assay module NAME\` and \`assay blast PATH\` show where things are and what
  an edit reaches.
- After your last edit run \`assay prove\`, then \`assay gate\`. Commit \`.assay/\` with the change, and never edit it.
- Reviews and approvals are for others to give. Never sign as somebody else.
- If you cannot make the checks pass, do not weaken them: run \`assay give-up --reason "what stands in the way"\`.
`;
}

/** The line for git's pre-push hook, which starts at the top of the work tree. `prefix` leads to the project. */
export function prePushLine(launch: Launch, prefix: string): string {
  return hookLine(launch, "pre-push") + (prefix === "" ? "" : ` -C ${commandLine([`./${prefix}`])}`);
}
