// Works out which failures, refutations and escalations still count against the change's claims.

import { isRecord, once } from "../../host/mod.ts";
import { type ClaimBody, type History, type Status, stickingClaims, stillFails } from "../../ledger/mod.ts";
import { isAnsweredByBase } from "../base/unexcused.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { freshSubjects, isFreshFor, isPartlyFresh, moduleCones } from "./freshness.ts";

/** What a claim is evidence of: claims that agree in all three are about the same thing. */
export interface Topic extends Pick<ClaimBody, "predicate" | "tree"> {
  readonly check: string | undefined;
}

/** The failures, refutations and escalations that still hold. */
export interface BadNews {
  /** The failures that block every pass on a topic. */
  failuresOn(topic: Topic): History[];
  /** The refuted and escalated claims that hold for a module as it is now, refuted ones first. */
  rulingsOn(topic: Pick<Topic, "predicate" | "tree">, module: string): History[];
  /** What a claim must overcome, itself aside. */
  against(claim: ClaimBody & { id?: string }): { failures: History[]; rulings: History[] };
  /** A claim's status, with a pass that a failure blocks put back to `attested`. */
  statusOf(history: History): Status;
}

/** The topic of a claim. */
export function topicOf({ predicate, tree, run }: ClaimBody): Topic {
  return { predicate, tree, check: run?.check };
}

/** Finds what is held against the code as it is now. */
export function badNewsIn(situation: Situation): BadNews {
  const { change, ledger } = situation;
  const stuck = stickingClaims(
    ledger,
    (claim, status) => (status === "failed" ? failureHolds : isPartlyFresh)(change, claim),
  );
  const failures = stuck("failed").filter((failure) => !isAnsweredByBase(situation, failure));
  const rulings = [...stuck("refuted"), ...stuck("escalated")];
  const checksOfTasks = once(() => checksBehindTasks({ change, ledger }));

  const news: BadNews = {
    failuresOn: ({ predicate, tree, check }) =>
      failures.filter(({ claim }) =>
        claim.tree === tree &&
        (predicate === "spec-satisfied" && check === undefined
          ? checksOfTasks().has(claim.run?.check)
          : claim.predicate === predicate && claim.run?.check === check)
      ),
    rulingsOn: ({ predicate, tree }, module) =>
      rulings.filter(({ claim }) =>
        claim.predicate === predicate && claim.tree === tree && isFreshFor(change, claim, module)
      ),
    against(claim) {
      const fresh = freshSubjects(change, claim);
      const others = (found: History[]): History[] =>
        [...new Set(found)].filter((other) => other.claim.id !== claim.id);
      return {
        failures: fresh.length > 0 ? others(news.failuresOn(topicOf(claim))) : [],
        rulings: others(fresh.flatMap((module) => news.rulingsOn(claim, module))),
      };
    },
    statusOf: ({ status, claim }) =>
      status === "accepted" && news.against(claim).failures.length > 0 ? "attested" : status,
  };
  return news;
}

/** Whether the code that a check failed on is still there. */
export function failureHolds(change: Change, claim: ClaimBody): boolean {
  const { run, tree } = claim;
  if (run?.check === undefined || tree === "base") return false;
  if (!run.failing) return isPartlyFresh(change, claim);
  const graph = change.graphOf(tree);
  return stillFails(run.failing, graph.coneOf, moduleCones(graph));
}

/** The checks that had to pass for the tasks that stand verified. A later failure of one counts against its task. */
function checksBehindTasks({ change, ledger }: Situation): Set<unknown> {
  const verified = new Set(
    ledger.histories.values().filter(({ claim }) => claim.contract !== undefined && isPartlyFresh(change, claim))
      .map(({ claim }) => claim.contract),
  );
  const conditions = ledger.records("contract").flatMap(({ id, data }) =>
    verified.has(id) && isRecord(data) && isRecord(data.contract) ? data.contract.postconditions : []
  );
  return new Set(conditions.flatMap((one) => isRecord(one) && one.kind === "check" ? [one.name] : []));
}
