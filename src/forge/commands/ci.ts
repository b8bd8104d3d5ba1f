import type { ReviewsOptions } from "../../gate/commands/gate.ts";
import {
  oneOffRunner,
  openSession,
  type Project,
  projectAt,
  type ProjectOptions,
  type Session,
  withDetectedPolicy,
} from "../../gate/io/mod.ts";
import { fetchComparedFiles, openRepository, refuseOwnBase, resolveBase, withFetching } from "../../host/git/mod.ts";
import { AssayError, listed } from "../../host/mod.ts";
import { type EarlierWork, type RunOptions, runOwed, type RunResult, saveArtifact } from "../../prove/io/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import { differingPaths } from "../../snapshot/mod.ts";
import { SUPPLEMENTS } from "../../supplements/mod.ts";
import { countReviews, judgePullRequest, type PullRequestReport } from "./gate_pull_request.ts";

/** How to judge a change in CI. */
export interface CiOptions extends ProjectOptions, ReviewsOptions, RunOptions, EarlierWork {
  /** A folder in which to keep the entries and the runner's public key, laid out like `.assay`. */
  readonly out?: string;
  /** Run checks in the checkout, and leave there what they write. By default they run in a scratch copy. */
  readonly inPlace?: boolean;
}

/** Files that were moved out of the tree, and the folder that has them. */
export interface SetAside {
  readonly folder: string;
  readonly files: readonly string[];
}

/** The gate's decision, and the runs that led to it. */
export interface CiReport extends PullRequestReport {
  readonly runs: readonly RunResult[];
  /** The public key of the one-off runner. */
  readonly runner: string;
  /** @deprecated Never set: `ci` moves no file. */
  readonly setAside?: SetAside;
}

/**
 * Proves what the change owes, as a runner whose key lives only in this process, and then gates. It needs no key and
 * no ledger, and never reverts, moves or removes a file of the checkout.
 *
 * @example
 * ```ts
 * import { ci } from "@assay/cli";
 *
 * const { runs } = await ci({ base: "main" });
 * console.log(runs[0]?.predicate, runs[0]?.result); // tests-pass passed
 * ```
 */
export async function ci(options: CiOptions = {}): Promise<CiReport> {
  const runner = await oneOffRunner();
  // All that could open the gate is read here, before any of the change's code has run.
  const session = await openSession(await openForCi(options), { runners: [runner.key], inMemory: true, narrow: true });
  const reviews = await countReviews(session, options);

  const { runs, notes: unused = [] } = await runOwed(session, SUPPLEMENTS, runner, options, {
    witness: true,
    isolated: !options.inPlace,
  }).catch((error) => {
    throw session.isDetected && error instanceof AssayError ? withHintAtInit(error) : error;
  }).finally(async () => {
    if (options.out !== undefined) await saveArtifact(options.out, session.journal, runner.key);
  });
  const voidRuns = runs.filter(({ result }) => result === "void");
  const judge = (): Promise<PullRequestReport> =>
    judgePullRequest(session, reviews ?? { approvals: [], objections: [], notes: [] }, voidRuns);
  let report = await judge();
  // An entry that was signed while the checks ran, such as a refutation, can shut the gate but never open it.
  if (report.verdict === "pass" && await session.journal.catchUp()) report = await judge();

  const notes = [
    ...unused,
    ...options.inPlace || runs.length === 0 ? [] : await notesOnLaterEdits(session),
    ...!reviews && report.verdict === "fail" ? ["no --reviews was given, so no approval on the forge counts"] : [],
  ];
  return { ...report, notes: [...report.notes, ...notes], runs, runner: runner.key };
}

async function openForCi({ cwd = ".", base: ref }: ProjectOptions): Promise<Project> {
  const repo = withFetching(await openRepository(cwd));
  const base = await resolveBase(repo, ref);
  if (ref === undefined) await refuseOwnBase(repo, base, base.head);
  await fetchComparedFiles(repo, base);
  return withDetectedPolicy(await projectAt(repo, base));
}

/** A project may have configured a linter that it runs elsewhere, and nobody has yet chosen that as a check. */
function withHintAtInit({ message, hint }: AssayError): AssayError {
  const why = "there is no assay.json, so the checks were detected";
  return new AssayError(message, `${hint}; or run \`assay init\`, which tries each check first: ${why}`);
}

async function notesOnLaterEdits({ repo, change }: Session): Promise<string[]> {
  const edited = differingPaths(change.after.snapshot, await snapshotWorkingTree(repo));
  return edited.length > 0
    ? [`${listed(edited)} changed meanwhile: the verdict is on the files as they were before`]
    : [];
}
