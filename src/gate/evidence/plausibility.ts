// Whether a claim is the kind of evidence that the base's policy asks for.

import { canonicalJson, commandLine, isRecord, once, type PathMatcher } from "../../host/mod.ts";
import { barToVouching, type Claim, type History, scopeMeets, type StoredRun } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import type { Situation } from "../case.ts";
import { ownCommandOf } from "../checks/runners/own_command.ts";
import { listingOf } from "../checks/selection/listing.ts";
import { selectionOf, wholeCommandFor } from "../checks/selection/selection.ts";
import { sameWords } from "../checks/selection/words.ts";
import { type Duty, SECRET_SCAN } from "../obligation/duty.ts";
import type { Check } from "../policy/check.ts";
import type { NamedCheck } from "../policy/policy.ts";

/** What a claim is worth: nothing, for a reason, or the test files that it ran. */
export type Worth = { readonly flaw: string } | {
  readonly flaw?: undefined;
  readonly takesIn: PathMatcher;
  /** Whether it ran the project's own command, which leaves the choice of tests to the runner. */
  readonly isWhole?: boolean;
};

const EVERYTHING: Worth = { takesIn: () => true };

/** A hash of all that shapes a check's run, its command aside. */
export function setupOf({ cwd = ".", env = {}, prepare, report, reportFiles }: Check): string {
  return hashFields("setup", [canonicalJson({ cwd, env, prepare, report, reportFiles })]).slice(0, 32);
}

/** Judges a claim as evidence for a duty, whatever its freshness and its review. */
export function worthOf(situation: Situation, duty: Duty, { claim, replays }: History): Worth {
  if (!scopeMeets(claim.scope, duty.scope)) {
    return { flaw: `it binds to "${claim.scope}", and "${duty.scope}" is needed` };
  }
  const doubt = replays.find(({ agrees }) => !agrees);
  if (doubt) return { flaw: `${doubt.by.name}'s replay disagreed: ${doubt.reason}` };
  if (duty.check) {
    return claim.run ? worthOfRun(situation, duty, duty.check, claim, claim.run) : { flaw: "it ran nothing" };
  }
  if (duty.predicate === "spec-satisfied") return worthOfContract(situation, claim);
  const isScan = claim.run?.check === SECRET_SCAN && situation.ledger.commandsOf(claim)?.length === 0;
  return isScan ? EVERYTHING : { flaw: "it is not the built-in scan for secrets" };
}

function worthOfRun({ change, ledger }: Situation, duty: Duty, check: NamedCheck, claim: Claim, run: StoredRun): Worth {
  const { snapshot } = change.graphOf(duty.tree);
  const commands = ledger.commandsOf(claim);
  if (!commands) return { flaw: "its list of commands is missing from .assay/evidence, or damaged" };
  const selections = commands.map((command) => selectionOf(check, command, snapshot));
  const odd = commands[selections.indexOf(undefined)];
  if (odd || selections.length === 0) {
    return { flaw: `\`${commandLine(odd ?? [])}\` is not the command of ${check.name}` };
  }
  if (run.setup !== setupOf(check)) return { flaw: `it ran in another folder or environment than ${check.name} does` };
  if (check.platform && run.platform !== check.platform) return { flaw: `it did not run on ${check.platform}` };
  const tests = ledger.testsOf(claim);
  if (check.report && !tests) return { flaw: "its list of tests is missing from .assay/evidence, or damaged" };
  if (claim.tree !== "base" && !run.inherited && tests?.some(({ outcome }) => outcome === "failed")) {
    return { flaw: "it lists a failed test" };
  }

  // A runner that is given no files chooses its own, so its settings or its report must show that it ran this file.
  const reported = once(() => new Set(tests?.map(({ file }) => file)));
  const whole = wholeCommandFor(check, snapshot);
  const isWhole = whole !== undefined && commands.some((command) => sameWords(command, whole));
  const answersFor = isWhole ? ownCommandOf(check, listingOf(snapshot))?.answersFor : undefined;
  return {
    isWhole,
    takesIn: (path) =>
      answersFor?.(path) || selections.some((selection) => {
        if (selection?.kind === "chosen") return selection.takesIn(path);
        return selection?.kind === "whole" || reported().has(path);
      }),
  };
}

function worthOfContract({ change, ledger }: Situation, { contract, by }: Claim): Worth {
  const contracts = ledger.records("contract");
  const declared = contracts.find(({ id }) => id === contract);
  if (!declared || !isRecord(declared.data)) return { flaw: "it rests on no contract of the ledger" };
  if (contracts.some(({ data }) => isRecord(data) && [data.replaces].flat().includes(contract))) {
    return { flaw: "its contract has been amended since" };
  }
  const name = String(declared.data.worker);
  const bar = barToVouching(by, { name, key: change.policy.identities.get(name)?.key }, "checking");
  if (!bar) return EVERYTHING;
  return { flaw: `${by.name} ${bar === "role" ? "may not verify a task" : "verified its own task"}` };
}
