// Where a change stands, as far as a hook cares. It is plain JSON, so that the cache can keep it.

import { judgeWith } from "../../../gate/commands/gate.ts";
import { caseOf, type Session } from "../../../gate/io/mod.ts";
import { giveUpsIn, jobsOwed, type Row } from "../../../gate/mod.ts";
import { SUPPLEMENTS } from "../../../supplements/mod.ts";
import type { Standing } from "./left_to_do.ts";

/** Judges a session, and keeps what could be cleared on this system. */
export async function standingOf(session: Session): Promise<Standing> {
  const { verdict, rows, problems } = await judgeWith(session, SUPPLEMENTS);
  const runsElsewhere = elsewhereIn(session);
  return {
    verdict,
    giveUp: giveUpsIn(caseOf(session)).findLast(({ stands }) => stands)?.reason,
    rows: rows.filter((row) => !runsElsewhere(row)),
    problems: problems.filter(({ file, newer }) => file !== undefined && !newer),
    roster: [...session.policy.identities],
  };
}

/** Tells the rows that wait only for checks that are tied to another system. */
function elsewhereIn(session: Session): (row: Row) => boolean {
  if (session.policy.checks.every(({ platform = Deno.build.os }) => platform === Deno.build.os)) return () => false;
  const jobs = jobsOwed(caseOf(session));
  return ({ predicate, module }) => {
    const owed = jobs.filter((job) => job.predicate === predicate && job.modules.includes(module));
    return owed.length > 0 && owed.every(({ check }) => (check?.platform ?? Deno.build.os) !== Deno.build.os);
  };
}
