// The gate's rows for the claims files that the policy requires. They rest on recorded results: no claim is judged here.

import { type Finding, FIX as GATE_FIX, type Obligation, type Row, worstOf } from "../gate/mod.ts";
import { AssayError, counted, decodeText, listed } from "../host/mod.ts";
import { type Author, isWitness, sameAuthor, voucherAmong } from "../ledger/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";
import { hashOfClaims, parseClaims, readClaim } from "./claims.ts";
import type { FactClaim } from "./fact.ts";
import { type DatedBatch, factsOf, type RecordedBatch, type RecordedFact, standing } from "./recorded.ts";

const FIX = "assay check --required --record";

/** A claims file that a change owes. */
export interface RequiredFacts {
  readonly claimsFile: string;
  readonly modules: readonly string[];
  /** Its claims, or why there are none. */
  readonly claims: readonly FactClaim[] | AssayError;
}

/** Reads each owed file from the base, so that a change cannot weaken it. A file that is new comes from the change. */
export function requiredFacts(owed: Obligation["facts"], base: Snapshot, working: Snapshot): RequiredFacts[] {
  return owed.map(({ claimsFile, modules }) => (
    { claimsFile, modules, claims: claimsIn(base.files.has(claimsFile) ? base : working, claimsFile) }
  ));
}

function claimsIn(snapshot: Snapshot, path: string): FactClaim[] | AssayError {
  const bytes = snapshot.read(path);
  if (!bytes) return new AssayError(`there is no claims file ${path}`, "add it, or take it out of the policy");
  try {
    const claims = parseClaims(decodeText(bytes), path).map(readClaim);
    return claims.length > 0 ? claims : new AssayError(`${path} holds no claim`, "add one");
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    return error.message.startsWith(path) ? error : new AssayError(`${path}, ${error.message}`, error.hint);
  }
}

/** Whether a batch judged exactly these claims, and on the files that they name: from another folder, they are others. */
export function answers(batch: RecordedBatch, { claims }: RequiredFacts): boolean {
  const { claimsHash, file } = batch.receipt;
  return batch.folder === "." && file === undefined && Array.isArray(claims) && claimsHash === hashOfClaims(claims);
}

/** One row for each module that owes facts. An author's own record is not enough; with `witness`, only a runner's is. */
export function factRows(required: readonly RequiredFacts[], batches: readonly DatedBatch[], witness: boolean): Row[] {
  const rows = required.flatMap((file) => {
    const finding = findingFor(file, batches.filter((batch) => answers(batch, file)), witness);
    return file.modules.map((module): Row => ({ predicate: "custom:facts", module, ...finding }));
  });
  return [...Map.groupBy(rows, ({ module }) => module).values().map(worstOf)];
}

function findingFor({ claimsFile, claims }: RequiredFacts, batches: readonly DatedBatch[], witness: boolean): Finding {
  if (claims instanceof AssayError) return { status: "missing", claim: null, reason: claims.message, fix: claims.hint };
  if (batches.length === 0) {
    return { status: "missing", claim: null, reason: `the claims in ${claimsFile} have not been checked`, fix: FIX };
  }
  const newestFirst = batches.toReversed().map((batch) => ({ by: batch.by, results: factsOf(batch) }));
  const facts = claims.map((_, index) => standing(newestFirst.map(({ results }) => results[index]!)));
  const faults = facts.flatMap((fact) => faultOf(fact, claimsFile) ?? []);
  if (faults.length > 0) return worstOf(faults);

  const verified = facts.filter(({ verdict }) => verdict === "VERIFIED");
  const claim = facts[0]!.record;
  if (verified.length === 0) {
    return { status: "weak", claim, reason: `${claimsFile} only observes`, fix: "give its claims expected values" };
  }
  const vouchers: string[] = [];
  for (const [index, { verdict }] of facts.entries()) {
    const whoFound = (wanted: RecordedFact["verdict"]): Author[] =>
      newestFirst.flatMap(({ by, results }) => results[index]!.fresh && results[index]!.verdict === wanted ? [by] : []);
    const checkers = whoFound(verdict);
    if (witness && !checkers.some(isWitness)) {
      return { status: "weak", claim, reason: `no runner has checked ${claimsFile}`, fix: `${FIX} --as RUNNER` };
    }
    const voucher = voucherAmong(checkers);
    if (!voucher) return { ...unvouched(claimsFile, checkers, whoFound("INCONCLUSIVE")), claim };
    vouchers.push(voucher.name);
  }
  const checkers = listed(new Set(vouchers));
  return {
    status: "ok",
    claim,
    reason: `${counted(verified.length, "fact")} in ${claimsFile}, checked by ${checkers}`,
    fix: null,
  };
}

function unvouched(claimsFile: string, checkers: Author[], undecided: Author[]): Omit<Finding, "claim"> {
  const reason = `only ${listed(new Set(checkers.map(({ name }) => name)))} has verified ${claimsFile}`;
  // A review runs no code, so it will not settle a fact that somebody else has tried and could not decide.
  return undecided.some((by) => !checkers.some((checker) => sameAuthor(checker, by)))
    ? { status: "weak", reason, fix: `${FIX} --allow-code --as REVIEWER` }
    : { status: "unreviewed", reason, fix: GATE_FIX.accept };
}

function faultOf(fact: RecordedFact, claimsFile: string): Finding | undefined {
  const about = { claim: fact.record, fix: FIX };
  if (!fact.fresh) {
    return { ...about, status: "stale", reason: `${listed(fact.changed)} changed after ${claimsFile} was checked` };
  }
  if (fact.verdict === "VERIFIED" || fact.verdict === "OBSERVED") return undefined;
  const why = fact.because === undefined ? fact.detail : `it rests on ${fact.because}`;
  const reason = `claim ${fact.id} in ${claimsFile} is ${fact.verdict.toLowerCase()}: ${why}`;
  return fact.verdict === "REFUTED"
    ? { ...about, status: "refuted", reason, fix: `make it true, then ${FIX}` }
    : { ...about, status: "weak", reason };
}
