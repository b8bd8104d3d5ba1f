// One verifier for each kind of condition. Each looks at the world, and none asks the worker.

import { checkFactsOn } from "../../facts/commands/check.ts";
import { REQUIRED_FACTS } from "../../facts/commands/supplement.ts";
import type { FactClaim } from "../../facts/mod.ts";
import { judgeWith } from "../../gate/commands/gate.ts";
import { caseOf, type Session } from "../../gate/io/mod.ts";
import { appliesTo, badNewsIn, testsAmong } from "../../gate/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, counted, extensionOf, listed } from "../../host/mod.ts";
import { changedBetween, failureOf, shortId, type Signer } from "../../ledger/mod.ts";
import { recordRun, runJob, type RunOptions } from "../../prove/io/mod.ts";
import type { Reader } from "../commands/coverage.ts";
import { checkDocument, readSource } from "../commands/document.ts";
import { coverExpectation, filesMatching } from "../commands/project_coverage.ts";
import { hashesMatching } from "../commands/task.ts";
import { type Condition, describeStatement, type FiguresStatement, type Statement } from "../contract.ts";
import { describeFigureCheck } from "../documents/figures.ts";
import { traceFigures } from "../documents/trace.ts";
import { FORMATS, whyNotOpen } from "../formats.ts";
import type { Baseline } from "../lineage.ts";
import type { ConditionResult } from "../outcome.ts";
import { readNamed, readNamedText } from "./listing.ts";

/** What verifiers look through. */
export interface Inspection extends RunOptions {
  readonly session: Session;
  /** The verifier, who signs the checks that fail. */
  readonly signer: Signer;
  readonly baseline: Baseline;
  readonly reader: Reader;
}

type VerifierResult = Pick<ConditionResult, "status" | "detail">;

const TABLE = /(?<!\.figures)\.(?:csv|tsv|tab|jsonl?|ndjson)$/i;
const OPPOSITE = { pass: "fail", fail: "pass", unsupported: "unsupported", not_applicable: "not_applicable" } as const;

/** Looks at one postcondition or forbidden outcome. */
export async function verifyCondition(
  condition: Condition,
  forbidden: boolean,
  at: Inspection,
): Promise<ConditionResult> {
  const named = { condition: `${forbidden ? "forbidden: " : ""}${describeStatement(condition)}`, forbidden };
  if (condition.when && changedSince(condition.when, at).length === 0) {
    return { ...named, status: "not_applicable", detail: `nothing in ${listed(condition.when)} has changed` };
  }
  try {
    const { status, detail } = await look(condition, at);
    return { ...named, status: forbidden ? OPPOSITE[status] : status, detail };
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    // A condition that cannot be checked neither meets a postcondition nor rules out a forbidden outcome.
    return { ...named, status: "fail", detail: error.message };
  }
}

function look(statement: Statement, at: Inspection): VerifierResult | Promise<VerifierResult> {
  const { session } = at;
  switch (statement.kind) {
    case "fact":
      return lookAtFact(statement.claim, session);
    case "check":
      return lookAtCheck(statement.name, at);
    case "gate":
      return lookAtGate(session);
    case "coverage": {
      const { complete, summary } = coverExpectation(session, statement.of, at.reader);
      return passIf(complete, summary);
    }
    case "file":
      return lookAtFile(statement.path, statement.format, session);
    case "figures":
      return lookAtFigures(statement, at);
    case "current": {
      const { status, sources } = checkDocument(statement.path, { ...statement, cwd: session.repo.root });
      const detail = listed(
        sources.flatMap((source) => describeFigureCheck(source).map((why) => `${source.path}: ${why}`)),
      );
      return status === "uncheckable"
        ? { status: "unsupported", detail }
        : passIf(status === "current", detail || status);
    }
    case "exists": {
      const found = filesMatching(session, statement.paths);
      return passIf(found.length > 0, found.length > 0 ? `found ${listed(found)}` : "there is no such file");
    }
    case "changed":
    case "untouched": {
      const changed = changedSince(statement.paths, at);
      const detail = `${listed(changed) || "nothing"} changed since the declaration`;
      return passIf(changed.length > 0 === (statement.kind === "changed"), detail);
    }
    case "manual":
      return { status: "unsupported", detail: "no verifier can look at this" };
  }
}

function passIf(holds: boolean, detail: string): VerifierResult {
  return { status: holds ? "pass" : "fail", detail };
}

function changedSince(globs: readonly string[], { session, baseline }: Inspection): string[] {
  const was = baseline[JSON.stringify(globs)];
  if (!was) throw new AssayError(`The declaration noted nothing of ${listed(globs)}`, "declare the task again");
  return changedBetween(was, hashesMatching(session, globs));
}

