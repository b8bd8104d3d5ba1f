// Reads Deno's permission flags as the acts that they make possible.

import { AssayError, isWithin, suggestion } from "../../host/mod.ts";
import type { Act } from "./exposure.ts";
import { addressOf, type Resource } from "./resource.ts";

/** One permission with one scope, or with none. */
export interface Grant {
  readonly permission: string;
  readonly scope?: string;
  /** Whether the flag takes the permission away. */
  readonly denied: boolean;
}

/** A path that a grant takes in. Deno checks a link's own path, and then follows it to its `target`. */
export interface Reach {
  readonly path: string;
  readonly target?: string;
}

/** What the file system says of the paths in flags. */
export interface FlagWorld {
  /** A path as rules see it. */
  normalise(path: string): string;
  /** The paths below a folder that any rule or list singles out, and its links. */
  guardedBelow(folder: string): readonly Reach[];
}

/** Deno cannot tell fetching from sending, nor writing from removing. `ffi` is no effect: it is an unknown one. */
const EFFECTS_OF: Readonly<Record<string, readonly string[]>> = {
  read: ["read"],
  write: ["write", "destroy"],
  net: ["fetch", "send"],
  import: ["fetch"],
  env: ["read"],
  sys: ["read"],
  run: ["run"],
  ffi: ["ffi"],
};
const SHORT: Readonly<Record<string, string>> = {
  R: "read",
  W: "write",
  N: "net",
  E: "env",
  S: "sys",
  I: "import",
  A: "all",
};
const HARMLESS = [
  "--no-prompt",
  "--no-config",
  "--no-lock",
  "--no-remote",
  "--no-npm",
  "--cached-only",
  "--quiet",
  "-q",
];

/** The flags among some words, which may be one string, or a whole `deno run` command. */
export function flagsAmong(words: readonly string[]): string[] {
  if (words[0] !== "deno" || words[1] !== "run") return words.flatMap((word) => word.trim().split(/\s+(?=-)/));
  // What follows the script is the script's.
  const script = words.findIndex((word, at) => at > 1 && !word.startsWith("-"));
  return words.slice(2, script < 0 ? undefined : script);
}

/** The grants in a list of flags. A permission that is not known is kept, as an unknown capability. */
export function parseFlags(flags: readonly string[]): Grant[] {
  return flags.filter((flag) => !HARMLESS.includes(flag)).flatMap((flag) => {
    const [, name = "", scopes] = /^([^=]*)(?:=(.*))?$/s.exec(flag)!;
    return permissionsOf(name).flatMap((permission) => {
      const denied = /^--(?:deny|ignore)-/.test(name);
      // A doubled comma stands for a comma in a path.
      const listed = scopes?.match(/(?:[^,]|,,)+/g)?.map((scope) => scope.replaceAll(",,", ",")) ?? [undefined];
      return listed.map((scope) => ({ permission, scope, denied }));
    });
  });
}

function permissionsOf(name: string): string[] {
  if (name === "-P" || name === "--permission-set") return ["permission-set"];
  const long = /^--(?:allow|deny|ignore)-([a-z-]+)$/.exec(name)?.[1];
  const named = /^-[RWNESIA]+$/.test(name) ? [...name.slice(1)].map((letter) => SHORT[letter]!) : long && [long];
  if (named) return named.flatMap((permission) => permission === "all" ? Object.keys(EFFECTS_OF) : [permission]);
  const known = Object.keys(EFFECTS_OF).map((permission) => `--allow-${permission}`);
  throw new AssayError(`"${name}" is not one of Deno's permission flags`, suggestion(name, known));
}

/** All that the grants let a program do. A folder stands for itself and for each guarded path below it. */
export function actsOfGrants(grants: readonly Grant[], world: FlagWorld): (Act & { from: string })[] {
  return grants.filter(({ denied }) => !denied).flatMap(({ permission, scope }) => {
    const from = permission === "permission-set"
      ? "--permission-set"
      : `--allow-${permission}${scope ? `=${scope}` : ""}`;
    const denials = grants.filter((grant) => grant.denied && grant.permission === permission);
    const resources = resourcesOf({ permission, scope }, denials, world);
    const effects = Object.hasOwn(EFFECTS_OF, permission) ? EFFECTS_OF[permission]! : [permission];
    return effects.flatMap((effect) => resources.map((resource) => ({ effect, resource, from })));
  });
}

/** In Deno the narrower of two flags wins, so a denial takes away only what is the same as a grant or inside it. */
function resourcesOf(
  { permission, scope }: Omit<Grant, "denied">,
  denials: readonly Grant[],
  world: FlagWorld,
): Resource[] {
  if (denials.some((denial) => denial.scope === scope)) return [];
  if (permission === "env") return [{ kind: "variable", name: scope ?? "*" }];
  if (permission === "sys") return [{ kind: "variable", name: `sys.${scope ?? "*"}` }];
  if (scope === undefined || scope.startsWith("unix:")) return [{ kind: "any" }];
  if (permission === "net" || permission === "import") return [addressOf(scope)];
  if (permission === "run") return [{ kind: "program", name: scope }];
  const folder = world.normalise(scope);
  const holes = denials.flatMap(({ scope }) => scope ? world.normalise(scope) : []).filter((hole) =>
    isWithin(folder, hole)
  );
  return [{ path: folder }, ...world.guardedBelow(folder)]
    .filter(({ path }) => !holes.some((hole) => isWithin(hole, path)))
    .map(({ path, target }: Reach) => ({ kind: "path", path: target ?? path }));
}
