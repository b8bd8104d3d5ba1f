import { blake3 } from "../../snapshot/hashing/blake3.ts";
import { type Author, type Body, type Entry, formatOf } from "../entry.ts";
import { signedBytes } from "../file.ts";
import { type Bytes, ed25519KeyLine } from "./ssh_wire.ts";
import { importSharedKey, sharedKeyLine } from "./verify.ts";

/** A key that can sign. */
export interface SigningKey {
  /** As the roster has it. */
  readonly key: string;
  /** Signs several messages at once, so that a passphrase is asked for once. */
  sign(messages: readonly Bytes[]): Promise<string[]>;
}

/** An identity together with its key. */
export interface Signer extends Author, SigningKey {}

/** Signs entries as made at this time. */
export async function sealEntries(bodies: readonly Body[], signer: Signer, at: Date): Promise<Entry[]> {
  const by = { name: signer.name, key: signer.key, roles: signer.roles };
  const drafts = bodies.map((body) => ({ ...body, v: formatOf(body), at: at.toISOString(), by } as const));
  const messages = drafts.map(signedBytes);
  const signatures = await signer.sign(messages);
  return drafts.map((draft, index) => ({ ...draft, id: blake3(messages[index]!), signature: signatures[index]! }));
}

/** A new Ed25519 private key, as PKCS #8 in PEM. */
export async function generatePrivateKey(): Promise<string> {
  const { privateKey } = await crypto.subtle.generateKey("Ed25519", true, ["sign"]) as CryptoKeyPair;
  const encoded = new Uint8Array(await crypto.subtle.exportKey("pkcs8", privateKey)).toBase64();
  return `-----BEGIN PRIVATE KEY-----\n${encoded}\n-----END PRIVATE KEY-----\n`;
}

/** Reads what `generatePrivateKey` wrote, with or without the lines around it. Throws if it is anything else. */
export async function ed25519Key(pem: string): Promise<SigningKey> {
  const encoded = Uint8Array.fromBase64(pem.replace(/-----[A-Z ]+-----|\s/g, ""));
  const privateKey = await crypto.subtle.importKey("pkcs8", encoded, "Ed25519", true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", privateKey);
  return {
    key: ed25519KeyLine(Uint8Array.fromBase64(x, { alphabet: "base64url" })),
    sign: signWith("ed25519", privateKey),
  };
}

/** The key that a whole team shares. */
export async function sharedKey(secret: string): Promise<SigningKey> {
  return { key: sharedKeyLine(secret), sign: signWith("hmac-sha256", await importSharedKey(secret)) };
}

function signWith(scheme: string, key: CryptoKey): SigningKey["sign"] {
  return (messages) =>
    Promise.all(messages.map(async (message) => {
      return `${scheme}:${new Uint8Array(await crypto.subtle.sign(key.algorithm.name, key, message)).toBase64()}`;
    }));
}
