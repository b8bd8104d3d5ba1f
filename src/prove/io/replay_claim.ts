import { selectionOf } from "../../gate/checks/mod.ts";
import { caseOf, type Session } from "../../gate/io/mod.ts";
import { changedSince, compareWithBase, SECRET_SCAN, staleSubjects } from "../../gate/mod.ts";
import { listed, Refusal } from "../../host/mod.ts";
import {
  type Claim,
  disagreements,
  failureOf,
  type ReplayBody,
  shortId,
  type Signer,
  type TestResult,
} from "../../ledger/mod.ts";
import { replayHolding } from "../holding/io/replay.ts";
import { type Ran, runJob, type RunOptions } from "./run_job.ts";
import { withOrigin } from "./settle_failure.ts";

/** How to run a claim again. */
export interface RerunOptions extends RunOptions {
  /** Refuse a command that is not one of the policy's checks, since anybody may have written it into the ledger. */
  readonly onlyPolicyChecks?: boolean;
}

/** How a second run compared with a claim. */
export interface ClaimReplay {
  readonly claim: string;
  readonly agrees: boolean;
  /** How the outcomes differed. */
  readonly differences: readonly string[];
  /** Who signed the replay into the ledger, if anybody did. */
  readonly recordedBy: string | null;
}

/** Runs a claim's commands again, compares each test's outcome, and has the signer record the result. */
export async function replayClaim(
  session: Session,
  claim: Claim,
  signer: Signer | undefined,
  options: RerunOptions,
): Promise<ClaimReplay> {
  const { differences, news } = claim.holding
    ? { differences: await replayHolding(session, claim.holding, options) ?? refuseAsStale(session, claim) }
    : await compareRuns(session, claim, options);
  const agrees = differences.length === 0;
  const replay: ReplayBody = { type: "replay", claim: claim.id, agrees, reason: listed(differences) || undefined };
  if (signer) {
    await session.journal.append(signer, () => ({ bodies: [replay, ...news ? [news.body] : []], lists: news?.lists }));
  }
  return { claim: claim.id, agrees, differences, recordedBy: signer?.name ?? null };
}

/** A failure that a replay finds is bad news like any other, and is signed so that it sticks. */
async function compareRuns(
  session: Session,
  claim: Claim,
  options: RerunOptions,
): Promise<{ differences: string[]; news?: Ran }> {
  const ran = asInherited(session, claim, await runAgain(session, claim, options));
  if (ran.disturbed.length > 0) {
    throw new Refusal(`${listed(ran.disturbed)} changed during the replay`, "undo that, and replay again");
  }
  const differences = differencesBetween(claim, session.journal.ledger.testsOf(claim) ?? [], ran);
  return { differences, news: failureOf(ran.body) !== undefined && failureOf(claim) === undefined ? ran : undefined };
}

/** A claim that the base answers for is expected to fail again, and that is news only if it fails in another way. */
function asInherited(session: Session, { run }: Claim, ran: Ran): Ran {
  const check = session.change.policy.checks.find(({ name }) => name === run?.check);
  if (!run?.inherited || !check || !failureOf(ran.body)) return ran;
  const judged = { ...caseOf(session), witness: false };
  return withOrigin(judged, ran, compareWithBase(judged, check, { claim: ran.body, ...ran.seen }));
}

function refuseAsStale(session: Session, claim: Claim): never {
  const cause = listed(changedSince(caseOf(session), claim)) || "its code";
  throw new Refusal(
    `Cannot replay claim ${shortId(claim.id)}: ${cause} changed since`,
    "make a fresh claim with `assay prove`",
  );
}

function runAgain(session: Session, claim: Claim, options: RerunOptions): Promise<Ran> {
  const { change, journal } = session;
  const { run, predicate, scope, tree } = claim;
  const cannot = (why: string, hint: string): Refusal =>
    new Refusal(`Cannot replay claim ${shortId(claim.id)}: ${why}`, hint);
  if (!run) throw cannot("it ran no command", `see \`assay claim ${shortId(claim.id)}\``);
  if (staleSubjects(change, claim).length > 0) refuseAsStale(session, claim);
  const modules = Object.keys(claim.subjects);
  const job = { predicate, scope, tree, modules, tests: [], shard: run.shard };
  if (run.check === SECRET_SCAN) return runJob(session, job, options);

  const commands = journal.ledger.commandsOf(claim);
  if (!commands) throw cannot("its list of commands is missing or damaged", "restore .assay/ from git");
  const { snapshot } = change.graphOf(tree);
  const check = change.policy.checks.find((check) =>
    check.name === run.check && commands.every((command) => selectionOf(check, command, snapshot))
  );
  if (!check && options.onlyPolicyChecks) {
    throw cannot("its command is not a check of the policy", "ask for `assay prove`");
  }
  if (check?.platform && check.platform !== Deno.build.os) {
    throw cannot(`it runs on ${check.platform}`, "replay it there");
  }
  return runJob(session, { ...job, check }, options, commands);
}

function differencesBetween(claim: Claim, recorded: readonly TestResult[], { body, seen }: Ran): string[] {
  // A test that needed a second try passed all the same.
  const outcomes = (tests: readonly TestResult[]): Map<string, string> =>
    new Map(tests.map(({ id, outcome }) => [id, outcome === "flaky" ? "passed" : outcome]));
  const tests = disagreements(outcomes(recorded), outcomes(seen.tests ?? []));
  if (tests.length > 0) return tests.map(({ id, was = "absent", now = "absent" }) => `${id}: ${was} then, ${now} now`);
  const [before, after] = [failureOf(claim), failureOf(body)];
  return (before === undefined) === (after === undefined)
    ? []
    : [`${before ?? "passed"} then, ${after ?? "passed"} now`];
}
