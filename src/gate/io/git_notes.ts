// Notes about settings of the user's git that change what Assay sees or stores.

import { counted, listed } from "../../host/mod.ts";
import { filtersOf, ignoreRulesOf } from "../../snapshot/io/mod.ts";
import type { Session } from "./session.ts";

/** Names the rules that keep the ledger out of a commit, and the filters that make files count as changed. */
export async function notesOnGit({ repo, journal, change }: Session): Promise<string[]> {
  const [rules, filters] = await Promise.all([
    ignoreRulesOf(repo, journal.unmerged),
    filtersOf(repo, change.impact.changedFiles),
  ]);
  return [
    ...pathsByValue(rules).map(([rule, paths]) =>
      `git ignores ${counted(paths.length, "file")} of the ledger, which a commit would leave out: ` +
      `exempt .assay/ from the rule ${rule}`
    ),
    ...pathsByValue(filters).map(([filter, paths]) =>
      `Assay does not run git's filter "${filter}", so it cannot compare ${listed(paths)} with what git stores: ` +
      "if you changed nothing there, run `git status` and try again"
    ),
  ];
}

function pathsByValue(values: ReadonlyMap<string, string>): [string, string[]][] {
  return [...Map.groupBy(values.keys(), (path) => values.get(path)!)];
}
