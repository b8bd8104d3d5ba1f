// The rule of two: untrusted input, sensitive access and a way to act outward must not meet without a person.

import type { Effects, Exposure } from "../../gate/mod.ts";
import { EXPOSURES } from "../../gate/policy/effects.ts";
import { listed } from "../../host/mod.ts";
import { covers, describe, isOutside, type Resource, touches } from "./resource.ts";

/** One effect on one resource. An effect that is not one of `EFFECTS` is an unknown capability. */
export interface Act {
  readonly effect: string;
  readonly resource: Resource;
  /** Set if it only follows from another act, as writing a file does from running `tee`. It needs no rule to allow it. */
  readonly implied?: boolean;
}

/** Where a run got one of the three properties. */
export interface ExposureSource {
  readonly exposure: Exposure;
  /** A call or a flag. */
  readonly from: string;
}

/** Sensitive whatever the policy says. */
export const SECRET_HOMES: readonly string[] = [
  "**/.env",
  "**/.env.*",
  "**/*.{pem,key,p12,pfx}",
  "**/{.ssh,.aws,.npmrc,.netrc,.pypirc,.git-credentials}",
  "env:*{KEY,TOKEN,SECRET,PASS,CREDENTIAL,AUTH,_URL,DSN}*",
];

const NAMES = { untrusted: "untrusted input", sensitive: "sensitive access", outward: "a way to act outward" };
const REMEDIES = {
  untrusted: "fetch only from effects.trustedHosts, and read nothing in effects.untrusted",
  sensitive: "read only files of the project that are outside effects.sensitive (by default, all are inside)",
  outward: "send nothing, fetch only from effects.trustedHosts, and write only inside the project",
};

/** What an act exposes a run to. */
export function exposuresOf({ effect, resource }: Act, effects: Effects): readonly Exposure[] {
  const isTrusted = effects.trustedHosts?.some((host) => covers(host, resource));
  switch (effect) {
    case "read":
      return EXPOSURES.filter((exposure) => readBrings(exposure, resource, effects));
    case "fetch":
      // An address can carry data out as well as any request body.
      return isTrusted ? [] : ["untrusted", "outward"];
    case "send":
      return ["outward"];
    case "write":
    case "destroy":
      // What is written to git's own folder runs later, as a hook or a setting.
      return resource.kind !== "path" || isOutside(resource.path) || touches(".git", resource) ? ["outward"] : [];
    case "run": {
      const known = Object.entries(effects.commands ?? {}).filter(([command]) => covers(command, resource));
      return known.length > 0 ? [...new Set(known.flatMap(([, exposures]) => exposures))] : EXPOSURES;
    }
    default:
      return EXPOSURES;
  }
}

function readBrings(exposure: Exposure, resource: Resource, effects: Effects): boolean {
  const among = (patterns: readonly string[]): boolean => patterns.some((pattern) => touches(pattern, resource));
  if (exposure === "outward") return false;
  if (exposure === "untrusted") return among(effects.untrusted ?? []);
  if (resource.kind === "variable") {
    const name = resource.name.toUpperCase();
    if (name.includes("*") || SECRET_HOMES.some((home) => covers(home, { ...resource, name }))) return true;
    return effects.sensitive?.some((pattern) => touches(pattern, resource)) ?? false;
  }
  if (resource.kind === "path" && isOutside(resource.path)) return true;
  return among([...SECRET_HOMES, ...effects.sensitive ?? ["**"]]);
}

/** An act as one would say it: "read .env". */
export function describeAct({ effect, resource }: Act): string {
  return `${effect} ${describe(resource)}`;
}

/** If all three properties are there: where each came from, and how to drop one. */
export function ruleOfTwo(sources: readonly ExposureSource[]): string | undefined {
  const origins = (exposure: Exposure): Set<string> =>
    new Set(sources.filter((source) => source.exposure === exposure).map(({ from }) => from));
  if (EXPOSURES.some((exposure) => origins(exposure).size === 0)) return undefined;
  const unknown = [...origins("untrusted")].filter((from) => EXPOSURES.every((one) => origins(one).has(from)));
  return [
    "This run needs a person, because it has all three of:",
    ...EXPOSURES.map((exposure) => `  ${NAMES[exposure]}, from ${listed(origins(exposure))}`),
    ...unknown.length > 0
      ? [`An unknown capability counts as all three: drop ${listed(unknown)}, or describe it in effects.commands.`]
      : ["To go on without one, do any of these in a new run:", ...EXPOSURES.map((one) => `  ${REMEDIES[one]}`)],
  ].join("\n");
}
