// Judges tool calls as they are made, and keeps each run's record of them.

import { agentName } from "../../gate/io/harness.ts";
import { Log } from "../../gate/io/log.ts";
import type { SignerOptions } from "../../gate/io/mod.ts";
import { EXPOSURES } from "../../gate/policy/effects.ts";
import { openRepository, type Repository } from "../../host/git/mod.ts";
import { resolve } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError } from "../../host/mod.ts";
import { actsOf } from "../io/acts.ts";
import { openRules, type Rules } from "../io/rules.ts";
import { type Actor, judgeActs, NO_RULES, type Permit, PERMIT_DECISIONS } from "../permits/judge.ts";

/** What a tool is about to do. */
export interface ToolCall extends Actor {
  /** `read`, `fetch`, `write`, `run`, `send` or `destroy`. Anything else, such as a tool's name, is an unknown capability. */
  readonly effect: string;
  /**
   * A path from `cwd`, `FOLDER/**`, `env:NAME`, a URL, a mail address or a shell line. If it is left out, it could be
   * anything.
   */
  readonly resource?: string;
  /** The id of the run, such as an agent's session. The rule of two weighs a call with the earlier ones of its run. */
  readonly run?: string;
}

/** A call, and what was decided. */
export interface JudgedCall extends Permit {
  readonly call: ToolCall;
  /** Set if the policy has no `effects` key. The decision is then advice, and an agent's hook stops nothing. */
  readonly unenforced?: boolean;
}

const judgedSchema = v.looseObject({
  decision: v.picklist(PERMIT_DECISIONS),
  proceed: v.boolean(),
  dryRun: v.boolean(),
  reason: v.string(),
  exposures: v.array(v.object({ exposure: v.picklist(EXPOSURES), from: v.string() })),
  call: v.looseObject({ effect: v.string() }),
});

/**
 * Judges a call against the base's effect rules and the rule of two, and records the decision. A call that names no
 * worker is taken for that of `as`, else `ASSAY_AS`, else the roster's only doer, as it is by an agent's hook.
 */
export async function judgeToolCall(call: ToolCall, options: SignerOptions = {}): Promise<JudgedCall> {
  return judgeUnder(await openRules(options), call, options);
}

/** Like `judgeToolCall`, under rules that are open already. Hooks, the server and `permit` all come through here. */
export async function judgeUnder(
  { repo, policy }: Rules,
  asked: ToolCall,
  options: SignerOptions,
): Promise<JudgedCall> {
  const call = { ...asked, worker: asked.worker ?? agentName(policy, options) };
  const acts = await actsOf(call.effect, call.resource, { repo, policy, cwd: resolve(options.cwd ?? ".") });
  const { effects = NO_RULES } = policy;
  const log = logOf(repo, call.run);
  return log.append(() => {
    const earlier = call.run === undefined || effects.mode === "deny-only" ? [] : log.lines();
    // The harness does not report a person's answer, so a call that a person was asked about counts as made.
    const exposures = earlier.filter((each) => !wasStopped(each)).flatMap(({ exposures }) => exposures);
    return { ...judgeActs(acts, call, effects, exposures), call, ...!policy.effects && { unenforced: true } };
  });
}

/** The calls of a run that were judged in this checkout, in order. With no id, those that named no run. */
export async function judgedCalls(run?: string, { cwd = "." }: { cwd?: string } = {}): Promise<JudgedCall[]> {
  return logOf(await openRepository(cwd), run).lines();
}

/** Why each stopped call of a run was stopped. */
export function refusalsIn(repo: Repository, run: string): string[] {
  const calls = logOf(repo, run).lines();
  if (calls.length === 0) throw new AssayError(`No call of the run "${run}" was judged here`, "check its id");
  return calls.filter(wasStopped).map(({ reason }) => reason);
}

function wasStopped({ proceed, decision }: Permit): boolean {
  return !proceed && decision !== "needs_person";
}

function logOf(repo: Repository, run = ""): Log<JudgedCall> {
  return new Log<JudgedCall>(repo, "runs", run, judgedSchema);
}
