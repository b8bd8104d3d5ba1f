// Answers the hooks of coding agents and of git. Each event loads only what it needs, since some come at every call.

import type { HookEvent } from "../hooks/events.ts";
import type { HookOptions, HookOutcome } from "../hooks/outcome.ts";
import { type Harness, readPayload } from "../hooks/payload.ts";
import { foldersToTry, projectFolder } from "../io/workspace.ts";

/** A hook's outcome, and whom it is for. */
export type HookReport = HookOutcome & { readonly harness: Harness | "git" };

/**
 * Answers a hook. `input` is what it was given on standard input.
 *
 * @example
 * ```ts
 * import { hook } from "@assay/cli";
 *
 * const input = JSON.stringify({ session_id: "1", hook_event_name: "Stop" });
 * const { kind } = await hook("stop", input, { as: "agent" });
 * console.log(kind); // hold
 * ```
 */
export async function hook(event: HookEvent, input: string, options: HookOptions = {}): Promise<HookReport> {
  if (event === "pre-push") {
    return { harness: "git", ...await (await import("../io/hooks/push.ts")).onPush(input, options) };
  }
  const payload = readPayload(event, input);
  const { harness, cwd, workspaces } = payload;
  if (event === "pre-tool-use") {
    return { harness, ...await (await import("../io/hooks/effects.ts")).beforeTool(payload, options) };
  }
  const placed = { ...options, cwd: options.cwd ?? projectFolder(foldersToTry(cwd ?? workspaces[0], workspaces)) };
  switch (event) {
    case "session-start":
      return { harness, ...await onStart(placed) };
    case "post-tool-use":
      return { harness, ...await (await import("../io/hooks/reads.ts")).afterTool(payload, placed) };
    case "stop":
      return { harness, ...await (await import("../io/hooks/stop.ts")).onStop(payload, placed) };
  }
}

async function onStart(options: HookOptions): Promise<HookOutcome> {
  const [brief, handoff] = await Promise.all([
    import("./brief.ts").then(({ brief }) => brief(options)),
    import("../../facts/commands/handoff.ts").then(({ handoff }) => handoff(options)),
  ]);
  return { kind: "orient", brief, handoff };
}
