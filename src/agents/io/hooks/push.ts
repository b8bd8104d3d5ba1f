// Holds back a push of the current branch that lacks its own evidence. It judges the commit, not the working tree.

import { type Session, sessionOn } from "../../../gate/io/mod.ts";
import { changeBetween, nextSteps } from "../../../gate/mod.ts";
import { listTree } from "../../../host/git/mod.ts";
import { listLedger } from "../../../ledger/io/mod.ts";
import { LEDGER_FOLDER } from "../../../ledger/mod.ts";
import { snapshotCommit } from "../../../snapshot/io/mod.ts";
import { differingPaths } from "../../../snapshot/mod.ts";
import type { HookOptions, HookOutcome } from "../../hooks/outcome.ts";
import { openAdvisorySession } from "../advisory.ts";
import { holdIfLeftToDo } from "./hold.ts";
import { standingOf } from "./standing.ts";

/** `updates` has git's line for each ref: its local name and commit, then its remote ones. */
export async function onPush(updates: string, options: HookOptions): Promise<HookOutcome> {
  // With nothing to push, git gives no line. A deletion has a commit of zeros, and a tag brings no change to merge.
  const pushed = [...updates.matchAll(/^\S+ (?!0+ )(\w+) refs\/heads\//gm)].map(([, commit]) => commit);
  if (pushed.length === 0) return { kind: "nothing" };
  const working = await openAdvisorySession(options);
  const { repo, base } = working;
  if (!pushed.includes(base.head)) return { kind: "notice", message: "only the current branch is checked" };

  const outcome = await holdIfLeftToDo(await standingOf(await asCommitted(working)), options, "anybody");
  if (outcome.kind === "hold" || base.head === base.mergeBase) return outcome;
  const committed = await listTree(repo, base.head, LEDGER_FOLDER);
  const file = listLedger(repo.root).find((path) => !committed.has(path));
  if (file === undefined) return outcome;
  const problem = { file, message: `${file} is not committed, so the push lacks it`, fix: "commit .assay/" };
  const debts = { rows: [], problems: [problem] };
  return { kind: "hold", debts: { ...debts, steps: nextSteps(debts) } };
}

async function asCommitted(session: Session): Promise<Session> {
  const { repo, base, policy, change: { before, after } } = session;
  const head = await snapshotCommit(repo, base.head, after.snapshot);
  if (differingPaths(head, after.snapshot).length === 0) return session;
  return sessionOn(session, Promise.resolve(changeBetween(policy, before.snapshot, head)), { narrow: true });
}
