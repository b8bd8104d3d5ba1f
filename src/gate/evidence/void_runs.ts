import type { OtherTree, Predicate } from "../../ledger/mod.ts";
import { checkNameOf, type Duty } from "../obligation/duty.ts";
import type { Conclusion } from "../report.ts";

/** A run of the judging command itself whose inputs changed meanwhile, so that it left no claim. */
export interface VoidRun {
  readonly predicate: Predicate;
  readonly check?: string;
  readonly tree?: OtherTree;
  readonly reason?: string;
}

/** A conclusion for each void run of a duty. It ran because no earlier claim was enough, so none may replace it. */
export function voidConclusions(runs: readonly VoidRun[], duty: Duty): Conclusion[] {
  return runs
    .filter(({ predicate, check, tree }) =>
      predicate === duty.predicate && check === checkNameOf(duty) && tree === duty.tree
    )
    .map(({ check, reason }) => ({
      status: "missing",
      claim: null,
      cause: { kind: "void-run", check, detail: reason },
      remedy: { kind: "stop-writing-inputs" },
    }));
}
