// The `effects` key of assay.json: what a run may do.

import * as v from "../../host/libraries/valibot.ts";
import { closedObject, oneOf } from "../../host/parsing/mod.ts";

/** What a tool call can do to the world. */
export const EFFECTS = ["read", "fetch", "write", "run", "send", "destroy"] as const;
/** What a tool call does to the world. */
export type Effect = typeof EFFECTS[number];

/** The three properties of which a run may have two without a person. */
export const EXPOSURES = ["untrusted", "sensitive", "outward"] as const;
/** Untrusted input, sensitive access, or a way to act outward. */
export type Exposure = typeof EXPOSURES[number];

/** Allows or denies the calls that match all of its lists. A list that is left out matches everything. */
export interface EffectRule {
  readonly name: string;
  readonly decision: "allow" | "deny";
  /** Those on whose behalf the work is done. */
  readonly principals?: readonly string[];
  /** Those who do it. */
  readonly workers?: readonly string[];
  readonly effects?: readonly Effect[];
  /** Globs of paths, hosts or `env:NAME`; for `run`, the first words of a command, or `as:` and a name or role. */
  readonly resources?: readonly string[];
}

/** What runs may do. */
export interface Effects {
  /** A dry run records each decision and stops nothing. `deny-only` stops just the calls that a deny rule names. */
  readonly mode: "enforce" | "dry-run" | "deny-only";
  readonly rules: readonly EffectRule[];
  /** The effects that the harness can see and stop, by worker. If this is given, a worker that it omits has none. */
  readonly intercepts?: Readonly<Record<string, readonly Effect[]>>;
  /** Paths whose content outsiders can write. */
  readonly untrusted?: readonly string[];
  /** Paths and `env:NAME`s that must not leak, beyond the usual homes of secrets. By default, the whole project. */
  readonly sensitive?: readonly string[];
  /** Hosts that can be fetched from without taking in untrusted input or leaking anything. */
  readonly trustedHosts?: readonly string[];
  /** What each known command exposes a run to. Any other command counts as all three. */
  readonly commands?: Readonly<Record<string, readonly Exposure[]>>;
}

/** Text that says something. */
export const wordsSchema: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.check((text) => text.trim() !== "", "this is empty\nfill it in"),
);

/** A list that selects things, and so must not be empty. */
export function selection<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.pipe(v.array(item), v.minLength(1, "an empty list matches nothing\nname something, or leave the key out"));
}

/** A list of rules, each with a name of its own. */
export function namedRules<Rule extends { name: string }>(
  rule: v.GenericSchema<unknown, Rule>,
): v.GenericSchema<unknown, Rule[]> {
  return v.pipe(
    v.array(rule),
    v.checkItems(
      ({ name }, index, rules) => rules.findIndex((other) => other.name === name) === index,
      "an earlier rule has the same name\ngive each rule its own, so that a decision can name it",
    ),
  );
}

const pattern = v.pipe(
  wordsSchema,
  v.check((text) => !text.startsWith("!"), 'a pattern cannot start with "!" here\nuse a deny rule for exceptions'),
);

const ruleSchema = v.pipe(
  closedObject({
    name: wordsSchema,
    decision: oneOf(["allow", "deny"]),
    principals: v.optional(selection(pattern)),
    workers: v.optional(selection(pattern)),
    effects: v.optional(selection(oneOf(EFFECTS))),
    resources: v.optional(selection(pattern)),
  }),
  v.check(
    (rule) => Boolean(rule.principals ?? rule.workers ?? rule.effects ?? rule.resources),
    "this rule matches on nothing\ngive it principals, workers, effects or resources",
  ),
);

/** The schema of the `effects` key. */
export const effectsSchema: v.GenericSchema<unknown, Effects> = closedObject({
  mode: v.optional(oneOf(["enforce", "dry-run", "deny-only"]), "enforce"),
  rules: namedRules(ruleSchema),
  intercepts: v.optional(v.record(v.string(), v.array(oneOf(EFFECTS)))),
  untrusted: v.optional(v.array(pattern)),
  sensitive: v.optional(v.array(pattern)),
  trustedHosts: v.optional(v.array(pattern)),
  commands: v.optional(v.record(wordsSchema, v.array(oneOf(EXPOSURES)))),
});
