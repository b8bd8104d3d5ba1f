import { expectFiles, judgeCoverage } from "../../src/tasks/reads/coverage.ts";
import { type ConditionStatus, decideOutcome, TASK_OUTCOMES, type TaskEvidence } from "../../src/tasks/outcome.ts";
import { assert } from "../support/deps.ts";

const result = (status: ConditionStatus, forbidden = false) => ({ condition: status, forbidden, status, detail: "" });
const GAP = judgeCoverage(expectFiles("files", ["a"]), { stateOf: () => "unopened" });
const DONE: TaskEvidence = {
  ended: "finished",
  refusals: [],
  results: [result("pass")],
  context: [],
  missingApprovals: [],
  allowPartial: false,
};
const outcomeOf = (evidence: Partial<TaskEvidence>) => decideOutcome({ ...DONE, ...evidence }).outcome;

Deno.test("the first outcome that applies is the one given, as each obstacle is cleared in turn", () => {
  let evidence: Partial<TaskEvidence> = { results: [result("fail")], context: [GAP], missingApprovals: ["ada"] };
  const steps: Partial<TaskEvidence>[] = [
    { refusals: ["denied"], ended: "budget" },
    { refusals: [] },
    { ended: "failed" },
    { ended: "finished" },
    { results: [result("pass")] },
    { allowPartial: true },
    { missingApprovals: [] },
    { context: [] },
    { results: [result("pass"), result("unsupported")] },
  ];
  assert.deepEqual(steps.map((step) => outcomeOf(evidence = { ...evidence, ...step })), TASK_OUTCOMES);
});

Deno.test("a task is verified only when a postcondition has passed", () => {
  for (const results of [[], [result("not_applicable")], [result("pass", true)]]) {
    assert.equal(outcomeOf({ results }), "complete_unverified");
  }
  assert.equal(outcomeOf({ results: [result("pass"), result("not_applicable")] }), "verified_complete");
});

Deno.test("doing a part is a failure unless the contract allows it", () => {
  assert.equal(outcomeOf({ ended: "partial" }), "failed");
  assert.equal(outcomeOf({ ended: "partial", allowPartial: true }), "partial");
});
