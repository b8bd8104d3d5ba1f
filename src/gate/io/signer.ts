import { AssayError, listed, Refusal, suggestion } from "../../host/mod.ts";
import { defaultHome, findKey, keyFromEnvironment } from "../../ledger/io/mod.ts";
import {
  type Author,
  ed25519Key,
  generatePrivateKey,
  type Identity,
  isSharedKey,
  type Role,
  type Signer,
} from "../../ledger/mod.ts";
import { parsePolicy } from "../policy/parse.ts";
import { POLICY_FILE } from "../policy/policy.ts";
import { agentMark, inheritedName, isRunByAgent } from "./harness.ts";
import { type Project, type ProjectOptions, workingPolicyText } from "./project.ts";

/** Who signs. */
export interface SignerOptions extends ProjectOptions {
  /**
   * A name on the base's roster. By default `ASSAY_AS`, else the one fitting identity whose key is here. When a coding
   * agent runs the process, only this option chooses a human.
   */
  readonly as?: string;
  /** The folder of private keys. By default `ASSAY_HOME`, else the user's configuration folder. */
  readonly home?: string;
  /** Called each time that something has been signed. */
  onSigned?(by: Pick<Author, "name" | "roles">): void;
}

/** The order in which identities are tried for making a claim: the least trusted first. */
export const ATTESTORS: readonly Role[] = ["doer", "runner", "reviewer", "human"];

const STOP_AND_TELL = "stop, and tell a person what is left to do";

/** Finds who signs. With no name given, it is the only holder of the first of these roles that has any. */
export async function signerFor(project: Project, options: SignerOptions, roles: readonly Role[]): Promise<Signer> {
  const named = await namedSigner(project, options);
  if (named) return named;

  const [home, given, mark] = [options.home ?? defaultHome(), await keyFromEnvironment(), agentMark()];
  const held: Signer[] = [];
  for (const [name, { key, roles }] of project.policy.identities) {
    // Nobody reviews the word of a human or a runner. A runner's key can be handed to an agent, and is never found.
    if (!key || mark && (roles.includes("human") || roles.includes("runner") && key !== given?.key)) continue;
    const found = await findKey(home, key);
    if (found) held.push(signerWith(found, { name, roles }, options));
  }
  const fitting = held.filter(({ key }) => key === given?.key);
  for (const choice of [fitting, ...roles.map((role) => held.filter((signer) => signer.roles.includes(role)))]) {
    if (choice.length > 1) {
      throw new AssayError(
        `Cannot tell who signs: ${listed(choice.map(({ name }) => name))} could`,
        "say so with --as NAME",
      );
    }
    if (choice[0]) return choice[0];
  }
  if (mark) throw noKeyForAgent(mark, roles);
  throw new AssayError(
    `No key of a ${roles.join(" or ")} on the roster is in ${home}`,
    `run \`assay key add NAME --role ${
      roles[0]
    }\` and get ${POLICY_FILE} merged, or use \`assay ci\`, which needs no key`,
  );
}

/** It names no person, no key and no way to choose one. */
function noKeyForAgent(mark: string, roles: readonly Role[]): Refusal {
  const cause = `An agent runs this command (${mark} is set)`;
  return roles.includes("doer")
    ? new Refusal(`${cause}, and no agent's key is here`, "ask a person to run `assay key add NAME --role doer`")
    : new Refusal(`${cause}, and only a ${roles.join(" or a ")} can sign this, in their own terminal`, STOP_AND_TELL);
}

function signerWith(
  key: Pick<Signer, "key" | "sign">,
  by: Pick<Author, "name" | "roles">,
  { onSigned }: SignerOptions,
): Signer {
  return {
    ...by,
    key: key.key,
    async sign(messages) {
      const signatures = await key.sign(messages);
      if (messages.length > 0) onSigned?.(by);
      return signatures;
    },
  };
}

/** A runner whose key lives only in this process. */
export async function oneOffRunner(): Promise<Signer> {
  return { ...await ed25519Key(await generatePrivateKey()), name: "(ci)", roles: ["runner"] };
}

/** The signer that `as` or `ASSAY_AS` names, if either does. */
export async function namedSigner(project: Project, options: SignerOptions): Promise<Signer | undefined> {
  const name = options.as ??
    (isRunByAgent() ? inheritedName(project.policy.identities) : Deno.env.get("ASSAY_AS") || undefined);
  if (name === undefined) return undefined;
  const home = options.home ?? defaultHome();
  const { key, roles } = rosterEntry(project, name);
  const found = key && await findKey(home, key);
  if (found) return signerWith(found, { name, roles }, options);
  if (isRunByAgent()) throw new AssayError(`The key of ${name} is not here`, STOP_AND_TELL);
  if (!key) throw new AssayError(`${name} has no key on the roster`, `give them one with \`assay key rotate ${name}\``);
  if (isSharedKey(key)) {
    throw new AssayError(`${name} signs with the shared key`, "set ASSAY_HMAC_KEY to the team's secret");
  }
  throw new AssayError(
    `The private key of ${name} is not in ${home}`,
    `point ASSAY_HOME or ASSAY_KEY at it, name an SSH key with \`assay key add ${name} --ssh FILE\`, ` +
      `or replace it with \`assay key rotate ${name}\``,
  );
}

function rosterEntry({ repo, base, policy }: Project, name: string): Identity {
  const identity = policy.identities.get(name);
  if (identity) return identity;
  if (parsePolicy(workingPolicyText(repo) ?? "{}").identities.has(name)) {
    throw new Refusal(
      `${name} is not on the roster of ${base.ref} yet, and a change cannot bring its own signers`,
      `get the change to ${POLICY_FILE} into ${base.ref} first`,
    );
  }
  const choices = [...policy.identities].filter(([, { roles }]) => !isRunByAgent() || !roles.includes("human"));
  throw new AssayError(`Nobody called "${name}" is on the roster`, suggestion(name, choices.map(([name]) => name)));
}
