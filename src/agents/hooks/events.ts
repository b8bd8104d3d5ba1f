import { AssayError, suggestion } from "../../host/mod.ts";

/** The moments of a coding agent's loop that Assay answers. */
export const AGENT_EVENTS = ["session-start", "pre-tool-use", "post-tool-use", "stop"] as const;
/** A moment of a coding agent's loop. */
export type AgentEvent = typeof AGENT_EVENTS[number];

/** All that `assay hook` answers. */
export const HOOK_EVENTS = [...AGENT_EVENTS, "pre-push"] as const;
/** A moment of an agent's loop, or git's push. */
export type HookEvent = typeof HOOK_EVENTS[number];

/** An event as Cursor spells it: "preToolUse". */
export function camelName(event: AgentEvent): string {
  return event.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** An event as Claude Code and Codex spell it: "PreToolUse". */
export function pascalName(event: AgentEvent): string {
  return event[0]!.toUpperCase() + camelName(event).slice(1);
}

/** The event that a name stands for, in any of these spellings. */
export function eventNamed(name: string): HookEvent {
  const bare = (text: string): string => text.replace(/[-_]/g, "").toLowerCase();
  const event = HOOK_EVENTS.find((event) => bare(event) === bare(name));
  if (!event) throw new AssayError(`There is no hook "${name}"`, suggestion(name, HOOK_EVENTS));
  return event;
}
