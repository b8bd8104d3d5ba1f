// Tests whether a check's preparation makes the ignored files that a change imports. This needs a scratch copy, since
// the user's tree has those files either way.

import { preparationOf } from "../../gate/checks/mod.ts";
import { newIgnoredImports, type Session } from "../../gate/io/mod.ts";
import { type Check, ignoredImportText, possibleMakers } from "../../gate/mod.ts";
import type { Step } from "../../graph/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { records } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import type { Observation } from "../../ledger/mod.ts";
import { ScratchCopy } from "../../snapshot/scratch/mod.ts";
import { runCheck, type RunRequest } from "./run_check.ts";

/** The failure of a check that is relied on to make an imported file, if preparing a copy without the file does not. */
export async function failedTrial(
  session: Session,
  relied: Check,
  options: Pick<RunRequest, "onOutput" | "signal">,
): Promise<Observation | undefined> {
  const { repo, base, change, change: { after: { snapshot } } } = session;
  if (preparationOf(relied, snapshot).length === 0) return undefined;
  const makersOf = (step: Step): Check[] => possibleMakers(session, step);
  const imports = (await newIgnoredImports(repo, change)).filter((step) => makersOf(step).includes(relied));
  if (imports.length === 0) return undefined;

  await using scratch = new ScratchCopy(repo);
  const copy = await scratch.hold({ snapshot, commit: base.mergeBase, fromCommit: new Set() });
  // An incremental build that finds its own records would not notice that a file is gone.
  const listing = ["ls-files", "-z", "--others", "--exclude=node_modules", "--", "*.tsbuildinfo"];
  for (const path of records(await repo.git(listing))) {
    if (entryAt(join(copy.root, path))) await Deno.remove(join(copy.root, path));
  }
  const isThere = ({ to }: Step): boolean => entryAt(join(copy.root, to)) !== undefined;
  for (const { to } of imports.filter(isThere)) await Deno.remove(join(copy.root, to));
  let seen: Observation | undefined;
  for (const maker of new Set(imports.flatMap(makersOf))) {
    const check = { ...maker, report: undefined, coverage: undefined };
    const commands = preparationOf(maker, snapshot);
    seen = await runCheck({ ...copy, ...options, check, commands, snapshot, prepared: true });
  }
  const unmade = imports.find((step) => !isThere(step));
  return unmade && seen && { ...seen, fault: `${ignoredImportText(unmade)} and "prepare" does not make` };
}
