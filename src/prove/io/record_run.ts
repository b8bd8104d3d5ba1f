import { type Session, withOverrides } from "../../gate/io/mod.ts";
import { listed } from "../../host/mod.ts";
import { type Body, failureOf, type Ledger, type OtherTree, type Predicate, type Signer } from "../../ledger/mod.ts";
import type { Ran } from "./run_job.ts";

/** How one run ended. */
export interface RunResult {
  readonly predicate: Predicate;
  /** The name of the policy's check, if it is one. */
  readonly check?: string;
  readonly tree?: OtherTree;
  readonly modules: readonly string[];
  /** A run is `void` if its inputs changed meanwhile. */
  readonly result: "passed" | "failed" | "void";
  /** The id of the claim that was recorded. */
  readonly claim: string | null;
  /** Why it did not pass. */
  readonly reason?: string;
  /** Set where the check failed, and counts as passed since the base fails too. */
  readonly inherited?: true;
  /** How many tests passed. */
  readonly tests?: number;
  /** For `tests-hold`: how many places stayed open, and how many mutants were run. */
  readonly holding?: { readonly gaps: number; readonly mutants: number };
  readonly durationMs: number;
  /** New files that git does not ignore. */
  readonly leftBehind: readonly string[];
  /** Whether the claim is stale until those are ignored or removed. */
  readonly spoiled: boolean;
}

/** Signs a run into the ledger, along with whatever else `more` drafts, unless its inputs changed meanwhile. */
export async function recordRun(
  session: Session,
  signer: Signer,
  { body, lists, seen, disturbed, leftBehind, spoiled }: Ran,
  more: (ledger: Ledger) => Body[] = () => [],
): Promise<RunResult> {
  const { predicate, tree, subjects, run } = body;
  const common = {
    predicate,
    check: run?.check,
    ...run?.inherited && { inherited: run.inherited },
    tree,
    modules: Object.keys(subjects),
    durationMs: seen.durationMs,
    leftBehind,
  };
  if (disturbed.length > 0) {
    return {
      ...common,
      result: "void",
      claim: null,
      reason: `${listed(disturbed)} changed during the run`,
      spoiled: false,
    };
  }
  const [entry] = await session.journal.append(signer, (ledger) => (
    { bodies: [withOverrides(session, ledger, signer, body), ...more(ledger)], lists }
  ));
  const reason = failureOf(body);
  const tests = run?.tests && run.tests.passed + run.tests.flaky;
  return { ...common, result: reason ? "failed" : "passed", claim: entry?.id ?? null, reason, tests, spoiled };
}
