export { AssayError, Refusal } from "../host/error.ts";
export type { Json } from "../host/json.ts";
export type { Outcome, TestResult } from "../ledger/observation.ts";
export type { Shard } from "../gate/plan.ts";
export type { ApprovalCause, Backing, Cause, FactsCause, ReviewCause, RunCause, TestCounts } from "../gate/cause.ts";
export type { Party, Remedy, RemedyEdit } from "../gate/remedy.ts";
export type { Finding, GateReport, Row, RowStatus } from "../gate/report.ts";
export type { Step, Unplaced } from "../graph/graph.ts";
export type { Impact } from "../graph/impact.ts";
export type { EdgeKind } from "../graph/language.ts";
export type { Commands, Failing, LinesRun, Move, Run, VerdictKind } from "../ledger/entry.ts";
export type { Problem } from "../ledger/ledger.ts";
export type { Status } from "../ledger/lifecycle.ts";
export type { OtherTree } from "../ledger/entry.ts";
export type { Check, CoverageFormat, ReportFormat } from "../gate/policy/check.ts";
export type { Level } from "../gate/obligation/level.ts";
export type { Obligation, Requirement } from "../gate/obligation/obligation.ts";
export type { NamedCheck } from "../gate/policy/policy.ts";
export type { Identity, Role } from "../ledger/roster.ts";
export type { Predicate, Scope } from "../ledger/predicate.ts";
export type { Base } from "../host/git/base.ts";
export { VERSION } from "../host/version.ts";
export type { ApproveOptions, ApproveReport } from "../gate/commands/approve.ts";
export { approve } from "../library/approve.ts";
export { attest, type AttestOptions, type AttestReport } from "../prove/commands/attest.ts";
export { claim, type ClaimDetail, claims, type ClaimSummary } from "../gate/commands/claims.ts";
export type { GateOptions } from "../gate/commands/gate.ts";
export { gate } from "../library/gate.ts";
export { init, type InitOptions, type InitReport } from "../setup/commands/init.ts";
export {
  addKey,
  type AddKeyOptions,
  type KeyOptions,
  listKeys,
  removeKey,
  type RosterEntry,
  type RosterOptions,
  rotateKey,
} from "../setup/commands/keys.ts";
export type { ProjectOptions } from "../gate/io/project.ts";
export type { ProveOptions, ProveReport } from "../prove/commands/prove.ts";
export { prove } from "../library/prove.ts";
export type { RunResult } from "../prove/io/record_run.ts";
export { replay, type ReplayOptions, type ReplayReport } from "../facts/commands/replay.ts";
export type { ClaimReplay, RerunOptions } from "../prove/io/replay_claim.ts";
export { respond, type RespondOptions } from "../gate/commands/respond.ts";
export type { ReviewOptions, ReviewReport } from "../prove/commands/review.ts";
export { review } from "../library/review.ts";
export type { RunOptions, RunStart } from "../prove/io/run_job.ts";
export type { Runs, WorkOptions } from "../prove/io/run_owed.ts";
export type { SignerOptions } from "../gate/io/signer.ts";
export {
  blast,
  type BlastReport,
  index,
  type IndexedModule,
  type IndexReport,
  obligation,
  type ObligationReport,
} from "../agents/commands/structure.ts";
export { verify, type VerifyOptions, type VerifyReport } from "../gate/commands/verify.ts";
export { why, type WhyReport } from "../gate/commands/why.ts";
