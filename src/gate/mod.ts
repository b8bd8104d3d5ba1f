// Decides whether a change may merge. `decide` is a pure function; `io/` reads what it needs.
//
// - The `Policy` is assay.json, as the base has it. A `Check` is one of its commands.
// - A `Change` is the difference between the merge base and the working tree.
// - The `Obligation` is all that a change owes. A `Duty` is one check's part of it.
// - `Evidence` is what the ledger holds for one duty. A `Job` is a run that would add to it.
// - A `Row` says where one predicate of one module stands. Its `Cause` says why, and its `Remedy` what clears it.
//   Both are data until `worded` turns a `Conclusion` into the row's `Finding`.
// - A `NextStep` is one thing that is left to do, and a `Party` is who can do it. An `Addressee` is an agent that is told.
// - The `Summary` is what a reviewer is shown beside the decision: faults, places with their code, tests and names.

export { addressedTo, addresseeIn, canTake, fixFor } from "./addressee.ts";
export type { Case, ForgeVerdicts, Situation } from "./case.ts";
export { type Cause, reasonText } from "./cause.ts";
export { type Change, changeBetween } from "./change/change.ts";
export { appliesTo, testsAmong } from "./change/check_reach.ts";
export { type DependencyChange, dependencyChanges } from "./change/dependencies.ts";
export type { DiffLine, FileDiff } from "./change/file_diffs.ts";
export { ignoredImportText, possibleMakers } from "./change/ignored_imports.ts";
export type { ConditionState, ContractState } from "./contract_state.ts";
export { decide } from "./decide.ts";
export { acceptanceOf, openFinding } from "./evidence/acceptance.ts";
export { type BadNews, badNewsIn, failureHolds } from "./evidence/bad_news.ts";
export { bareClaim, durationsOf, failingOf, type Invocation, withRun } from "./evidence/claim_of.ts";
export { Evidence } from "./evidence/evidence.ts";
export { rulingConclusion } from "./evidence/judge_duty.ts";
export { extentOf } from "./evidence/extent.ts";
export { changedSince, isFreshFor, isPartlyFresh, staleSubjects } from "./evidence/freshness.ts";
export { setupOf } from "./evidence/plausibility.ts";
export type { VoidRun } from "./evidence/void_runs.ts";
export { giveUpRecord, giveUpsIn } from "./give_up.ts";
export { checkNameOf, type Duty, SECRET_SCAN } from "./obligation/duty.ts";
export type { Level } from "./obligation/level.ts";
export { type Obligation, obligationOf, SHALLOW_NOTE, unscannedNotes } from "./obligation/obligation.ts";
export { commitsByModule, riskOf } from "./obligation/risk.ts";
export {
  allJobs,
  baseJobFor,
  baseRunsOwed,
  commandsOf,
  type Job,
  jobsOwed,
  joinJobs,
  type Shard,
  shareOf,
} from "./plan.ts";
export type { Check, CoverageFormat, ReportFormat } from "./policy/check.ts";
export {
  type Effect,
  type EffectRule,
  EFFECTS,
  type Effects,
  type Exposure,
  EXPOSURES,
  namedRules,
  selection,
  wordsSchema,
} from "./policy/effects.ts";
export type { DeclaredEngine } from "./policy/engines.ts";
export {
  filesByTest,
  grouped,
  NOTHING_OBSERVED,
  type Observed,
  OBSERVED_FILE,
  observedText,
  parseObserved,
  type Use,
  usesOnlyIn,
} from "./policy/observed.ts";
export { parsePolicy } from "./policy/parse.ts";
export { type NamedCheck, type PathRule, type Policy, POLICY_FILE } from "./policy/policy.ts";
export { NAME } from "./policy/schema.ts";
export { type FileKind, kindOf } from "./change/file_kind.ts";
export { withFormerTests } from "./change/inline_tests.ts";
export { isAmong, numbersOf, runsOf, versionIn } from "./change/versions.ts";
export { type Answered, answersTo, currentAnswers, isCurrent, isUnfinished } from "./holding/answers.ts";
export {
  type Batch,
  type Question,
  questionsOf,
  questionsOn,
  suiteHash,
  testChecksOf,
  testsAround,
} from "./holding/questions.ts";
export type { Stretch, Variant } from "./holding/stretches.ts";
export type { TestEdit } from "./holding/test_edits.ts";
export { lookAt } from "./holding/wording.ts";
export { placesInChange } from "./look/from_change.ts";
export { addedProductLines } from "./look/size.ts";
export { type Held, inOrderOfConcern, type Look, LOOK_REASONS, type LookReason } from "./look/look.ts";
export { EDITS, fixText, type Remedy } from "./remedy.ts";
export {
  type Addressee,
  type Conclusion,
  fixMembers,
  type GateReport,
  type GateState,
  type NextStep,
  type Owed,
  reasonMembers,
  type Row,
  ROW_STATUSES,
  type RowStatus,
  worded,
  worstOf,
} from "./report.ts";
export { isWaiting, stateOf } from "./state.ts";
export { isEdit, mayBeDeclined, nextSteps, withSteps } from "./steps.ts";
export { changedExports } from "./summary/exports.ts";
export { checkOf } from "./summary/faults.ts";
export { permalink } from "./summary/permalinks.ts";
export { placesOf } from "./summary/places.ts";
export type { ChangedExport, ChangedTest, Excerpt, Fault, LineCounts, Permalinks, Place } from "./summary/summary.ts";
export { BaseRuns } from "./base/base_runs.ts";
export { judgeApproval } from "./approval.ts";
export { compareWithBase, type Comparison, isExcused } from "./base/comparison.ts";
export { judgeChecks } from "./checked.ts";
export type { Failure } from "./report.ts";
export { FROM_EARLIER_RUN } from "./base/unexcused.ts";
