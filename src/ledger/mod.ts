// What has been signed, and what follows from it. `io/` keeps it on disk.
//
// - An `Entry` is one signed line: a claim, a move on a claim, a replay or a record.
// - A `Claim` says that a `Predicate` holds of some modules, and is bound to their hashes.
// - A claim's `History` is the claim and the moves made on it. Its `Status` is derived from those, and never stored.
// - A `Binding` is the hashes that a record rests on. The record is *fresh* while they are the same, and else *stale*.
// - *Bad news* is a failure, a refutation or an escalation. It *sticks* for as long as it is fresh.
// - The *roster* names who may sign, and in which `Role`.

export { sticking, stickingClaims, stillFails } from "./bad_news.ts";
export {
  bind,
  type Binding,
  changedBetween,
  freshIn,
  freshness,
  type HashNow,
  isFresh,
  isFreshAt,
  staleIn,
} from "./binding.ts";
export {
  type Author,
  type Body,
  type Claim,
  type ClaimBody,
  type Entry,
  type Failing,
  type LedgerRecord,
  type LinesRun,
  type Move,
  type OtherTree,
  type RecordBody,
  type Replay,
  type ReplayBody,
  type Run,
  shortId,
  type StoredRun,
  type TaskClaim,
  type Verdict,
  type VerdictBody,
  type VerdictKind,
  VERDICTS,
} from "./entry.ts";
export { type StoredFile, unpackEntries } from "./file.ts";
export { EVIDENCE_FOLDER, LEDGER_FOLDER } from "./folders.ts";
export { findClaim, findEntry, type Ledger, type Problem } from "./ledger.ts";
export { bestVouched, failureOf, type History, type Status } from "./lifecycle.ts";
export { moveOn } from "./move.ts";
export { type LineCoverage, type Observation, type Outcome, OUTCOMES, type TestResult } from "./observation.ts";
export {
  defaultScope,
  isPredicate,
  parsePredicate,
  type Predicate,
  predicateHint,
  type Scope,
  scopeMeets,
  SCOPES,
} from "./predicate.ts";
export { signedReads } from "./reads.ts";
export { disagreements } from "./replay.ts";
export { type Identity, mayReview, type Role, ROLES } from "./roster.ts";
export { packCommands, packTests } from "./run_lists.ts";
export { ed25519Key, generatePrivateKey, type Signer } from "./signing/signer.ts";
export { keyFields } from "./signing/ssh_wire.ts";
export { isSharedKey, sharedKeyLine } from "./signing/verify.ts";
export { damaged } from "./trust.ts";
export { barToVouching, isWitness, sameAuthor, standsAlone, voucherAmong } from "./vouching.ts";
export type { Answer, Gap, GapCause, Holding, Mutation, NewTest } from "./holding.ts";
export { isOfOneKind } from "./entry.ts";
export { isVouched, isWitnessed } from "./lifecycle.ts";
export type { Diagnostic } from "./observation.ts";
export { packDiagnostics, runLists } from "./run_lists.ts";
