// What the gate is told of a contract: its conditions' states, and a row for each thing that is still owed.

import {
  badNewsIn,
  type Case,
  type Cause,
  type Conclusion,
  type ConditionState,
  type ContractState,
  judgeApproval,
  type Remedy,
  type Row,
  rulingConclusion,
  worded,
} from "../../gate/mod.ts";
import type { Task } from "../lineage.ts";
import type { Answerable } from "./answerable.ts";
import type { Progress, TermProgress } from "./progress.ts";

/** A contract's rows speak of the whole change. */
const ABOUT = { predicate: "custom:contract", module: "." } as const;

/** A contract as a report shows it. Before there is any work, nothing is met or broken yet. */
export function contractState({ id, contract }: Task, progress: Progress, hasWork: boolean): ContractState {
  const { name, goal, worker, approvals } = contract;
  const { terms, missingApprovals, stopped, ruling } = progress;
  const conditions: ConditionState[] = [
    ...terms.map((each) => ({ text: each.term.text, state: stateOf(each), detail: each.detail })),
    ...approvals.map((approver): ConditionState => (
      { text: `${approver} approves`, state: missingApprovals.includes(approver) ? "open" : "met" }
    )),
    ...stopped ? [{ text: "the run finishes", state: "broken", detail: stopped } as const] : [],
    ...ruling ? [{ text: "its verification stands", state: "broken", detail: `it is ${ruling.status}` } as const] : [],
  ];
  const unbegun = ({ text }: ConditionState): ConditionState => ({ text, state: "open" });
  return { id, name, goal, worker, conditions: hasWork ? conditions : conditions.map(unbegun) };
}

/** What a change still owes a contract, or one row that says it owes nothing. */
export function contractRows(task: Answerable, progress: Progress, judged: Case): Row[] {
  const approvalOf = judgeApproval(judged, badNewsIn(judged));
  const { name, worker } = task.contract;
  const owed = conclusionsOn(task, progress);
  // An approval says what no verifier can, or whose change this is. It never mends a condition.
  const orApproved = (found: Conclusion): Conclusion => {
    if (!found.needsApproval && !task.isPresumed) return found;
    // Until something is found wanting, whose change it is does not matter.
    const isPlain = found.needsApproval || found.cause.kind === "contract-unchecked";
    const cause: Cause = isPlain ? found.cause : { kind: "contract-presumed", why: found.cause, worker };
    const approval = approvalOf(ABOUT.module, cause);
    return approval.status === "ok" ? approval : { ...found, cause, needsApproval: true };
  };
  const met: Conclusion = { status: "ok", claim: null, cause: { kind: "contract-met", task: name } };
  return (owed.length > 0 ? owed.map(orApproved) : [met]).map((found) => ({ ...ABOUT, ...worded(found) }));
}

/** Whether all that a contract asks is so, on more than its worker's word. */
export function isVerified(task: Task, progress: Progress): boolean {
  return conclusionsOn(task, progress).length === 0 && progress.terms.every((each) => stateOf(each) === "met");
}

function stateOf({ term, status }: TermProgress): ConditionState["state"] {
  if (status === "pass" || status === "not_applicable") return "met";
  // Reading more, or going on through the gate, takes no change of the work.
  return status === "fail" && term.condition.kind !== "coverage" && term.condition.kind !== "gate" ? "broken" : "open";
}

function conclusionsOn({ contract }: Task, { terms, missingApprovals, stopped, ruling }: Progress): Conclusion[] {
  const task = contract.name;
  const mend: Remedy = { kind: "meet-contract", task };
  // The gate's other rows say what its passing takes.
  const owed = terms.filter(({ term }) =>
    term.condition.kind !== "gate" && !(term.part === "context" && contract.allowPartial)
  );
  const { unchecked = [], unmet = [] } = Object.groupBy(
    owed.filter((each) => stateOf(each) !== "met"),
    ({ lacks }) => lacks === "run" ? "unchecked" : "unmet",
  );
  const conclusions = unmet.map((each): Conclusion => {
    const said = { task, condition: each.term.text, detail: each.detail };
    if (stateOf(each) === "broken") {
      return { status: "failed", claim: null, cause: { kind: "contract-broken", ...said }, remedy: mend };
    }
    const open = { status: "weak", claim: null, cause: { kind: "contract-open", ...said } } as const;
    return each.lacks === "means"
      ? { ...open, remedy: { kind: "approve" }, needsApproval: true }
      : { ...open, remedy: mend };
  });
  if (stopped) {
    const cause = { kind: "contract-broken", task, condition: "the run finishes", detail: stopped } as const;
    conclusions.push({ status: "failed", claim: null, cause, remedy: mend });
  }
  if (ruling) conclusions.push(rulingConclusion(ruling, []));
  if (unchecked.length > 0) {
    const cause = { kind: "contract-unchecked", task, conditions: unchecked.map(({ term }) => term.text) } as const;
    conclusions.push({ status: "missing", claim: null, cause, remedy: { kind: "prove" } });
  }
  // Nobody else is asked while the worker has more to do.
  if (conclusions.some(({ needsApproval }) => !needsApproval)) return conclusions;
  if (owed.some(({ isUnvouched }) => isUnvouched)) {
    const cause = { kind: "contract-unverified", task } as const;
    conclusions.push({ status: "unreviewed", claim: null, cause, remedy: { kind: "verify-task", task } });
  }
  return conclusions.concat(missingApprovals.map((approver) => ({
    status: "missing",
    claim: null,
    cause: { kind: "contract-unapproved", task, approver },
    remedy: { kind: "approve-task", task, approver },
  })));
}