async function lookAtFact(claim: FactClaim, { repo, change }: Session): Promise<VerifierResult> {
  const { results, receipt } = await checkFactsOn(() => change.after, [claim], {
    cwd: repo.root,
    confineTo: repo.root,
  });
  const { verdict, detail } = results[0]!;
  // A statement about a file that was never made is false, not merely beyond checking.
  const isUnknown = verdict === "INCONCLUSIVE" && !receipt.inputs.some(({ type }) => type === "missing");
  return isUnknown ? { status: "unsupported", detail } : passIf(verdict === "VERIFIED", detail);
}

async function lookAtCheck(name: string, at: Inspection): Promise<VerifierResult> {
  const { session, signer } = at;
  const { policy, change: { after } } = session;
  const check = policy.checks.find((check) => check.name === name);
  if (!check) return { status: "unsupported", detail: "the base no longer declares it" };
  if ((check.platform ?? Deno.build.os) !== Deno.build.os) {
    return { status: "unsupported", detail: `it runs only on ${check.platform}` };
  }
  const tests = testsAmong(after.snapshot.files.keys(), check, after);
  const modules = [...after.modules.keys().filter(appliesTo(check, after))];
  if (modules.length === 0) return { status: "unsupported", detail: "it covers no module" };
  const job = { check, predicate: check.predicate, scope: check.scope, modules, tests, whole: true };
  const ran = await runJob(session, job, at);
  if (ran.disturbed.length > 0) {
    throw new AssayError(`${listed(ran.disturbed)} changed during the run`, "verify again");
  }
  const failure = failureOf(ran.body);
  const [earlier] = badNewsIn(caseOf(session)).against(ran.body).failures;
  if (!failure && !earlier) {
    const { tests } = ran.body.run ?? {};
    return passIf(true, tests ? `${counted(tests.passed, "test")} passed` : "exit code 0");
  }
  // A failure sticks to the code, as it does in `prove`. A pass after one is signed too, so that it can be accepted.
  const { claim } = await recordRun(session, signer, ran);
  if (failure) return passIf(false, failure);
  const override = `assay review ${shortId(claim!)} accept --override --reason "…"`;
  throw new AssayError(
    `it passed, but also failed on the same code (${
      failureOf(earlier!.claim)
    }): another reviewer may run \`${override}\``,
    "mend the check, or have the failure set aside",
  );
}

async function lookAtGate(session: Session): Promise<VerifierResult> {
  const { rows, problems } = await judgeWith(session, [REQUIRED_FACTS]);
  // The verification under way is what gives `spec-satisfied`, so it cannot wait for that.
  const owed = rows.filter(({ predicate }) => predicate !== "spec-satisfied");
  const open = [
    ...problems.map(({ message }) => message),
    ...owed.filter(({ status }) => status !== "ok").map((row) => `${row.predicate} of ${row.module} is ${row.status}`),
  ];
  if (open.length === 0 && owed.length === 0) return { status: "not_applicable", detail: "nothing is owed" };
  return passIf(open.length === 0, listed(open) || "all that is owed is ok");
}

async function lookAtFile(path: string, declared: string | undefined, { repo }: Session): Promise<VerifierResult> {
  const bytes = readNamed(join(repo.root, path), path);
  if (bytes.length === 0) return passIf(false, "it is empty");
  const format = declared ?? extensionOf(path).slice(1).toLowerCase();
  if (!FORMATS.includes(format)) {
    return {
      status: "unsupported",
      detail: "it exists, but Assay cannot open its format: give `format`, or use `exists`",
    };
  }
  const fault = await whyNotOpen(bytes, format);
  return passIf(!fault, fault ? `it does not open as ${format}: ${fault}` : `it opens as ${format}`);
}

function lookAtFigures(statement: FiguresStatement, { session }: Inspection): VerifierResult {
  const { root } = session.repo;
  const text = readNamedText(root, statement.path);
  if (text.includes("\0") || text.startsWith("%PDF")) return { status: "unsupported", detail: "it is not a text file" };
  // A document, even a table, is no source for itself.
  const paths = filesMatching(session, statement.sources).filter((path) => path !== statement.path && TABLE.test(path));
  if (paths.length === 0) return passIf(false, `no CSV, TSV or JSON file matches ${listed(statement.sources)}`);
  const figures = traceFigures(text, paths.map((path) => readSource(root, path, statement.decimal)), statement);
  const untraced = figures.filter(({ traced }) => !traced).map(({ text, line }) => `${text} (line ${line})`);
  if (untraced.length > 0) return passIf(false, `no source has ${listed(untraced)}`);
  return passIf(
    figures.length > 0,
    `${counted(figures.length, "figure")} traced to ${counted(paths.length, "source")}`,
  );
}
