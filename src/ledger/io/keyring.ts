// The private keys that this account holds. A file is named by its public key, so that one folder serves every
// project, and a key that is being replaced keeps working until the new roster is merged.

import { readIfPresent } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import { hashFields } from "../../snapshot/hashing/blake3.ts";
import { ed25519Key, generatePrivateKey, sharedKey, type SigningKey } from "../signing/signer.ts";
import { isSharedKey } from "../signing/verify.ts";
import { sshKey } from "./ssh_keygen.ts";

/** `ASSAY_HOME`, or else the system's folder for a user's configuration. */
export function defaultHome(): string {
  const variable = (name: string): string | undefined => Deno.env.get(name) || undefined;
  const home = variable("ASSAY_HOME");
  if (home) return home;
  const user = variable("HOME");
  const config = Deno.build.os === "windows" ? variable("APPDATA") : variable("XDG_CONFIG_HOME") ??
    (user && join(user, Deno.build.os === "darwin" ? "Library/Application Support" : ".config"));
  if (!config) {
    throw new AssayError("Cannot tell where to keep private keys", "set ASSAY_HOME to a folder outside the repository");
  }
  return join(config, "assay");
}

/** Makes a key, keeps it where only this account can read it, and returns its public half. */
export async function createKey(home: string): Promise<string> {
  const pem = await generatePrivateKey();
  const { key } = await ed25519Key(pem);
  await Deno.mkdir(home, { recursive: true, mode: 0o700 });
  await Deno.writeTextFile(keyFile(home, key, "pem"), pem, { mode: 0o600, createNew: true });
  return key;
}

/** Notes which file `ssh-keygen` should sign with for this key. */
export async function rememberSshKey(home: string, key: string, file: string): Promise<void> {
  await Deno.mkdir(home, { recursive: true, mode: 0o700 });
  await Deno.writeTextFile(keyFile(home, key, "ssh"), `${file}\n`);
}

/** The private half of a roster key, if this account holds it. */
export async function findKey(home: string, key: string): Promise<SigningKey | undefined> {
  if (isSharedKey(key)) {
    const secret = Deno.env.get("ASSAY_HMAC_KEY");
    const shared = secret ? await sharedKey(secret) : undefined;
    return shared?.key === key ? shared : undefined;
  }
  const given = await keyFromEnvironment();
  if (given?.key === key) return given;
  const pem = readIfPresent(keyFile(home, key, "pem"));
  if (pem) return readPrivateKey(decodeText(pem), keyFile(home, key, "pem"));
  const pointer = readIfPresent(keyFile(home, key, "ssh"));
  return pointer && sshKey(key, decodeText(pointer).trim());
}

/** The key in `ASSAY_KEY`, which holds a private key or the path of one. */
export async function keyFromEnvironment(): Promise<SigningKey | undefined> {
  const value = Deno.env.get("ASSAY_KEY");
  if (!value) return undefined;
  const file = value.includes("-----") ? undefined : readIfPresent(value);
  return await readPrivateKey(file ? decodeText(file) : value, "ASSAY_KEY");
}

/** Where the private half of a key is kept. */
export function keyFile(home: string, key: string, kind: "pem" | "ssh"): string {
  return join(home, `${hashFields("public-key", [key]).slice(0, 16)}.${kind}`);
}

async function readPrivateKey(pem: string, source: string): Promise<SigningKey> {
  try {
    return await ed25519Key(pem);
  } catch {
    throw new AssayError(
      `${source} does not hold an Ed25519 private key in PKCS #8 form`,
      "restore the .pem file that `assay key add` made, or make a new key with `assay key rotate NAME`",
    );
  }
}
