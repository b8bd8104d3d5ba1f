// What is known of one check on the merge base: from runs that were made there, or taken from a baseline.

import { memoize, once } from "../../host/mod.ts";
import { bestVouched, type History, isWitnessed, type Outcome, type TestResult } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import { affectedTests } from "../change/check_reach.ts";
import { isFreshFor, isPartlyFresh } from "../evidence/freshness.ts";
import { type Worth, worthOf } from "../evidence/plausibility.ts";
import type { Duty } from "../obligation/duty.ts";
import type { NamedCheck } from "../policy/policy.ts";

/** A check's duty on the merge base. It is bound to cones at least, since a linter may read what a file imports. */
export function baseDuty(check: NamedCheck, modules: readonly string[]): Duty {
  return { predicate: check.predicate, scope: check.scope === "repo" ? "repo" : "cone", tree: "base", check, modules };
}

/** The runs of a check on the merge base. Where somebody stands behind some of them, the others are left out. */
export class BaseRuns {
  readonly #situation: Situation;
  readonly #check: NamedCheck;

  constructor(situation: Situation, check: NamedCheck) {
    this.#situation = situation;
    this.#check = check;
  }

  /** The runs that speak of some of the merge base, newest first. */
  readonly partial: () => readonly History[] = once(() => {
    const { change, ledger, witness } = this.#situation;
    return [...ledger.histories.values()].reverse().filter((history) => {
      const { claim, status } = history;
      return claim.tree === "base" && claim.run?.check === this.#check.name && isPartlyFresh(change, claim) &&
        (status === "attested" || status === "accepted") && (!witness || isWitnessed(history)) &&
        (claim.run.fault !== undefined || this.#worthOf(history).flaw === undefined);
    });
  });

  /** The runs that speak of every module of the merge base, and took in all the tests that the change affects. */
  readonly complete: () => readonly History[] = once(() => {
    const { change } = this.#situation;
    const tests = affectedTests(change, this.#check, "base");
    return bestVouched(
      this.partial().filter((history) =>
        change.before.modules.keys().every((module) => isFreshFor(change, history.claim, module)) &&
        tests.every((path) => this.#tried(history, path))
      ),
    );
  });

  /** The runs that took in a test file. A test that has no file can be found only in a complete run. */
  readonly of: (file: string | undefined) => readonly History[] = memoize((file: string | undefined) => {
    const { change } = this.#situation;
    if (file === undefined) return this.complete();
    const module = change.before.moduleOf(file);
    return bestVouched(this.partial().filter((run) => isFreshFor(change, run.claim, module) && this.#tried(run, file)));
  });

  /** Each way in which a test ended in those runs. */
  outcomesOf({ id, file }: Pick<TestResult, "id" | "file">): Set<Outcome> {
    return new Set(this.of(file).flatMap((run) => this.#outcomesIn(run).get(id) ?? []));
  }

  /** A run that broke down shows nothing of a file, and trying it again would show no more. */
  #tried(history: History, file: string): boolean {
    const worth = this.#worthOf(history);
    return worth.flaw === undefined ? worth.takesIn(file) : !this.#situation.ledger.isMerged(history.claim.id);
  }

  readonly #worthOf = memoize((history: History): Worth =>
    worthOf(this.#situation, baseDuty(this.#check, []), history)
  );
  readonly #outcomesIn = memoize(({ claim }: History) =>
    new Map(this.#situation.ledger.testsOf(claim)?.map(({ id, outcome }) => [id, outcome]))
  );
}
