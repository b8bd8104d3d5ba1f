import type { SignerOptions } from "../../../gate/io/mod.ts";
import type { Policy } from "../../../gate/mod.ts";

/** The name that an agent goes by where nothing is signed: the one that is given, else the roster's only doer. */
export function agentName({ identities }: Policy, { as }: SignerOptions): string | undefined {
  const doers = [...identities].filter(([, { roles }]) => roles.includes("doer") && !roles.includes("human"));
  return as ?? (Deno.env.get("ASSAY_AS") || (doers.length === 1 ? doers[0]![0] : undefined));
}
