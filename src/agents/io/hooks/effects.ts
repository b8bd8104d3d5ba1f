// Enforces the policy's effect rules on an agent's tool calls. Without an `effects` key it has no opinion.

import { resolve } from "../../../host/libraries/os_path.ts";
import { AssayError } from "../../../host/mod.ts";
import { type JudgedCall, judgeUnder } from "../../../tasks/commands/permit.ts";
import { type Rules, rulesIfAny } from "../../../tasks/io/rules.ts";
import type { HookOptions, HookOutcome } from "../../hooks/outcome.ts";
import type { Payload } from "../../hooks/payload.ts";
import { effectsOf, type ToolEffect } from "../../hooks/tools.ts";
import { foldersToTry } from "../workspace.ts";

/** Judges a call that an agent is about to make. Where there are rules, whatever goes wrong stops the call. */
export async function beforeTool(payload: Payload, options: HookOptions): Promise<HookOutcome> {
  const effects = effectsOf(payload.tool!);
  if (effects.length === 0) return { kind: "nothing" };
  const cwd = payload.cwd ?? options.cwd ?? payload.workspaces[0] ?? ".";
  try {
    // Leaving the project's folder is no way out of its rules.
    for (const folder of foldersToTry(options.cwd ?? cwd, payload.workspaces)) {
      const rules = await rulesIfAny({ ...options, cwd: folder });
      if (!rules) continue;
      const stopped = await stoppedCall(rules, effects, { ...options, cwd, run: payload.session || undefined });
      if (!stopped) break;
      return { kind: "refuse", reason: stopped.reason, personMayAllow: stopped.decision === "needs_person" };
    }
    return { kind: "nothing" };
  } catch (error) {
    const { message, hint } = explained(error);
    return { kind: "refuse", reason: `the effect rules cannot be applied: ${message} (${hint})`, personMayAllow: true };
  }
}

function explained(error: unknown): { message: string; hint: string } {
  if (error instanceof AssayError) return error;
  if (!(error instanceof Deno.errors.NotCapable)) throw error;
  return { message: "the hook's line lacks a permission here", hint: "a person can renew it: assay init --agents" };
}

/** Judges effects in turn, and gives the one that stops them: a denial before one that a person may allow. */
export async function stoppedCall(
  rules: Rules,
  effects: readonly ToolEffect[],
  { principal, run, ...options }: HookOptions & { cwd: string; run?: string },
): Promise<JudgedCall | undefined> {
  if (!rules.policy.effects) return undefined;
  let stopped: JudgedCall | undefined;
  for (const effect of effects) {
    const judged = await judgeUnder(rules, { ...placedAt(options.cwd, effect), principal, run }, options);
    if (judged.proceed) continue;
    if (judged.decision !== "needs_person") return judged;
    stopped ??= judged;
  }
  return stopped;
}

/** So that the record of a run says which file was meant. */
function placedAt(cwd: string, { effect, resource }: ToolEffect): ToolEffect {
  const isPath = resource !== undefined && !resource.startsWith("~") && effect !== "run" && effect !== "fetch";
  return { effect, resource: isPath ? resolve(cwd, resource) : resource };
}
