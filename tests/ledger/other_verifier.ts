// A verifier of Ed25519 ledger files, written from docs/formats.md. It shares no code with Assay.

import { createPublicKey, verify } from "node:crypto";
import blake3 from "npm:blake3-wasm@2.1.5";
import canonicalize from "npm:canonicalize@2.1.0";

const hashOf = (text) => blake3.hash(text).toString("hex");

function isSignedBy(key, signature, message) {
  const x = Uint8Array.fromBase64(key.split(" ")[1]).slice(-32).toBase64({ alphabet: "base64url" });
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const [, encoded] = /^ed25519:([\w+/]{86}==)$/.exec(signature) ?? [];
  return encoded !== undefined &&
    verify(null, new TextEncoder().encode(message), publicKey, Uint8Array.fromBase64(encoded));
}

const formatOf = ({ holding }) => holding ? 2 : 1;

function isGood(line, roster) {
  const { id, signature, ...rest } = JSON.parse(line);
  const message = `assay-entry\n${canonicalize(rest)}`;
  const { key, roles = [] } = roster[rest.by.name] ?? {};
  return rest.v === formatOf(rest) && canonicalize(JSON.parse(line)) === line && hashOf(message) === id &&
    key === rest.by.key && rest.by.roles.every((role) => roles.includes(role)) && isSignedBy(key, signature, message);
}

/** Whether a file that the base does not have yet can be trusted. */
export function verifies(path, text, roster) {
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/).filter((line) => line.trim() !== "");
  return path === `.assay/ledger/${hashOf(lines.map((line) => `${line}\n`).join(""))}.jsonl` &&
    lines.length > 0 && new Set(lines).size === lines.length && lines.every((line) => isGood(line, roster));
}
