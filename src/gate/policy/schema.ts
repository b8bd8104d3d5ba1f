// The shape of assay.json. What rests on more than one value is checked in parse.ts.

import * as v from "../../host/libraries/valibot.ts";
import { resolvePath } from "../../host/mod.ts";
import { closedObject, oneOf } from "../../host/parsing/mod.ts";
import type { Predicate } from "../../ledger/mod.ts";
import { isPredicate, predicateHint, SCOPES } from "../../ledger/predicate.ts";
import { ROLES } from "../../ledger/roster.ts";
import { COVERAGE_FORMATS, PLATFORMS, REPORT_FORMATS } from "./check.ts";
import { effectsSchema } from "./effects.ts";
import { enginesSchema } from "./engines.ts";

/** What a check or an identity may be called. */
export const NAME = /^[\p{L}\p{N}_@][\p{L}\p{N}_@.:+/-]*$/u;

const KEY = /^(ssh-ed25519|sk-ssh-ed25519@openssh\.com|ssh-rsa|ecdsa-sha2-nistp256|hmac-sha256) [A-Za-z0-9+/]+=*(\s|$)/;

const text = v.pipe(v.string(), v.nonEmpty("this is empty\ngive it a value, or leave it out"));
const name = v.pipe(v.string(), v.regex(NAME, "this is not a usable name\nuse letters, digits and . _ -"));
const globs = v.array(text, 'expected a list of globs\nwrite it like ["src/**"]');
const inProject = v.pipe(
  text,
  v.check(
    (path) => !/^(\/|[a-z]:)|\\/i.test(path) && resolvePath(".", path) !== undefined,
    "this is not a path inside the project\ngive it from the folder of assay.json, with forward slashes",
  ),
  v.transform((path) => resolvePath(".", path) ?? path),
);
const between = (low: number, high: number) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
const count = v.pipe(v.number(), v.integer(), v.minValue(1));

/** The name of a predicate. */
export const predicateSchema = v.custom<Predicate>(
  isPredicate,
  ({ input, received }) => `unknown predicate ${received}\n${predicateHint(String(input))}`,
);

/** An object with keys of the user's choosing. A list is no such object, although JavaScript takes it for one. */
function table<Value extends v.GenericSchema>(key: v.GenericSchema<string>, value: Value) {
  return v.pipe(
    v.unknown(),
    v.check((input) => !Array.isArray(input), 'expected an object, found a list\nwrite it like {"name": …}'),
    v.record(key, value),
  );
}

const command = v.pipe(
  v.array(v.string(), 'expected a list of arguments\nno shell is involved: write it like ["npm", "test"]'),
  v.check(([program]) => Boolean(program), "this names no program\nput the program first, then its arguments"),
);

const check = closedObject({
  predicate: predicateSchema,
  run: command,
  prepare: v.optional(v.array(command, 'expected a list of commands\nwrite it like [["npm", "run", "build"]]')),
  report: v.optional(oneOf(REPORT_FORMATS)),
  reportFiles: v.optional(globs),
  coverage: v.optional(oneOf(COVERAGE_FORMATS)),
  tests: v.optional(globs),
  whole: v.optional(v.boolean()),
  covers: v.optional(globs),
  scope: v.optional(oneOf(SCOPES)),
  cwd: v.optional(inProject),
  env: v.optional(table(text, v.string())),
  timeout: v.optional(v.pipe(v.number(), v.gtValue(0))),
  platform: v.optional(oneOf(PLATFORMS)),
});

const identity = closedObject({
  roles: v.pipe(v.array(oneOf(ROLES)), v.nonEmpty(`this names no role\nchoose from ${ROLES.join(", ")}`)),
  key: v.optional(v.pipe(
    v.string(),
    v.regex(KEY, "this is not a public key\nlet `assay key add` write it, or paste the line of an SSH .pub file"),
    v.transform((key) => key.split(/\s/, 2).join(" ")),
  )),
  github: v.optional(text),
  gitlab: v.optional(text),
});

const threshold = v.optional(closedObject({
  share: v.optional(v.union([between(0, 1), v.literal(false)])),
  shareFrom: v.optional(count),
  radius: v.optional(v.union([count, v.literal(false)])),
  risk: v.optional(v.union([between(0, 1), v.literal(false)])),
}));

const rule = closedObject({
  paths: v.pipe(globs, v.nonEmpty("this rule matches nothing\nname at least one path")),
  require: v.optional(v.array(predicateSchema), []),
  approvers: v.optional(v.pipe(v.array(name), v.nonEmpty("nobody could approve\nname a human, or leave it out"))),
  maxLevel: v.optional(v.picklist([0, 1, 2, 3])),
  facts: v.optional(inProject),
});

/** All of assay.json. */
export const policySchema = closedObject({
  $schema: v.optional(v.string()),
  checks: v.optional(table(name, check), {}),
  identities: v.optional(table(name, identity), {}),
  inputs: v.optional(table(text, globs), {}),
  inert: v.optional(globs, []),
  modules: v.optional(
    closedObject({ depth: v.optional(count), cones: v.optional(oneOf(["file", "module"]), "file") }),
    {},
  ),
  review: v.optional(oneOf(["levels", "evidence"]), "levels"),
  maxLines: v.optional(count, 40),
  holdingSeconds: v.optional(v.pipe(v.number(), v.gtValue(0)), 300),
  levels: v.optional(closedObject({ 1: threshold, 2: threshold, 3: threshold }), {}),
  rules: v.optional(v.array(rule), []),
  witness: v.optional(v.boolean(), false),
  reviewersRead: v.optional(v.boolean(), false),
  untested: v.optional(oneOf(["allow", "refuse"]), "allow"),
  minChangedLines: v.optional(between(0, 100)),
  allowSecretsIn: v.optional(globs, []),
  effects: v.optional(effectsSchema),
  engines: v.optional(enginesSchema),
});
