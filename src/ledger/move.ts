import { Refusal } from "../host/mod.ts";
import { type Author, type Move, type Placed, shortId } from "./entry.ts";
import { type History, objectionTo } from "./lifecycle.ts";

/** Places a move at the end of a claim's history, or refuses it. */
export function moveOn(history: History, move: Move["move"], by: Author, reason?: string): Placed {
  const { claim, heads } = history;
  const objection = objectionTo({ move, by, reason }, claim, history);
  if (objection) throw new Refusal(`Cannot ${move} claim ${shortId(claim.id)}: ${objection.why}`, objection.hint);
  return { claim: claim.id, follows: heads, reason: reason?.trim() || undefined };
}
