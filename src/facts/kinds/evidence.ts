import { ABOUT_THE_CHANGE, type ChangeKind } from "../change/statement.ts";
import { changeInput } from "../change/view.ts";
import { defineKind, Inconclusive, type Kind, type Kinds } from "../kind.ts";
import { CHEAP } from "../strength.ts";

/** The kinds that the ledger's evidence decides. */
export const EVIDENCE_KINDS: Kinds = Object.fromEntries(
  Object.entries(ABOUT_THE_CHANGE).map(([name, kind]) => [name, fromEvidence(kind)]),
);

function fromEvidence({ summary, params, state }: ChangeKind): Kind {
  return defineKind({
    summary,
    params,
    async judge(given, context) {
      const view = await context.change();
      context.restsOn(changeInput(view));
      const { holds, detail } = state(given).see(view);
      if (holds === undefined) throw new Inconclusive(detail);
      // That a test passes is easily guessed, so it shows little knowledge of the project.
      return { holds, actual: holds, detail, strength: CHEAP };
    },
  });
}
