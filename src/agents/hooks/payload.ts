// What a coding agent sends to a hook. Codex follows Claude Code's format, and Cursor has one of its own.

import * as v from "../../host/libraries/valibot.ts";
import { AssayError, isRecord } from "../../host/mod.ts";
import { complainAbout, conform } from "../../host/parsing/mod.ts";
import type { AgentEvent } from "./events.ts";

/** The program that runs the agent. */
export type Harness = "claude" | "codex" | "cursor";

/** A call of one of an agent's tools. */
export interface ToolUse {
  readonly name: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly response?: unknown;
}

/** A hook's input, in one form for every harness. */
export interface Payload {
  readonly harness: Harness;
  /** The id of the conversation, or "". */
  readonly session: string;
  /** The folder that the agent is in. */
  readonly cwd?: string;
  /** The folders that the harness was opened on, if it says. */
  readonly workspaces: readonly string[];
  /** Whether the agent could go on working: it was not interrupted, and is not only planning. */
  readonly mayWork: boolean;
  readonly tool?: ToolUse;
}

const text = v.nullish(v.string());

const schema = v.object({
  hook_event_name: text,
  session_id: text,
  conversation_id: text,
  turn_id: text,
  cursor_version: text,
  cwd: text,
  workspace_roots: v.nullish(v.array(v.string())),
  permission_mode: text,
  status: text,
  tool_name: text,
  tool_input: v.optional(v.unknown()),
  tool_response: v.optional(v.unknown()),
  tool_output: v.optional(v.unknown()),
});

/** Reads a hook's input. Keys that Assay has no use for are passed over, since each release of a harness adds some. */
export function readPayload(event: AgentEvent, json: string): Payload {
  const complain = complainAbout("The hook's input");
  const given = conform(schema, objectIn(json), complain);
  if (event.endsWith("tool-use") && !given.tool_name) throw complain(["tool_name"], "this key is missing", "add it");
  const isCursor = given.cursor_version ?? given.conversation_id ?? /^[a-z]/.test(given.hook_event_name ?? "");
  const input = isRecord(given.tool_input) ? given.tool_input : {};
  return {
    harness: isCursor ? "cursor" : given.turn_id ? "codex" : "claude",
    session: given.session_id ?? given.conversation_id ?? "",
    cwd: given.cwd || undefined,
    workspaces: (given.workspace_roots ?? []).map((root) => root.replace(/^\/(?=[A-Z]:)/i, "")),
    mayWork: given.permission_mode !== "plan" && (given.status ?? "completed") === "completed",
    tool: given.tool_name
      ? { name: given.tool_name, input, response: given.tool_response ?? given.tool_output }
      : undefined,
  };
}

/** No input at all is somebody trying the hook by hand. */
function objectIn(json: string): object {
  const refusal = (what: string): AssayError =>
    new AssayError(`The hook's input is not ${what}`, "pipe in the JSON object that the agent's harness sends");
  let value: unknown;
  try {
    value = JSON.parse(json.trim() || "{}");
  } catch {
    throw refusal("valid JSON");
  }
  if (!isRecord(value)) throw refusal("an object");
  return value;
}
