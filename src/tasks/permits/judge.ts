// Judges what a run asks to do against the effect rules and the rule of two.

import type { Effect, EffectRule, Effects } from "../../gate/mod.ts";
import { globMatcher, listed } from "../../host/mod.ts";
import { type Act, describeAct, exposuresOf, type ExposureSource, ruleOfTwo } from "./exposure.ts";
import { covers, touches } from "./resource.ts";

/** Who asks. */
export interface Actor {
  /** The one on whose behalf the work is done. */
  readonly principal?: string;
  /** The agent or tool that does it. */
  readonly worker?: string;
}

/** The answers, from the mildest to the strictest. */
export const PERMIT_DECISIONS = ["allowed", "needs_person", "unsupported", "denied"] as const;
/** The answer to a call. */
export type PermitDecision = typeof PERMIT_DECISIONS[number];

/** The answer to a call or a set of flags, and why. */
export interface Permit {
  readonly decision: PermitDecision;
  /** Whether to go ahead without asking anyone. A dry run always does. */
  readonly proceed: boolean;
  readonly dryRun: boolean;
  /** The name of the rule that decided, if one did. */
  readonly rule?: string;
  readonly reason: string;
  /** What this call adds to its run. */
  readonly exposures: readonly ExposureSource[];
}

type Ruling = Pick<Permit, "decision" | "rule" | "reason">;

/** What holds where there is no `effects` key: no rule refuses anything, and the rule of two stands alone. */
export const NO_RULES: Effects = { mode: "enforce", rules: [{ name: "no rules are declared", decision: "allow" }] };

/**
 * Judges the acts of one call together. Deny wins, and what no rule allows is refused, unless the rules only deny.
 * `earlier` is what the run has been exposed to so far, and an act's `from` is its name in messages.
 */
export function judgeActs(
  acts: readonly (Act & { readonly from?: string })[],
  actor: Actor,
  effects: Effects,
  earlier: readonly ExposureSource[] = [],
): Permit {
  const weighed = effects.mode === "deny-only" ? [] : acts.filter(({ implied }) => !implied);
  const exposures = distinctSources(
    weighed.flatMap((act) =>
      exposuresOf(act, effects).map((exposure) => ({ exposure, from: act.from ?? describeAct(act) }))
    ),
  );
  const rulings = acts.flatMap((act) => {
    const ruling = ruleOn(act, actor, effects);
    if (!ruling) return [];
    return act.from ? { ...ruling, reason: `${act.from}: ${ruling.reason}` } : ruling;
  });
  const allThree = exposures.length > 0 && ruleOfTwo([...earlier, ...exposures]);
  if (allThree) rulings.push({ decision: "needs_person", reason: allThree });
  // Of equal answers, one that names its rule says more.
  const strictness = ({ decision, rule }: Ruling): number => 2 * PERMIT_DECISIONS.indexOf(decision) + (rule ? 1 : 0);
  const unruled = acts.length > 0 ? "no rule denies it" : "nothing is asked for";
  const [ruling = { decision: "allowed", reason: unruled } as const] = rulings.sort((a, b) =>
    strictness(b) - strictness(a)
  );
  const isPlural = ruling.decision === "allowed" && new Set(rulings.map(({ reason }) => reason)).size > 1;
  const reason = isPlural
    ? `all of it is allowed (${listed(new Set(rulings.map(({ rule }) => rule!)))})`
    : ruling.reason;
  const dryRun = effects.mode === "dry-run";
  return { ...ruling, reason, proceed: dryRun || ruling.decision === "allowed", dryRun, exposures };
}

function distinctSources(sources: readonly ExposureSource[]): ExposureSource[] {
  return [...new Map(sources.map((source) => [`${source.exposure} ${source.from}`, source])).values()];
}

/** Undefined for an act that no rule denies, and that needs none to allow it. */
function ruleOn(act: Act, actor: Actor, { mode, rules, intercepts }: Effects): Ruling | undefined {
  const what = describeAct(act);
  // Else a rule against one command would stop every line that has a `$` in it.
  const isExempt = (rule: EffectRule): boolean =>
    mode === "deny-only" && act.resource.kind === "any" && !!rule.resources;
  const denial = rules.find((rule) => rule.decision === "deny" && !isExempt(rule) && applies(rule, act, actor));
  if (denial) return { decision: "denied", rule: denial.name, reason: `rule "${denial.name}" denies ${what}` };
  if (act.implied) return undefined;
  const { worker = "an unnamed worker" } = actor;
  if (intercepts && !(Object.hasOwn(intercepts, worker) && intercepts[worker]!.includes(act.effect as Effect))) {
    const reason = `the harness cannot observe or intercept "${act.effect}" for ${worker}: see effects.intercepts`;
    return { decision: "unsupported", reason };
  }
  if (mode === "deny-only") return undefined;
  const grant = rules.find((rule) => rule.decision === "allow" && applies(rule, act, actor));
  if (grant) return { decision: "allowed", rule: grant.name, reason: `${what} is allowed (${grant.name})` };
  return { decision: "denied", reason: `no rule allows ${what} for ${worker}: add one to effects.rules` };
}

/** What is unknown meets a deny rule's condition, and never an allow rule's. */
function applies(rule: EffectRule, { effect, resource }: Act, actor: Actor): boolean {
  const denies = rule.decision === "deny";
  const names = (patterns?: readonly string[], name?: string): boolean =>
    !patterns || patterns.includes("*") || (name === undefined ? denies : globMatcher(patterns)(name));
  const reaches = denies ? touches : covers;
  return names(rule.principals, actor.principal) && names(rule.workers, actor.worker) &&
    (rule.effects?.includes(effect as Effect) ?? true) &&
    (rule.resources?.some((pattern) => reaches(pattern, resource)) ?? true);
}
