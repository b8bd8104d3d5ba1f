// A file that git ignores is in no other checkout, so an import of one holds only if a check's preparation makes the file.

import type { Step } from "../../graph/mod.ts";
import { treeMatcher } from "../../host/mod.ts";
import type { Problem } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import { preparationOf } from "../checks/preparation/mod.ts";
import type { NamedCheck } from "../policy/policy.ts";

type Owed = Pick<Case, "change" | "obligation">;

/** The checks that are owed, cover the importing file and prepare something. Their runs fail unless that makes the file. */
export function possibleMakers({ change, obligation }: Owed, { from }: Step): NamedCheck[] {
  const owed = new Set(obligation.requirements.flatMap(({ checks, tree }) => tree ? [] : checks));
  return change.policy.checks.filter((check) =>
    owed.has(check.name) && treeMatcher(check.covers ?? ["**"])(from) &&
    preparationOf(check, change.after.snapshot).length > 0
  );
}

/** Says what an import of an ignored file is. */
export function ignoredImportText({ from, line, to }: Step): string {
  return `${line ? `${from}:${line}` : from} imports ${to}, which git ignores`;
}

/** The problems with those imports of ignored files that no check could make good. */
export function ignoredImportProblems(owed: Owed, imports: readonly Step[]): Problem[] {
  return imports.filter((step) => possibleMakers(owed, step).length === 0).map((step) => ({
    file: step.from,
    message: ignoredImportText(step),
    fix: `commit it with \`git add -f ${step.to}\`, or first merge a "prepare" that makes it into the check`,
  }));
}
