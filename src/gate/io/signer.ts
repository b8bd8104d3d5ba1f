import { AssayError, listed, Refusal, suggestion } from "../../host/mod.ts";
import { defaultHome, findKey, keyFromEnvironment } from "../../ledger/io/mod.ts";
import {
  ed25519Key,
  generatePrivateKey,
  type Identity,
  isSharedKey,
  type Role,
  type Signer,
} from "../../ledger/mod.ts";
import { parsePolicy } from "../policy/parse.ts";
import { POLICY_FILE } from "../policy/policy.ts";
import { type Project, type ProjectOptions, workingPolicyText } from "./project.ts";

/** Who signs. */
export interface SignerOptions extends ProjectOptions {
  /** A name on the base's roster. By default `ASSAY_AS`, else the one fitting identity whose key is here. */
  readonly as?: string;
  /** The folder of private keys. By default `ASSAY_HOME`, else the user's configuration folder. */
  readonly home?: string;
}

/** The order in which identities are tried for making a claim: the least trusted first. */
export const ATTESTORS: readonly Role[] = ["doer", "runner", "reviewer", "human"];

/** Finds who signs. With no name given, it is the only holder of the first of these roles that has any. */
export async function signerFor(project: Project, options: SignerOptions, roles: readonly Role[]): Promise<Signer> {
  const named = await namedSigner(project, options);
  if (named) return named;

  const home = options.home ?? defaultHome();
  const held: Signer[] = [];
  for (const [name, identity] of project.policy.identities) {
    const key = identity.key && await findKey(home, identity.key);
    if (key) held.push({ ...key, name, roles: identity.roles });
  }
  const given = await keyFromEnvironment();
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
  throw new AssayError(
    `No key of a ${roles.join(" or ")} on the roster is in ${home}`,
    `run \`assay key add NAME --role ${
      roles[0]
    }\` and get ${POLICY_FILE} merged, or use \`assay ci\`, which needs no key`,
  );
}

/** A runner whose key lives only in this process. */
export async function oneOffRunner(): Promise<Signer> {
  return { ...await ed25519Key(await generatePrivateKey()), name: "(ci)", roles: ["runner"] };
}

/** The signer that `as` or `ASSAY_AS` names, if either does. */
export async function namedSigner(project: Project, options: SignerOptions): Promise<Signer | undefined> {
  const name = options.as ?? (Deno.env.get("ASSAY_AS") || undefined);
  if (name === undefined) return undefined;
  const home = options.home ?? defaultHome();
  const { key, roles } = rosterEntry(project, name);
  if (!key) throw new AssayError(`${name} has no key on the roster`, `give them one with \`assay key rotate ${name}\``);
  const found = await findKey(home, key);
  if (found) return { ...found, name, roles };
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
  throw new AssayError(`Nobody called "${name}" is on the roster`, suggestion(name, policy.identities.keys()));
}
