// The roster is edited in the working tree. An edit takes effect once the base has it.

import { type Forge, FORGES } from "../../forge/mod.ts";
import { workingPolicyText } from "../../gate/io/mod.ts";
import { NAME, parsePolicy, POLICY_FILE } from "../../gate/mod.ts";
import { entryAt, readIfPresent } from "../../host/disk/mod.ts";
import { openRepository, type Repository } from "../../host/git/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, Refusal, suggestion } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { createKey, defaultHome, findKey, rememberSshKey } from "../../ledger/io/mod.ts";
import { type Identity, isSharedKey, type Role, ROLES, sharedKeyLine } from "../../ledger/mod.ts";
import { savePolicy, withValue } from "../io/edit_policy.ts";

/** Where the roster and the private keys are. */
export interface RosterOptions {
  /** Any folder of the project. By default, the current one. */
  readonly cwd?: string;
  /** The folder of private keys. By default `ASSAY_HOME`, else the user's configuration folder. */
  readonly home?: string;
}

/** Which key to use. By default a new Ed25519 key is made. */
export interface KeyOptions extends RosterOptions {
  /** An SSH key that the person has already: the private file, or the public one if an agent holds it. */
  readonly ssh?: string;
  /** The team's shared secret, from `ASSAY_HMAC_KEY`. It does not prove who signed. */
  readonly hmac?: boolean;
}

/** Whom to add. One who has a login and no `ssh` or `hmac` gets no key, and approves on the forge. */
export interface AddKeyOptions extends KeyOptions {
  readonly roles?: readonly Role[];
  readonly github?: string;
  readonly gitlab?: string;
}

/** An identity of the working tree's roster. */
export interface RosterEntry extends Identity {
  readonly name: string;
  /** Whether this account can sign as it. */
  readonly held: boolean;
  /** Whether its key is the shared one, which does not prove who signed. */
  readonly shared: boolean;
}

const MIN_SECRET_LENGTH = 16;

/**
 * Makes a key, and adds an identity to the roster. For a name that is there, it can add a login, or note where the
 * SSH key that the name has is kept.
 *
 * @example
 * ```ts
 * import { addKey } from "@assay/cli";
 *
 * const { name, held } = await addKey("bo", { roles: ["reviewer"] });
 * console.log(name, held); // bo true
 * ```
 */
export async function addKey(name: string, options: AddKeyOptions = {}): Promise<RosterEntry> {
  if (!NAME.test(name)) throw new AssayError(`"${name}" is not a usable name`, "use letters, digits and . _ -");
  const roles = (options.roles ?? []).map((role) => conform(oneOf(ROLES), role, complainAbout("role")));
  const logins = loginsIn(options);
  const roster = await Roster.open(options);
  const existing = roster.identities.get(name);
  if (existing) {
    const keepsKey = options.ssh ? sshPublicKey(options.ssh) === existing.key : !options.hmac && logins.length > 0;
    if (!keepsKey || !roles.every((role) => existing.roles.includes(role))) {
      const hint = `\`assay key rotate ${name}\` replaces their key, and their roles are in ${POLICY_FILE}`;
      throw new Refusal(`${name} is on the roster already`, hint);
    }
    if (options.ssh) await obtainKey(options, roster.home);
    if (logins.length > 0) await roster.set(...logins.map(([forge, login]): Edit => [[name, forge], login]));
    return roster.entry(name, { ...existing, ...Object.fromEntries(logins) });
  }
  if (roles.length === 0) throw new AssayError(`${name} needs a role`, `add --role, with one of ${ROLES.join(", ")}`);
  const key = logins.length > 0 && !options.ssh && !options.hmac ? undefined : await obtainKey(options, roster.home);
  const identity = { roles, key, ...Object.fromEntries(logins) };
  await roster.set([[name], identity]);
  return roster.entry(name, identity);
}

function loginsIn(options: AddKeyOptions): [Forge, string][] {
  return FORGES.flatMap((forge): [Forge, string][] => {
    const login = options[forge]?.replace(/^@/, "");
    if (login === undefined) return [];
    if (/^[\w.-]+(\[bot\])?$/.test(login)) return [[forge, login]];
    throw new AssayError(
      `"${options[forge]}" is not a login`,
      "give one account's user name, not a team or an address",
    );
  });
}

