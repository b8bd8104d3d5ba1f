// Who may stand behind whose word. Claims, facts and tasks all ask here, and a doer's word never stands alone.

import type { Author } from "./entry.ts";
import { mayReview } from "./roster.ts";

/** Somebody who said or did a thing. The key is unknown for a name that has left the roster. */
export interface Party {
  readonly name: string;
  readonly key?: string;
}

/** How one stands behind another: by judging what they say, or by checking the thing oneself. */
export type Vouching = "judging" | "checking";

/** Whether two parties are one. The shared key has many names, so there the name alone tells. */
export function sameAuthor(a: Party, b: Party): boolean {
  return a.name === b.name || (a.key !== undefined && a.key === b.key && !a.key.startsWith("hmac-sha256 "));
}

/** Whether an author is a runner, whose word is the only one that counts where the policy wants a witness. */
export function isWitness({ roles }: Pick<Author, "roles">): boolean {
  return roles.includes("runner");
}

/** Whether what an author saw needs nobody behind it. */
export function standsAlone(by: Pick<Author, "roles">): boolean {
  return by.roles.includes("human") || isWitness(by);
}

/** Why `by` cannot stand behind `author`, or undefined if it can. A runner may check, and may not judge. */
export function barToVouching(
  by: Party & Pick<Author, "roles">,
  author: Party,
  how: Vouching,
): "role" | "same-author" | undefined {
  if (!mayReview(by.roles) && !(how === "checking" && isWitness(by))) return "role";
  return sameAuthor(by, author) ? "same-author" : undefined;
}

/** Of those who each checked one thing and saw the same, one who makes it count. */
export function voucherAmong(checkers: readonly Author[]): Author | undefined {
  return checkers.find((by) => standsAlone(by) || checkers.some((other) => !barToVouching(by, other, "checking")));
}
