// The way in for commands that only advise, by way of the cache. Nothing that decides or signs may come through here.

import type { Project, ProjectOptions, Session } from "../../gate/io/mod.ts";
import type { Change } from "../../gate/mod.ts";
import { openRepository, resolveBase } from "../../host/git/mod.ts";
import { type Json, once } from "../../host/mod.ts";
import { EVIDENCE_FOLDER, LEDGER_FOLDER } from "../../ledger/folders.ts";
import { hashFields } from "../../snapshot/hashing/blake3.ts";
import { stampOfTree, surveyOf } from "../../snapshot/io/stamps.ts";
import { readCache, writeCache } from "./cache.ts";
import type { CachedChange } from "./cached_change.ts";

/** A project in one state. Each part is loaded and worked out when it is first asked for. */
export interface View {
  project(): Promise<Project>;
  change(): Promise<Change>;
  session(): Promise<Session>;
}

interface StampedView extends View {
  readonly repo: Project["repo"];
  /** Stands for all that the view is made from. Undefined while something has only just changed. */
  readonly state: string | undefined;
  /** Stores the graphs that were built for an answer. */
  keep(): void;
}

/** A server is asked about the same state again and again. */
let latest: StampedView | undefined;

/**
 * Gives the last answer to a question if nothing has changed since, and else works it out. `question` is a name and
 * whatever else the answer depends on, beside the project. The answer must be plain JSON.
 */
export async function advise<Answer>(
  options: ProjectOptions,
  question: readonly [name: string, ...Json[]],
  answer: (view: View) => Promise<Answer>,
): Promise<Answer> {
  const view = await viewOf(options);
  const [name, key] = [`answer to ${question[0]}`, view.state + JSON.stringify(question)];
  const known = view.state && readCache<{ answer: Answer }>(view.repo, name, key);
  if (known) return known.answer;
  const found = await answer(view);
  view.keep();
  if (view.state) writeCache(view.repo, name, { answer: found }, key);
  return found;
}

/** A session for orientation. Its ledger leaves out what was merged and has no bearing on the change. */
export async function openAdvisorySession(options: ProjectOptions = {}): Promise<Session> {
  return (await viewOf(options)).session();
}

async function viewOf({ cwd = ".", base: ref }: ProjectOptions): Promise<StampedView> {
  const repo = await openRepository(cwd);
  const [base, survey] = await Promise.all([resolveBase(repo, ref), surveyOf(repo)]);
  const stamp = stampOfTree(repo, survey, [LEDGER_FOLDER, EVIDENCE_FOLDER]);
  const state = stamp && hashFields("state", [repo.root, repo.startPrefix, JSON.stringify(base), stamp]);
  if (state !== undefined && latest?.state === state) return latest;

  const project = part(async () => (await import("../../gate/io/project.ts")).projectAt(repo, base));
  let opened: CachedChange | undefined;
  const change = part(async () => {
    opened = await (await import("./cached_change.ts")).openCachedChange(await project(), survey);
    return opened.change;
  });
  const session = part(async () =>
    (await import("../../gate/io/session.ts")).sessionOn(await project(), change(), { narrow: true })
  );
  return latest = { repo, state, project, change, session, keep: () => opened?.keep() };
}

/** A failure is not kept, since its cause may lie outside the state. */
function part<Value>(open: () => Promise<Value>): () => Promise<Value> {
  return once(() =>
    open().catch((error) => {
      latest = undefined;
      throw error;
    })
  );
}