/** Gives an identity a new key. The old one stays on this machine, and signs until the base has the new roster. */
export async function rotateKey(name: string, options: KeyOptions = {}): Promise<RosterEntry> {
  const roster = await Roster.open(options);
  const identity = roster.named(name);
  const key = await obtainKey(options, roster.home);
  await roster.set([[name, "key"], key]);
  return roster.entry(name, { ...identity, key });
}

/** Takes an identity off the roster. What it signed stays valid where it was merged. */
export async function removeKey(name: string, options: RosterOptions = {}): Promise<RosterEntry> {
  const roster = await Roster.open(options);
  const identity = roster.named(name);
  await roster.set([[name], undefined]);
  return roster.entry(name, identity);
}

/** The working tree's roster. */
export async function listKeys(options: RosterOptions = {}): Promise<{ identities: RosterEntry[] }> {
  const roster = await Roster.open(options);
  return {
    identities: await Promise.all([...roster.identities].map(([name, identity]) => roster.entry(name, identity))),
  };
}

type Edit = [path: readonly string[], value: unknown];

class Roster {
  readonly identities: ReadonlyMap<string, Identity>;
  readonly home: string;
  readonly #repo: Repository;
  readonly #text: string;

  private constructor(repo: Repository, home: string) {
    this.#repo = repo;
    this.#text = workingPolicyText(repo) ?? "{}\n";
    this.identities = parsePolicy(this.#text).identities;
    this.home = home;
  }

  static async open({ cwd = ".", home }: RosterOptions): Promise<Roster> {
    const repo = await openRepository(cwd);
    return new Roster(repo, keyFolder(repo, home));
  }

  named(name: string): Identity {
    const identity = this.identities.get(name);
    if (!identity) {
      throw new AssayError(`Nobody called "${name}" is on the roster`, suggestion(name, this.identities.keys()));
    }
    return identity;
  }

  async entry(name: string, identity: Identity): Promise<RosterEntry> {
    const { key } = identity;
    return { name, ...identity, held: Boolean(key && await findKey(this.home, key)), shared: isSharedKey(key ?? "") };
  }

  /** Changes values below "identities", all of them or none. */
  set(...edits: Edit[]): Promise<void> {
    const text = edits.reduce((text, [path, value]) => withValue(text, ["identities", ...path], value), this.#text);
    return savePolicy(this.#repo, text);
  }
}

/** The folder for private keys, which must not be where `git add -A` would find them. */
export function keyFolder({ root }: Repository, home: string = defaultHome()): string {
  const folder = resolve(home);
  if (!join(folder, "/").startsWith(join(root, "/")) || /[\\/]\.git[\\/]/.test(join(folder, "/"))) return folder;
  throw new AssayError(
    `${folder} is inside the repository, so private keys could be committed`,
    "set ASSAY_HOME to a folder outside it",
  );
}

async function obtainKey({ ssh, hmac }: KeyOptions, home: string): Promise<string> {
  if (ssh && hmac) throw new AssayError("An identity has one key", "give --ssh or --hmac, not both");
  if (hmac) {
    const secret = Deno.env.get("ASSAY_HMAC_KEY") ?? "";
    if (secret.length >= MIN_SECRET_LENGTH) return sharedKeyLine(secret);
    throw new AssayError(
      `ASSAY_HMAC_KEY must hold at least ${MIN_SECRET_LENGTH} characters`,
      "set it to a long random secret",
    );
  }
  if (!ssh) return createKey(home);
  const key = sshPublicKey(ssh);
  const privateFile = ssh.replace(/\.pub$/, "");
  await rememberSshKey(home, key, resolve(entryAt(privateFile) ? privateFile : ssh));
  return key;
}

function sshPublicKey(file: string): string {
  const publicFile = file.endsWith(".pub") ? file : `${file}.pub`;
  const [key] = /^[\w@.-]+ AAAA[\w+/=]+/.exec(decodeText(readIfPresent(publicFile) ?? new Uint8Array()).trim()) ?? [];
  if (key) return key;
  throw new AssayError(
    `${publicFile} does not hold an SSH public key`,
    "name a key such as ~/.ssh/id_ed25519, with its .pub beside it",
  );
}
