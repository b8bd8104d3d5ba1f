// What a coding agent meets: the brief, hooks (`hooks/`) and a map of the project (`orientation/`).
//
// - The *brief* is what an agent should know before it starts, within a budget of tokens.
// - A *hook* is a call that an agent's harness makes before a tool runs, after it, or when the agent would stop.
// - The *cache* (`io/`) makes these quick. It only advises: nothing that decides or signs reads it.

export { addSettings, appended } from "./add_settings.ts";
export type { Brief } from "./brief.ts";
export { CODEX_CONFIG, withCodexServer } from "./codex_server.ts";
export { eventNamed, HOOK_EVENTS } from "./hooks/events.ts";
export type { HookOptions, HookOutcome, LeftToDo } from "./hooks/outcome.ts";
export type { Harness } from "./hooks/payload.ts";
export { contextReply, holdReply, noticeReply, refusalReply } from "./hooks/replies.ts";
export type { Match } from "./orientation/search.ts";
export {
  agentSettings,
  agentsSection,
  hookPattern,
  type Launch,
  prePushLine,
  SECTION_MARK,
  withRenewedHooks,
} from "./settings.ts";
