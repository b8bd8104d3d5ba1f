import { isFreshFor, type Situation, staleSubjects } from "../../gate/mod.ts";
import type { TestResult } from "../../ledger/mod.ts";
import { mergeResults } from "../test_reports/merge.ts";

/** The tests that the runs of the change as it is now have listed, whoever made them and however they ended. */
export function listedTests(
  { change, ledger }: Situation,
  { tree, check }: { readonly tree?: "base-tests"; readonly check?: string } = {},
): TestResult[] {
  const claims = ledger.histories.values().map(({ claim }) => claim)
    .filter((claim) => claim.tree === tree && (check === undefined || claim.run?.check === check));
  return mergeResults(claims.flatMap((claim) => {
    const isWhollyFresh = staleSubjects(change, claim).length === 0;
    return (ledger.testsOf(claim) ?? []).filter(({ file }) =>
      file ? isFreshFor(change, claim, change.graphOf(tree).moduleOf(file)) : isWhollyFresh
    );
  }));
}
