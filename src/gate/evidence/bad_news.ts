// Bad news sticks to the code that it is about, not to the claim that brought it: a new claim does not escape it.

import type { Graph } from "../../graph/mod.ts";
import { isRecord, once } from "../../host/mod.ts";
import type { ClaimBody, Failing, History, Ledger, Status } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { isFreshFor, isPartlyFresh } from "./freshness.ts";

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
export function badNewsIn({ change, ledger }: Situation): BadNews {
  const { byReviewers, byHumans } = overridden(ledger);
  const withStatus = (
    wanted: Status,
  ): History[] => [...ledger.histories.values().filter(({ status }) => status === wanted)];
  const failures = withStatus("failed").filter(({ claim }) =>
    !byReviewers.has(claim.id) && failureHolds(change, claim)
  );
  const rulings = [...withStatus("refuted"), ...withStatus("escalated")].filter(({ claim }) => !byHumans.has(claim.id));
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
      const fresh = Object.keys(claim.subjects).filter((module) => isFreshFor(change, claim, module));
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
  return run.failing ? stillHolds(run.failing, change.graphOf(tree)) : isPartlyFresh(change, claim);
}

function stillHolds({ files, modules }: Failing, graph: Graph): boolean {
  if (Object.entries(files).some(([path, cone]) => graph.coneOf(path) === cone)) return true;
  return modules !== undefined &&
    Object.entries(modules).every(([name, cone]) => graph.modules.get(name)?.cone === cone);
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
