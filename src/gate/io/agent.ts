// Tells whether an agent runs a command. This chooses words, and decides nothing.

import { defaultHome, findKey } from "../../ledger/io/mod.ts";
import type { Identity } from "../../ledger/mod.ts";
import { addresseeIn } from "../addressee.ts";
import type { Policy } from "../policy/policy.ts";
import type { Addressee } from "../report.ts";
import { inheritedName, isRunByAgent } from "./harness.ts";
import { openProject } from "./project.ts";
import type { SignerOptions } from "./signer.ts";

const NO_KEY: Addressee = { names: [], reviews: false };

/** The agent that is named. With no name, under a harness or if `unattended`: the agents whose keys are here. */
export async function agentHere(options: SignerOptions, unattended: boolean): Promise<Addressee | undefined> {
  if (options.as === undefined && isRunByAgent()) {
    const { identities } = (await openProject(options)).policy;
    const name = inheritedName(identities);
    return name === undefined ? await agentsHeld(identities, options) ?? NO_KEY : addresseeIn(identities, name);
  }
  // `gate` needs no access to the environment, and must not ask for it.
  const seesEnvironment = Deno.permissions.querySync({ name: "env" }).state === "granted";
  const name = options.as ?? (seesEnvironment && Deno.env.get("ASSAY_AS") || undefined);
  if (name === undefined && !(unattended && seesEnvironment)) return undefined;

  const { identities } = (await openProject(options)).policy;
  if (name === undefined) return agentsHeld(identities, options);
  return identities.has(name) && isAgent(identities.get(name)!) ? addresseeIn(identities, name) : undefined;
}

async function agentsHeld(identities: Policy["identities"], { home }: SignerOptions): Promise<Addressee | undefined> {
  const agents = [...identities].filter(([, identity]) => isAgent(identity));
  const held = await Promise.all(agents.map(([, identity]) => isHeld(identity, home)));
  return held.includes(true) ? addresseeIn(agents.filter((_, at) => held[at])) : undefined;
}

function isAgent({ roles }: Identity): boolean {
  return !roles.includes("human") && roles.some((role) => role !== "runner");
}

async function isHeld({ key }: Identity, home: string | undefined): Promise<boolean> {
  try {
    return key !== undefined && await findKey(home ?? defaultHome(), key) !== undefined;
  } catch {
    // A key that cannot be found or read is for a command that signs to complain of.
    return false;
  }
}
