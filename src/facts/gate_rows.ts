// The gate's rows for the claims files that the policy requires. They rest on recorded results: no claim is judged here.

import { type Conclusion, type Obligation, type Remedy, type Row, worded, worstOf } from "../gate/mod.ts";
import { AssayError, decodeText } from "../host/mod.ts";
import { type Author, isWitness, sameAuthor, voucherAmong } from "../ledger/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";
import { hashOfClaims, parseClaims, readClaim } from "./claims.ts";
import type { FactClaim } from "./fact.ts";
import { type DatedBatch, factsOf, type RecordedBatch, type RecordedFact, standing } from "./recorded.ts";

const CHECK: Remedy = { kind: "check-facts" };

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
    const finding = worded(conclusionFor(file, batches.filter((batch) => answers(batch, file)), witness));
    return file.modules.map((module): Row => ({ predicate: "custom:facts", module, ...finding }));
  });
  return [...Map.groupBy(rows, ({ module }) => module).values().map(worstOf)];
}

function conclusionFor(
  { claimsFile: file, claims }: RequiredFacts,
  batches: readonly DatedBatch[],
  witness: boolean,
): Conclusion {
  if (claims instanceof AssayError) {
    const remedy: Remedy = { kind: "mend-claims-file", hint: claims.hint };
    return { status: "missing", claim: null, cause: { kind: "facts-unreadable", detail: claims.message }, remedy };
  }
  if (batches.length === 0) {
    return { status: "missing", claim: null, cause: { kind: "facts-unchecked", file }, remedy: CHECK };
  }
  const newestFirst = batches.toReversed().map((batch) => ({ by: batch.by, results: factsOf(batch) }));
  const facts = claims.map((_, index) => standing(newestFirst.map(({ results }) => results[index]!)));
  const faults = facts.flatMap((fact) => faultOf(fact, file) ?? []);
  if (faults.length > 0) return worstOf(faults);

  const verified = facts.filter(({ verdict }) => verdict === "VERIFIED");
  const claim = facts[0]!.record;
  if (verified.length === 0) {
    const remedy: Remedy = { kind: "mend-claims-file", hint: "give its claims expected values" };
    return { status: "weak", claim, cause: { kind: "facts-only-observed", file }, remedy };
  }
  const vouchers: string[] = [];
  for (const [index, { verdict }] of facts.entries()) {
    const whoFound = (wanted: RecordedFact["verdict"]): Author[] =>
      newestFirst.flatMap(({ by, results }) => results[index]!.fresh && results[index]!.verdict === wanted ? [by] : []);
    const checkers = whoFound(verdict);
    if (witness && !checkers.some(isWitness)) {
      return { status: "weak", claim, cause: { kind: "facts-unwitnessed", file }, remedy: { kind: "witness-facts" } };
    }
    const voucher = voucherAmong(checkers);
    if (!voucher) return { ...unvouched(file, checkers, whoFound("INCONCLUSIVE")), claim };
    vouchers.push(voucher.name);
  }
  const by = [...new Set(vouchers)];
  return { status: "ok", claim, cause: { kind: "facts-verified", file, count: verified.length, by } };
}

function unvouched(file: string, checkers: Author[], undecided: Author[]): Omit<Conclusion, "claim"> {
  const cause = { kind: "facts-unreviewed", file, by: [...new Set(checkers.map(({ name }) => name))] } as const;
  // A review runs no code, so it will not settle a fact that somebody else has tried and could not decide.
  return undecided.some((by) => !checkers.some((checker) => sameAuthor(checker, by)))
    ? { status: "weak", cause, remedy: { kind: "review-facts-with-code" } }
    : { status: "unreviewed", cause, remedy: { kind: "review" } };
}

function faultOf(fact: RecordedFact, file: string): Conclusion | undefined {
  const { record: claim, id, verdict, detail, because, changed } = fact;
  if (!fact.fresh) return { status: "stale", claim, cause: { kind: "facts-stale", file, changed }, remedy: CHECK };
  if (verdict === "VERIFIED" || verdict === "OBSERVED") return undefined;
  const cause = { kind: "fact-unverified", file, id, verdict, detail, because } as const;
  return verdict === "REFUTED"
    ? { status: "refuted", claim, cause, remedy: { kind: "check-facts", after: "mend" } }
    : { status: "weak", claim, cause, remedy: CHECK };
}
