// What the tools of Claude Code, Codex and Cursor do to the world.

import type { Effect } from "../../gate/mod.ts";
import { words } from "../../graph/names.ts";
import { commandLine, isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import type { ToolUse } from "./payload.ts";

/** One effect of a tool call. With no resource, it could be on anything. */
export interface ToolEffect {
  /** An effect, or the name of a tool that Assay does not know. */
  readonly effect: string;
  readonly resource?: string;
}

/** They plan, ask, or hand work to another agent, whose own calls come to the hook in turn. */
const WITHOUT_EFFECT = words(`
  Agent Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite AskUserQuestion EnterPlanMode
  ExitPlanMode Skill ToolSearch update_plan spawn_agent wait_agent close_agent request_user_input
`);

const TOOLS: Readonly<Record<Exclude<Effect, "send">, ReadonlySet<string>>> = {
  read: words("Read ReadLints List Glob Grep view_image mcp__assay__read_file"),
  write: words("Write Edit MultiEdit NotebookEdit"),
  destroy: words("Delete"),
  fetch: words("WebFetch WebSearch Fetch"),
  run: words("Bash PowerShell Shell Monitor"),
};

const PATCH_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+?)\s*$/gm;

/** The effects of a call. A tool that is not known here is an unknown capability. */
export function effectsOf({ name, input }: ToolUse): ToolEffect[] {
  if (WITHOUT_EFFECT.has(name)) return [];
  if (name === "apply_patch") return effectsOfPatch(textIn(input, "command") ?? "");
  const effect = Object.entries(TOOLS).find(([, names]) => names.has(name))?.[0];
  if (effect === "run") return [{ effect, resource: commandIn(input) }];
  if (effect === "fetch") return [{ effect, resource: textIn(input, "url") }];
  if (effect) {
    const resource = pathIn(input) ?? (["Glob", "Grep", "List"].includes(name) ? "." : undefined);
    return [{ effect, resource: name === "Grep" ? `${resource}/**` : resource }];
  }
  // So that one rule speaks of Assay, whether it is called as a tool or as a command.
  const own = /^mcp__assay__(\w+)$/.exec(name)?.[1];
  return [own ? { effect: "run", resource: `assay ${own.replaceAll("_", "-")}` } : { effect: name }];
}

function effectsOfPatch(patch: string): ToolEffect[] {
  const headers = [...patch.matchAll(PATCH_HEADER)];
  if (headers.length === 0) return [{ effect: "write" }];
  return headers.flatMap(([, verb, resource], at) => {
    const isRemoved = verb === "Delete File" || headers[at + 1]?.[1] === "Move to";
    return { effect: isRemoved ? "destroy" : "write", resource };
  });
}

/** Part of a file that an agent was shown. */
export interface Excerpt {
  readonly path: string;
  readonly unit: "lines" | "characters";
  /** How many come before it. */
  readonly start: number;
  /** Infinity if it goes to the end. */
  readonly count: number;
}

/** What a finished call showed of a file, if it was a read. */
export function excerptOf({ name, input, response }: ToolUse): Excerpt | undefined {
  const path = pathIn(input);
  if (name !== "Read" || path === undefined) return undefined;
  const result = typeof response === "string" ? tryJsonc(response) : response;
  const { type, file, content_length: length } = isRecord(result) ? result : {} as Record<string, unknown>;
  // The answer to a repeated read shows nothing, and says nothing of which part was shown before.
  if (type === "file_unchanged" || input.pages !== undefined) return undefined;
  if (typeof length === "number") return { path, unit: "characters", start: 0, count: length };
  const [first, count] = isRecord(file) ? [file.startLine, file.numLines] : [input.offset, input.limit];
  return { path, unit: "lines", start: Math.max(0, numberOr(first, 1) - 1), count: numberOr(count, Infinity) };
}

function numberOr(value: unknown, otherwise: number): number {
  return typeof value === "number" ? value : otherwise;
}

function textIn(input: ToolUse["input"], key: string): string | undefined {
  const value = input[key];
  return typeof value === "string" && value !== "" ? value : undefined;
}

function pathIn(input: ToolUse["input"]): string | undefined {
  return textIn(input, "file_path") ?? textIn(input, "notebook_path") ?? textIn(input, "path");
}

function commandIn(input: ToolUse["input"]): string | undefined {
  return Array.isArray(input.command) ? commandLine(input.command.map(String)) : textIn(input, "command");
}
