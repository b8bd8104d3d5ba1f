// SSH's encoding of keys and signatures (RFC 4251): a run of fields, each behind its length in four bytes.

import { decodeText, encodeText } from "../../host/mod.ts";

/** Bytes that Web Crypto takes. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Joins runs of bytes. */
export function concat(...parts: readonly Uint8Array[]): Bytes {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

/** Writes fields. */
export function packFields(...fields: readonly (string | Uint8Array)[]): Bytes {
  return concat(...fields.flatMap((field) => {
    const bytes = typeof field === "string" ? encodeText(field) : field;
    const length = new Uint8Array(4);
    new DataView(length.buffer).setUint32(0, bytes.length);
    return [length, bytes];
  }));
}

/** Reads fields one by one, and throws where they run out. */
export class FieldReader {
  #rest: Bytes;

  constructor(bytes: Bytes) {
    this.#rest = bytes;
  }

  /** The next bytes, or all that are left. */
  take(length: number = this.#rest.length): Bytes {
    if (length > this.#rest.length) throw new RangeError("The SSH data is cut short");
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  field(): Bytes {
    return this.take(new DataView(this.take(4).buffer).getUint32(0));
  }

  text(): string {
    return decodeText(this.field());
  }

  /** An unsigned integer, without the zero that SSH puts before a high first bit. */
  integer(): Bytes {
    const bytes = this.field();
    return bytes[0] === 0 ? bytes.slice(1) : bytes;
  }
}

/** An Ed25519 public key as the roster and OpenSSH write it. */
export function ed25519KeyLine(publicKey: Uint8Array): string {
  return `ssh-ed25519 ${packFields("ssh-ed25519", publicKey).toBase64()}`;
}

/** The fields of a key line, from its type on. */
export function keyFields(line: string): FieldReader {
  return new FieldReader(Uint8Array.fromBase64(line.split(" ")[1] ?? ""));
}
