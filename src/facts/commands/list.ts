// Reads recorded facts. The gate uses this, so it loads no checker.

import {
  baseTip,
  caseOf,
  openProject,
  openSession,
  type Project,
  type ProjectOptions,
  type Session,
} from "../../gate/io/mod.ts";
import type { Row } from "../../gate/mod.ts";
import { buildGraph, type Graph } from "../../graph/mod.ts";
import { once } from "../../host/mod.ts";
import { Journal } from "../../ledger/io/mod.ts";
import type { Ledger } from "../../ledger/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import { answers, factRows, type RequiredFacts, requiredFacts } from "../gate_rows.ts";
import { dateBatches, type Present } from "../io/freshness.ts";
import { batchesIn, FACTS_RECORD, type RecordedFact, standingFacts } from "../recorded.ts";

/**
 * For each distinct claim in the ledger, the result that stands and whether it is fresh. Newest first.
 *
 * @example
 * ```ts
 * import { listFacts, recordFacts } from "@assay/cli/facts";
 *
 * await recordFacts([{ kind: "string_present", value: "Hello" }], { file: "shop/mail/mail.ts", as: "agent" });
 * const [fact] = await listFacts();
 * console.log(fact?.by, fact?.fresh); // agent true
 * ```
 */
export async function listFacts(options: ProjectOptions = {}): Promise<RecordedFact[]> {
  const project = await openProject(options);
  return await factsIn(project, (await Journal.open(project)).ledger);
}

/** Like `listFacts`, for a ledger that is open. */
export async function factsIn(project: Project, ledger: Ledger): Promise<RecordedFact[]> {
  const change = once(async () => caseOf(await openSession(project)));
  const present = { repo: project.repo, graph: workingGraph(project), change };
  return standingFacts(await dateBatches(batchesIn(ledger.records(FACTS_RECORD)), present));
}

/** The working tree's graph as the gate sees it, built when it is first needed. */
export function workingGraph({ repo, policy }: Project): () => Promise<Graph> {
  return once(async () => buildGraph(await snapshotWorkingTree(repo), policy.graph));
}

/** The claims files that a change owes, as the tip of the base has them. */
export async function owedFacts(session: Session): Promise<RequiredFacts[]> {
  const { facts } = session.obligation;
  return facts.length === 0 ? [] : requiredFacts(facts, await baseTip(session), session.change.after.snapshot);
}

/** Whether the latest check of an owed claims file is out of date only because runs have been added since. */
export async function awaitsRuns(session: Session): Promise<boolean> {
  const [owed, batches] = [await owedFacts(session), batchesIn(session.journal.ledger.records(FACTS_RECORD))];
  const latest = owed.flatMap((file) => batches.findLast((batch) => answers(batch, file)) ?? []);
  const moved = (await dateBatches(latest, presentIn(session)))
    .flatMap(({ changed, receipt }) => [...changed].map((position) => receipt.inputs[position]!.type));
  return moved.length > 0 && moved.every((type) => type === "change");
}

/** The gate's rows for the facts that a change owes. */
export async function owedFactRows(session: Session): Promise<Row[]> {
  const owed = await owedFacts(session);
  if (owed.length === 0) return [];
  const batches = batchesIn(session.journal.ledger.records(FACTS_RECORD))
    .filter((batch) => owed.some((file) => answers(batch, file)));
  return factRows(owed, await dateBatches(batches, presentIn(session)), session.policy.witness);
}

function presentIn(session: Session): Present {
  return { repo: session.repo, graph: () => session.change.after, change: () => caseOf(session) };
}
