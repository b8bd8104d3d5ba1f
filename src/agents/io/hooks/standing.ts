// Where a change stands, as far as a hook cares. It is plain JSON, so that the cache can keep it.

import { judgeWith } from "../../../gate/commands/gate.ts";
import { caseOf, type Session, withSecretsMasked } from "../../../gate/io/mod.ts";
import { giveUpsIn } from "../../../gate/mod.ts";
import { SUPPLEMENTS } from "../../../supplements/mod.ts";
import type { Standing } from "./hold.ts";

/** Judges a session. */
export async function standingOf(session: Session): Promise<Standing> {
  const { verdict, rows, steps = [] } = await withSecretsMasked(session.change, await judgeWith(session, SUPPLEMENTS));
  const giveUp = giveUpsIn(caseOf(session)).findLast(({ stands }) => stands)?.reason;
  return { verdict, giveUp, rows, steps, roster: [...session.policy.identities] };
}
