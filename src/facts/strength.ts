// How hard a true claim would be to guess. docs/facts.md has the table.

import { encodeText } from "../host/mod.ts";
import type { Strength } from "./kind.ts";
import { MANY } from "./search.ts";

/** Bytes with this many bits of entropy each are not discounted. */
const ENOUGH_BITS = 2;
const LEAST_VARIETY = 0.1;

/** For claims of which anyone can make up any number, such as that some text is absent. */
export const CHEAP: Strength = { weight: 0.2, cheap: true };

/** For claims about what was supplied along with them. */
export const SELF_SUPPLIED: Strength = { weight: 0, discount: "the claim supplied this data itself" };

/** min(1, 0.3 + 0.1 n) for n bytes, divided by how often they occur, and scaled down if their entropy is low. */
export function strengthOf(value: Uint8Array | string, occurrences = 1): Strength {
  const bytes = typeof value === "string" ? encodeText(value) : value;
  if (bytes.length === 0) return CHEAP;
  if (occurrences >= MANY) return { weight: 0, discount: `it occurs ${MANY} times or more` };
  const variety = varietyOf(bytes);
  const discounts = [occurrences > 1 && `it occurs ${occurrences} times`, variety < 0.999 && "its entropy is low"];
  return {
    weight: Math.min(1, 0.3 + 0.1 * bytes.length) * variety / Math.max(1, occurrences),
    discount: discounts.filter(Boolean).join(", and ") || undefined,
  };
}

/** Entropy as a share of what is enough, or of the most that so few bytes can have. */
function varietyOf(bytes: Uint8Array): number {
  if (bytes.length === 1) return bytes[0] === 0 || bytes[0] === 0xff ? LEAST_VARIETY : 1;
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]!++;
  let bits = 0;
  for (const count of counts) {
    if (count > 0) bits -= count / bytes.length * Math.log2(count / bytes.length);
  }
  return Math.max(LEAST_VARIETY, Math.min(1, bits / Math.min(ENOUGH_BITS, Math.log2(bytes.length))));
}
