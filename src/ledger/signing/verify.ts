// A signature is "SCHEME:BASE64". `ed25519` signs an entry's bytes as they are, `sshsig` is what `ssh-keygen -Y sign`
// makes of them (OpenSSH's PROTOCOL.sshsig), and `hmac-sha256` is a tag under the shared key.

import { encodeText, memoize } from "../../host/mod.ts";
import { hashFields } from "../../snapshot/hashing/blake3.ts";
import { type Bytes, concat, FieldReader, keyFields, packFields } from "./ssh_wire.ts";

/** Keeps a signature made for Assay from being good for git or a login, and the other way round. */
export const SSH_NAMESPACE = "assay";

const SSH_MAGIC = encodeText("SSHSIG");
const DIGESTS = new Map([["sha256", "SHA-256"], ["sha512", "SHA-512"]]);
const USER_PRESENT = 0x01;

/** Whether a roster key is the shared one, which does not prove who signed. */
export function isSharedKey(key: string): boolean {
  return key.startsWith("hmac-sha256 ");
}

/** What stands for a shared secret in the roster. */
export function sharedKeyLine(secret: string): string {
  return `hmac-sha256 ${hashFields("shared-key", [secret]).slice(0, 16)}`;
}

/** A shared secret as a key for Web Crypto. */
export function importSharedKey(secret: string): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", encodeText(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
    "verify",
  ]);
}

/** Whether a key made this signature. `secret` is the shared one, where the key is that. */
export async function verifySignature(
  key: string,
  signature: string,
  message: Bytes,
  secret?: string,
): Promise<boolean> {
  const [, scheme, encoded = ""] = /^([\w-]+):([A-Za-z0-9+/=]+)$/.exec(signature) ?? [];
  try {
    const bytes = Uint8Array.fromBase64(encoded, { lastChunkHandling: "strict" });
    if (isSharedKey(key)) {
      if (scheme !== "hmac-sha256" || secret === undefined || sharedKeyLine(secret) !== key) return false;
      return await crypto.subtle.verify("HMAC", await importSharedKey(secret), bytes, message);
    }
    if (scheme === "sshsig") return await verifySshsig(key, new FieldReader(bytes), message);
    return scheme === "ed25519" && key.startsWith("ssh-ed25519 ") && await verifyEd25519(key, bytes, message);
  } catch {
    return false; // a key or signature that does not decode
  }
}

const importEd25519 = memoize((key: string): Promise<CryptoKey> => {
  const fields = keyFields(key);
  fields.text();
  return crypto.subtle.importKey("raw", fields.field(), "Ed25519", false, ["verify"]);
});

async function verifyEd25519(key: string, signature: Bytes, message: Bytes): Promise<boolean> {
  return await crypto.subtle.verify("Ed25519", await importEd25519(key), signature, message);
}

async function verifySshsig(key: string, blob: FieldReader, message: Bytes): Promise<boolean> {
  blob.take(SSH_MAGIC.length + 4); // the magic and the version
  blob.field(); // the key that it names: only the roster's counts
  const [namespace, reserved, digestName] = [blob.text(), blob.field(), blob.text()];
  const algorithm = DIGESTS.get(digestName);
  if (namespace !== SSH_NAMESPACE || !algorithm) return false;
  const digest = new Uint8Array(await crypto.subtle.digest(algorithm, message));
  const signed = concat(SSH_MAGIC, packFields(namespace, reserved, digestName, digest));

  const signature = new FieldReader(blob.field());
  const [method, value] = [signature.text(), signature.field()];
  const fields = keyFields(key);
  switch (fields.text()) {
    case "ssh-ed25519":
      return verifyEd25519(key, value, signed);
    case "sk-ssh-ed25519@openssh.com":
      return verifySecurityKey(key, fields, value, signature.take(), signed);
    case "ssh-rsa":
      return verifyRsa(fields, method, value, signed);
    case "ecdsa-sha2-nistp256":
      return verifyEcdsa(fields, new FieldReader(value), signed);
    default:
      return false;
  }
}

/** A hardware token signs hashes of its application and the message, around its flags and counter (PROTOCOL.u2f). */
async function verifySecurityKey(
  key: string,
  fields: FieldReader,
  value: Bytes,
  state: Bytes,
  signed: Bytes,
): Promise<boolean> {
  const sha256 = async (bytes: Bytes): Promise<Bytes> => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  fields.field();
  const touched = ((state[0] ?? 0) & USER_PRESENT) !== 0;
  return touched && verifyEd25519(key, value, concat(await sha256(fields.field()), state, await sha256(signed)));
}

async function verifyRsa(fields: FieldReader, method: string, value: Bytes, signed: Bytes): Promise<boolean> {
  const hash = DIGESTS.get(method.replace("rsa-sha2-", "sha"));
  if (!hash) return false;
  const [e, n] = [fields.integer(), fields.integer()].map((part) =>
    part.toBase64({ alphabet: "base64url", omitPadding: true })
  );
  const name = "RSASSA-PKCS1-v1_5";
  const key = await crypto.subtle.importKey("jwk", { kty: "RSA", e, n }, { name, hash }, false, ["verify"]);
  return crypto.subtle.verify(name, key, value, signed);
}

async function verifyEcdsa(fields: FieldReader, value: FieldReader, signed: Bytes): Promise<boolean> {
  fields.text(); // the curve, which the key's type has told already
  const key = await crypto.subtle.importKey("raw", fields.field(), { name: "ECDSA", namedCurve: "P-256" }, false, [
    "verify",
  ]);
  const halves = [value.integer(), value.integer()].map((half) => concat(new Uint8Array(32 - half.length), half));
  return crypto.subtle.verify({ name: "ECDSA", hash: "SHA-256" }, key, concat(...halves), signed);
}
