// What a hook answers. An empty answer has no opinion: it never grants what the harness would have asked about.

import type { Harness } from "./payload.ts";

/** Gives the agent text at the start of its session. */
export function contextReply(harness: Harness, text: string): object {
  if (harness === "cursor") return { additional_context: text };
  return { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text } };
}

/** Sends an agent that would stop back to work. */
export function holdReply(harness: Harness, reason: string): object {
  return harness === "cursor" ? { followup_message: reason } : { decision: "block", reason };
}

/** Lets the agent stop, and shows the person a message. Cursor's format has no place for the message. */
export function noticeReply(harness: Harness, message: string): object {
  return harness === "cursor" ? {} : { systemMessage: message };
}

/** Stops a tool call. Only Claude Code can ask a person about it: other harnesses would treat `ask` as allowing it. */
export function refusalReply(harness: Harness, reason: string, personMayAllow: boolean): object {
  if (harness === "cursor") return { permission: "deny", user_message: reason, agent_message: reason };
  const permissionDecision = personMayAllow && harness === "claude" ? "ask" : "deny";
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason: reason } };
}
