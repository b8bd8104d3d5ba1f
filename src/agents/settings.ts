// What Claude Code, Codex, Cursor and git must be told, so that they start Assay.

import { commandLine } from "../host/mod.ts";
import { AGENT_EVENTS, type AgentEvent, camelName, type HookEvent, pascalName } from "./hooks/events.ts";
import { portableLine } from "./portable_line.ts";

/** How this project starts Assay. */
export interface Launch {
  /** The words that start Assay with these permissions of Deno's. */
  start(grants: readonly string[]): string[];
  /** Whether a tool call must be stopped when its hook cannot run. */
  readonly failClosed: boolean;
}

/** A value that a JSON file of settings should have. */
export interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Set if the value is to be added to a list. It is not added if this pattern already matches the list's text. */
  readonly unless?: RegExp;
  /** Set if the value is added only to an object whose text this pattern matches. */
  readonly within?: RegExp;
}

/** The variables that say who signs, and where the keys are. */
export const KEY_VARIABLES: readonly string[] =
  "ASSAY_AS ASSAY_HMAC_KEY ASSAY_HOME ASSAY_KEY HOME XDG_CONFIG_HOME APPDATA"
    .split(" ");

const RUN = ["--allow-read", "--allow-write", "--allow-env", "--allow-run"];
/** A hook writes only in git's folder, but a line cannot name that: it differs between work trees and submodules. */
const HOOK = ["--allow-read", "--allow-write", "--allow-env", "--allow-run=git"];
const PUSH = ["--allow-read", "--allow-run=git", `--allow-env=${KEY_VARIABLES}`];

/** A hook's line from the first release, as JSON spells it. It needs sh, and works only in the project's own folder. */
const SHELL_LINE = /deno run [^"]*(?:--allow-write=\\"\$\(git rev-parse [^"]*" )+[^"]*? hook ([a-z-]+)/g;

const MATCHERS: Partial<Record<AgentEvent, string>> = { "post-tool-use": "Read" };

/** The line for a hook. Cursor also loads Claude Code's hooks, and runs one only once if its line is the same. */
function hookLine({ start }: Launch, event: AgentEvent): string {
  return portableLine([...start(HOOK), "hook", event]);
}

/** A JSON file of settings with today's lines for those of the first release, which cannot read today's policy. */
export function withRenewedHooks(text: string, launch: Launch): string {
  return text.replace(SHELL_LINE, (_, event: AgentEvent) => JSON.stringify(hookLine(launch, event)).slice(1, -1));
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
  const group = (event: AgentEvent): Setting =>
    hook(event, pascalName(event), {
      matcher: MATCHERS[event],
      hooks: [{ type: "command", command: hookLine(launch, event), onFailure: guards(event) ? "block" : undefined }],
    });
  const cursorHook = (event: AgentEvent): Setting =>
    hook(event, camelName(event), {
      command: hookLine(launch, event),
      matcher: MATCHERS[event],
      failClosed: guards(event) || undefined,
    });
  const [command, ...args] = serverWords(launch);
  const server = { path: ["mcpServers", "assay"], value: { command, args } };
  // Cursor's editor may start a server in any folder. Its SDK leaves the placeholder as it is, so it is no argument.
  const cursorVariables = {
    path: [...server.path, "env"],
    value: { AI_AGENT: "cursor", CURSOR_PROJECT_DIR: "${workspaceFolder}" },
    within: /"--allow-run",.*"mcp"/,
  };
  return {
    ".mcp.json": [server],
    ".claude/settings.json": AGENT_EVENTS.map(group),
    // Codex reads files through its shell, so it has no read to report.
    ".codex/hooks.json": AGENT_EVENTS.filter((event) => event !== "post-tool-use").map(group),
    ".cursor/hooks.json": [{ path: ["version"], value: 1 }, ...AGENT_EVENTS.map(cursorHook)],
    ".cursor/mcp.json": [server, cursorVariables],
  };
}

/** The words that start the server. It runs the policy's checks, which can be any program. */
export function serverWords({ start }: Launch): string[] {
  return [...start(RUN), "mcp", "--tools", "core"];
}

/** Marks Assay's section of AGENTS.md. */
export const SECTION_MARK = "<!-- assay -->";

/** What AGENTS.md should say. */
export function agentsSection({ start }: Launch): string {
  return `${SECTION_MARK}

## Assay

A change merges here only with fresh, signed evidence. Use the \`assay\` MCP tools, or the command. If it is not
installed, \`assay\` stands for \`${portableLine(start(RUN))}\`.

- Start with \`assay brief\`. \`assay find WORD\`, \`assay module NAME\` and \`assay blast PATH\` show where things are and what
  an edit reaches.
- After your last edit run \`assay prove\`, and do what its \`next:\` line says. Never edit \`.assay/\`.
- Reviews and approvals are for others to give. Never sign as somebody else.
- If you cannot make the checks pass, do not weaken them: run \`assay give-up --reason "what stands in the way"\`.
`;
}

/** The line for git's pre-push hook, which sh runs at the top of the work tree. `prefix` leads to the project. */
export function prePushLine({ start }: Launch, prefix: string): string {
  return commandLine([...start(PUSH), "hook", "pre-push", ...prefix === "" ? [] : ["-C", `./${prefix}`]]);
}
