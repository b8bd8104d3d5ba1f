// Tells whether an agent runs a command. This chooses words, and decides nothing.

import { defaultHome, findKey } from "../../ledger/io/mod.ts";
import type { Identity } from "../../ledger/mod.ts";
import { addresseeIn } from "../addressee.ts";
import type { Addressee } from "../report.ts";
import { openProject } from "./project.ts";
import type { SignerOptions } from "./signer.ts";

/** The agent that is named. With no name, and only if `unattended`: the agents whose keys are here. */
export async function agentHere(options: SignerOptions, unattended: boolean): Promise<Addressee | undefined> {
  // `gate` needs no access to the environment, and must not ask for it.
  const seesEnvironment = Deno.permissions.querySync({ name: "env" }).state === "granted";
  const name = options.as ?? (seesEnvironment && Deno.env.get("ASSAY_AS") || undefined);
  if (name === undefined && !(unattended && seesEnvironment)) return undefined;

  const { identities } = (await openProject(options)).policy;
  const agents = [...identities].filter(([, identity]) => isAgent(identity));
  if (name !== undefined) return agents.some(([each]) => each === name) ? addresseeIn(agents, name) : undefined;
  const held = await Promise.all(agents.map(([, identity]) => isHeld(identity, options.home)));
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
