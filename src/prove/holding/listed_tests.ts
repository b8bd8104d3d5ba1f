import { isFreshFor, type Situation, staleSubjects } from "../../gate/mod.ts";
import type { TestResult } from "../../ledger/mod.ts";
import { mergeResults } from "../test_reports/merge.ts";

/** The tests that the change's own runs have listed. */
export interface Listed {
  readonly now: readonly TestResult[];
  /** With the base's test files, on the new code. */
  readonly formerly: readonly TestResult[];
}

/** What the runs of the change as it is now have listed, whoever made them and however they ended. */
export function listedTests({ change, ledger }: Situation): Listed {
  const testsOn = (tree: "base-tests" | undefined): TestResult[] => {
    const claims = ledger.histories.values().map(({ claim }) => claim).filter((claim) =>
      claim.run && claim.tree === tree
    );
    return mergeResults(
      claims.flatMap((claim) =>
        (ledger.testsOf(claim) ?? []).filter(({ file }) =>
          file
            ? isFreshFor(change, claim, change.graphOf(tree).moduleOf(file))
            : staleSubjects(change, claim).length === 0
        )
      ),
    );
  };
  return { now: testsOn(undefined), formerly: testsOn("base-tests") };
}
