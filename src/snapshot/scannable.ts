import { decodeText } from "../host/mod.ts";

/** Content above this size is hashed as it streams by, and not kept. */
export const MAX_SCANNED_SIZE = 16 * 2 ** 20;

/** Git's own test for binary content looks this far. */
const HEAD_SIZE = 8000;

/** The bytes, unless they are binary or too large to scan. UTF-16 is text. */
export function scannable(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length > MAX_SCANNED_SIZE) return undefined;
  const head = bytes.subarray(0, HEAD_SIZE);
  const zero = head.indexOf(0);
  // Decoding is slow, and the first zero mostly settles it.
  const isBinary = zero >= 0 && [head.subarray(0, zero + 4), head].some((part) => decodeText(part).includes("\0"));
  return isBinary ? undefined : bytes;
}
