// Holds back an agent that would stop while it owes evidence. It counts its own repeats, and trusts no harness to.

import { Log } from "../../../gate/io/log.ts";
import { mayBeDeclined } from "../../../gate/steps.ts";
import * as v from "../../../host/libraries/valibot.ts";
import type { HookOptions, HookOutcome } from "../../hooks/outcome.ts";
import type { Payload } from "../../hooks/payload.ts";
import { advise } from "../advisory.ts";
import { holdIfLeftToDo } from "./hold.ts";

/** How often in a row an agent is sent back. */
const MOST_HOLDS = 3;

/** `waived` is the change with which the agent may go although steps are left: it was let go, or asked once. */
const stopSchema = v.object({ holds: v.number(), waived: v.optional(v.string()) });

/** Decides whether an agent may stop. */
export async function onStop({ session: id, mayWork }: Payload, options: HookOptions): Promise<HookOutcome> {
  if (!mayWork) return { kind: "nothing" };
  const { standing, change, place } = await advise(options, ["standing"], async (view) => {
    const [session, { standingOf }] = await Promise.all([view.session(), import("./standing.ts")]);
    const { repo: { gitDir, prefix }, change } = session;
    return { standing: await standingOf(session), change: change.diffHash(), place: { gitDir, prefix } };
  });
  const outcome = await holdIfLeftToDo(standing, options, "agent");
  const log = new Log(place, "stops", id, stopSchema);
  if (outcome.kind !== "hold") {
    if (log.lines().at(-1)?.holds) await log.append(() => ({ holds: 0 }));
    return outcome;
  }
  const isOpenToDoubt = outcome.debts.steps!.every((step) => step.by !== "author" || mayBeDeclined(step));
  // Edits do not restart the count, so the loop ends. Once it has, only a new edit starts another.
  const { holds } = await log.append(() => {
    const { holds = 0, waived } = log.lines().at(-1) ?? {};
    if (waived === change || holds >= MOST_HOLDS) return { holds: 0, waived: change };
    return { holds: holds + 1, waived: isOpenToDoubt ? change : undefined };
  });
  if (holds > 0) return outcome;
  const message = isOpenToDoubt
    ? "the agent leaves places for a person to look at: see `assay gate`"
    : "the agent stopped without the evidence that it owes, and the gate is shut";
  return { kind: "notice", message };
}
