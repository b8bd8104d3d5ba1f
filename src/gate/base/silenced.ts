import type { Situation } from "../case.ts";
import type { Evidence } from "../evidence/evidence.ts";
import type { Concern } from "../evidence/monotonicity.ts";
import type { DutyFailures } from "./failures.ts";

/** The red tests of the base that would fail on the new code too, had the change not edited or removed them. */
export function silencedTests(
  { change }: Situation,
  duties: readonly { readonly evidence: Evidence; readonly failures: DutyFailures }[],
): Concern[] {
  return duties.filter(({ evidence }) => evidence.duty.tree === "base-tests").flatMap((former) => {
    const own = duties.find(({ evidence: { duty } }) => duty.check === former.evidence.duty.check && !duty.tree);
    const hasRun = own?.evidence.duty.modules.every((module) =>
      own.evidence.suffice(own.evidence.sound(module), module)
    );
    if (own && !hasRun) return [];
    const stillRed = new Set(own?.failures.inherited.map(({ test }) => test));
    return former.failures.inherited.filter(({ test }) => !stillRed.has(test)).map(({ test, path }) => ({
      module: path === undefined ? change.impact.changed[0] ?? "." : change.moduleOf(path),
      path,
      test,
      reason: `fails in the form that the base has, and was edited or removed: ${test}`,
    }));
  });
}
