import { AssayError, encodeText } from "../../host/mod.ts";
import { keyFields, type Signer } from "../../ledger/mod.ts";

/** A signed payload, as DSSE v1 lays it out. The payload and the signature are in Base64. */
export interface Envelope {
  readonly payloadType: string;
  readonly payload: string;
  readonly signatures: readonly { readonly keyid: string; readonly sig: string }[];
}

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** Signs in-toto Statements with a plain Ed25519 key, the one kind of Assay's that other tools can check. */
export async function envelopesOf(statements: readonly unknown[], signer: Signer): Promise<Envelope[]> {
  const payloads = statements.map((statement) => JSON.stringify(statement));
  const signatures = await signer.sign(payloads.map((payload) => {
    return encodeText(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${encodeText(payload).length} ${payload}`);
  }));
  if (!signatures.every((signature) => signature.startsWith("ed25519:"))) {
    throw new AssayError(
      `${signer.name} signs through ssh-keygen or with the shared key, and DSSE verifiers can check neither`,
      "export --as an identity whose key `assay key add NAME --role ROLE` made",
    );
  }
  const keyid = await fingerprintOf(signer.key);
  return payloads.map((payload, index) => ({
    payloadType: PAYLOAD_TYPE,
    payload: encodeText(payload).toBase64(),
    signatures: [{ keyid, sig: signatures[index]!.slice("ed25519:".length) }],
  }));
}

/** As `ssh-keygen -l` prints it. */
async function fingerprintOf(key: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", keyFields(key).take());
  return `SHA256:${new Uint8Array(digest).toBase64({ omitPadding: true })}`;
}
