// Bad news sticks to what it is about, not to the record that brought it: no later good news outweighs it. It ends when
// what it is bound to changes, or when somebody sets it aside by name.

import { freshIn, type HashNow, isFresh } from "./binding.ts";
import type { Claim, Failing } from "./entry.ts";
import type { Ledger } from "./ledger.ts";
import type { History, Status } from "./lifecycle.ts";

/** How to read one kind of record as news. */
export interface News<Item> {
  isBad(item: Item): boolean;
  /** Whether what it is bound to is still there. */
  isFresh(item: Item): boolean;
  isSetAside?(item: Item): boolean;
}

/** The bad news that sticks, of all that was said. */
export function sticking<Item>(said: Iterable<Item>, { isBad, isFresh, isSetAside }: News<Item>): Item[] {
  return [...said].filter((item) => isBad(item) && !isSetAside?.(item) && isFresh(item));
}

/** The claims that stick, by status. A reviewer can set a failure aside, and only a human the other two. */
export function stickingClaims(
  ledger: Ledger,
  holds: (claim: Claim, status: Status) => boolean,
): (status: "failed" | "refuted" | "escalated") => History[] {
  const { byReviewers, byHumans } = overridden(ledger);
  return (wanted) =>
    sticking(ledger.histories.values(), {
      isBad: ({ status }) => status === wanted,
      isFresh: ({ claim, status }) => holds(claim, status),
      isSetAside: ({ claim }) => (wanted === "failed" ? byReviewers : byHumans).has(claim.id),
    });
}

/** Whether any file that failed still has its cone, or else all the modules that a failure was put down to. */
export function stillFails({ files, modules }: Failing, fileCones: HashNow, moduleCones: HashNow): boolean {
  return freshIn(files, fileCones).length > 0 || (modules !== undefined && isFresh(modules, moduleCones));
}

/** An override names what it sets aside, so that it cannot cover bad news that its author had not seen. */
function overridden(ledger: Ledger): { byReviewers: Set<string>; byHumans: Set<string> } {
  const [byReviewers, byHumans] = [new Set<string>(), new Set<string>()];
  for (const { claim, moves, status } of ledger.histories.values()) {
    if (status === "refuted" || status === "failed") continue;
    if (claim.by.roles.includes("human")) claim.overrides?.forEach((id) => byHumans.add(id));
    for (const move of moves) {
      if (move.move !== "accept" || !move.reason?.trim()) continue;
      for (const id of move.overrides ?? []) {
        byReviewers.add(id);
        if (move.by.roles.includes("human")) byHumans.add(id);
      }
    }
  }
  return { byReviewers, byHumans };
}
