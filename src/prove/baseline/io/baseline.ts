// A baseline is what `assay baseline` saw on a commit of the base. It spares runs, and is never needed.

import type { Session } from "../../../gate/io/mod.ts";
import { isPartlyFresh, type NamedCheck } from "../../../gate/mod.ts";
import { askGit } from "../../../host/git/mod.ts";
import { isAbsolute, relative, sep } from "../../../host/libraries/os_path.ts";
import { canonicalJson, isWithin, listed, messageOf } from "../../../host/mod.ts";
import type { Signer } from "../../../ledger/mod.ts";
import { readSavedRuns, type SavedRun } from "./saved_runs.ts";
import { takeOver } from "./take_over.ts";

/** The runs of a baseline, read before any of the change's code has run. */
export interface Baseline {
  readonly runs: readonly SavedRun[];
  /** Why some or all of it is not used. */
  readonly notes: readonly string[];
}

/** Reads a baseline. Whatever is wrong with it is only noted. */
export async function readBaseline(session: Session, folder: string | undefined): Promise<Baseline> {
  if (folder === undefined) return { runs: [], notes: [] };
  const unused = (why: string): Baseline => ({ runs: [], notes: [`the baseline in ${folder} is not used: ${why}`] });
  try {
    const { runs, damaged } = readSavedRuns(folder);
    // A run that is lost may be the one that passed, so the rest could make a flaky test look broken.
    if (damaged.length > 0) return unused(`${listed(damaged)} cannot be read`);
    const ofBase = runs.filter(({ claim }) => claim.tree === "base");
    if (ofBase.length === 0) return unused("there is none");
    if (await isTracked(session, folder)) return unused("git tracks it, so the change may have written it");
    return { runs: ofBase, notes: [] };
  } catch (error) {
    return unused(messageOf(error));
  }
}

/** Signs what a baseline knows of a check into the ledger, if it was made on a machine with these tools. */
export function consult(
  session: Session,
  signer: Signer,
  { runs }: Baseline,
  check: NamedCheck,
  tools: Readonly<Record<string, string>> | undefined,
): Promise<void> {
  const fitting = runs.filter(({ claim, claim: { run } }) =>
    run.check === check.name && run.platform === Deno.build.os &&
    canonicalJson(run.tools) === canonicalJson(tools ?? run.tools) &&
    // A run that broke down, or in which nothing passed, tells of an outage rather than of the code.
    run.fault === undefined && (!run.tests || run.tests.passed + run.tests.flaky > 0 || run.tests.failed === 0) &&
    isPartlyFresh(session.change, claim)
  );
  return takeOver(session, signer, fitting, "taken from a baseline");
}

/** How many milliseconds each of a check's test files took. That holds roughly whatever has changed since. */
export function durationsIn({ runs }: Baseline, check: string): Record<string, number> {
  return Object.assign({}, ...runs.map(({ claim: { run } }) => run.check === check ? run.slowest : {}));
}

async function isTracked({ repo }: Session, folder: string): Promise<boolean> {
  const [root, real] = await Promise.all([repo.root, folder].map((path) => Deno.realPath(path)));
  const path = relative(root!, real!).replaceAll(sep, "/");
  if (path.split("/")[0] === ".." || isAbsolute(path)) return false;
  const tracked = (await askGit(repo, ["ls-files", "-z"]) ?? "").split("\0").filter(Boolean);
  // What git lists above the folder is a submodule.
  return tracked.some((file) => isWithin(path || ".", file) || isWithin(file, path));
}
