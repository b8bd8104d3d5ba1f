import { selectionOf, withPlaceholders } from "../../gate/checks/mod.ts";
import {
  ATTESTORS,
  caseOf,
  moduleNamed,
  openProject,
  openSession,
  type Session,
  signerFor,
  type SignerOptions,
} from "../../gate/io/mod.ts";
import { appliesTo, type Duty, Evidence, type NamedCheck } from "../../gate/mod.ts";
import { AssayError, Refusal, sortedSet } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import {
  type Body,
  defaultScope,
  findClaim,
  type Ledger,
  moveOn,
  parsePredicate,
  type Scope,
  SCOPES,
} from "../../ledger/mod.ts";
import { recordRun, type RunResult } from "../io/record_run.ts";
import { runJob, type RunOptions } from "../io/run_job.ts";

/** What to attest. */
export interface AttestOptions extends SignerOptions, RunOptions {
  readonly predicate: string;
  /** The modules that the claim is about. */
  readonly subjects: readonly string[];
  /** What to run. By default, the policy's check for the predicate. Any other command is recorded, and `weak`. */
  readonly command?: readonly string[];
  readonly scope?: Scope;
  /** The id of one's own earlier claim that this one replaces. */
  readonly supersedes?: string;
}

/** How the run ended, and whether the gate will take it. */
export interface AttestReport extends RunResult {
  /** Why the claim will not count, if it will not. */
  readonly weak?: string;
}

/**
 * Runs one command, and records one claim about it.
 *
 * @example
 * ```ts
 * import { attest } from "@assay/cli";
 *
 * const command = ["deno", "lint", "shop"];
 * const { result } = await attest({ predicate: "lint-clean", subjects: ["shop/mail"], command, as: "agent" });
 * console.log(result); // passed
 * ```
 */
export async function attest(options: AttestOptions): Promise<AttestReport> {
  const predicate = parsePredicate(options.predicate);
  if (predicate === "human-approved") {
    throw new Refusal("No command can show human-approved", "stop, and tell a person: only they can approve");
  }
  if (predicate === "tests-hold") throw new Refusal("No command can show tests-hold", "`assay prove` shows it");
  if (options.subjects.length === 0) throw new AssayError("A claim needs a subject", "add --subject MODULE");
  const chosenScope = options.scope && conform(oneOf(SCOPES), options.scope, complainAbout("scope"));
  const project = await openProject(options);
  const signer = await signerFor(project, options, ATTESTORS);
  const session = await openSession(project);
  const modules = sortedSet(options.subjects.map((name) => moduleNamed(session.change.after, name)));

  const { supersedes } = options;
  const supersede = (ledger: Ledger): Body[] => {
    const old = supersedes === undefined ? undefined : findClaim(ledger, supersedes);
    // Accepting a finding has superseded the claim already.
    if (!old || old.status === "superseded") return [];
    return [{ type: "response", move: "supersede", ...moveOn(old, "supersede", signer) }];
  };
  supersede(session.journal.ledger); // refuses before the run, not after it

  const typed = options.command?.length ? options.command : undefined;
  const candidates = session.change.policy.checks.filter((check) => check.predicate === predicate);
  const check = typed
    ? checkWithCommand(session, candidates, typed, modules)
    : onlyCheck(session, candidates, modules, predicate);
  const duty: Duty = { predicate, scope: chosenScope ?? check?.scope ?? defaultScope(predicate), check, modules };
  const evidence = new Evidence(caseOf(session), duty);
  const job = { ...duty, tests: evidence.testsFor(modules), whole: evidence.extent().isWhole };
  const commands = typed && [check ? withPlaceholders(check, typed) : typed];
  const ran = await runJob(session, job, options, commands);
  const result = await recordRun(session, signer, ran, supersede);
  return { ...result, weak: weaknessOf(session, { ...duty, check: check ?? candidates[0] }, result.claim) };
}

function covering({ change }: Session, checks: readonly NamedCheck[], modules: readonly string[]): NamedCheck[] {
  return checks.filter((check) => modules.some(appliesTo(check, change.after)));
}

function checkWithCommand(
  session: Session,
  checks: readonly NamedCheck[],
  command: readonly string[],
  modules: readonly string[],
): NamedCheck | undefined {
  const { snapshot } = session.change.after;
  const matching = checks.filter((check) => selectionOf(check, withPlaceholders(check, command), snapshot));
  // In a monorepo, the packages' checks may differ in their folder alone.
  return covering(session, matching, modules)[0] ?? matching[0];
}

function onlyCheck(
  session: Session,
  checks: readonly NamedCheck[],
  modules: readonly string[],
  predicate: string,
): NamedCheck | undefined {
  const [check, other] = covering(session, checks, modules);
  if (other) {
    throw new AssayError(`Several checks show ${predicate} here`, "give the command after --, or run `assay prove`");
  }
  if (check || predicate === "no-secrets") return check;
  throw new AssayError(`No check of the policy shows ${predicate} here`, "give the command after --");
}

function weaknessOf(session: Session, duty: Duty, id: string | null): string | undefined {
  const history = session.journal.ledger.histories.get(id ?? "");
  if (!history || history.status === "failed" || (!duty.check && duty.predicate !== "no-secrets")) return undefined;
  const scope = duty.check?.scope ?? defaultScope(duty.predicate);
  return new Evidence(caseOf(session), { ...duty, scope }).worthOf(history).flaw;
}
