// Which contracts still ask for work. `ci` signs nothing that lasts, so the base's own files must be able to tell.

import { writesTitle } from "../../facts/mod.ts";
import { baseTip, type Session } from "../../gate/io/mod.ts";
import { pathsTouchedBetween } from "../../host/git/mod.ts";
import { once, treeMatcher } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { asksNothing } from "../contract.ts";
import { type Task, tasksIn } from "../lineage.ts";
import { type Awaited, hashOfMatches, isNew } from "../opening.ts";
import { literalStart } from "../permits/resource.ts";
import { verificationsOf } from "../progress/records.ts";

/** The tasks that nobody has withdrawn, and whose work the tip of the base does not have. */
export async function unfinishedTasks(session: Session): Promise<Task[]> {
  const { policy, journal: { ledger } } = session;
  const tip = once(() => baseTip(session));
  const isFinished = async (task: Task): Promise<boolean> => {
    if (!ledger.isMerged(task.id)) return false;
    const { opening } = task.agreed;
    const verified = verificationsOf(ledger, policy, task).filter(({ outcome }) => outcome === "verified_complete");
    if (!opening || verified.some(({ id }) => ledger.isMerged(id))) return true;
    for (const awaited of opening.goals.length > 0 ? opening.goals : [opening.scope]) {
      if (!isIn(await tip(), awaited) && !await cameAndWent(session, opening.base, awaited)) return false;
    }
    return true;
  };
  const tasks = tasksIn(ledger).filter(({ contract }) => !asksNothing(contract));
  const finished = await Promise.all(tasks.map(isFinished));
  return tasks.filter((_, index) => !finished[index]);
}

function isIn(snapshot: Snapshot, { paths, hash, title }: Awaited): boolean {
  if (title === undefined) return hashOfMatches(snapshot, paths) !== hash;
  return snapshot.files.keys().filter(treeMatcher(paths)).some((path) => writesTitle(snapshot, path, title));
}

/** A test that is renamed later, or a file that is removed, must not bring an old contract back. */
async function cameAndWent({ repo, base }: Session, since: string, awaited: Awaited): Promise<boolean> {
  if (since === base.tip || !isNew(awaited)) return false;
  const { paths, title } = awaited;
  const under = paths.filter((glob) => !glob.startsWith("!")).map(literalStart);
  return (await pathsTouchedBetween(repo, since, base.tip, under, title)).some(treeMatcher(paths));
}
