/**
 * Work that is declared beforehand, and verified by somebody other than its worker.
 *
 * - {@linkcode declareTask} signs a contract, and {@linkcode verifyTask} compares the work with it.
 * - {@linkcode coverFolder} compares the files that should have been read with those that were.
 * - {@linkcode checkDocument} says whether a document's figures still match their sources.
 * - {@linkcode permitFlags} judges what a run may do.
 *
 * @module
 */

export { AssayError, Refusal } from "./src/host/error.ts";
export {
  type Admission,
  type AdmissionDecision,
  type AdmissionPolicy,
  type AdmissionRule,
  admit,
  type Provenance,
  type Source,
} from "./src/tasks/reads/admission.ts";
export { parseAdmissionPolicy } from "./src/tasks/reads/admission_schema.ts";
export type { DecimalMark } from "./src/tasks/documents/amount.ts";
export {
  type Coverage,
  type CoveredItem,
  type ExpectedItem,
  type ExpectedSet,
  expectFiles,
  type ItemStatus,
  judgeCoverage,
  type Sightings,
  type SourceState,
} from "./src/tasks/reads/coverage.ts";
export { expectSeries } from "./src/tasks/reads/expect_series.ts";
export {
  type Column,
  compareFigures,
  type Contradiction,
  type FigureCheck,
  type Figures,
  figuresOf,
  type FigureStatus,
  readTableNumbers,
  type TableNumbers,
} from "./src/tasks/documents/figures.ts";
export type { DateOrder } from "./src/tasks/reads/find_period.ts";
export type { Question } from "./src/tasks/reads/request.ts";
export type { Unclear } from "./src/tasks/reads/request_end.ts";
export type { Effect, EffectRule, Effects, Exposure } from "./src/gate/policy/effects.ts";
export type { Act, ExposureSource } from "./src/tasks/permits/exposure.ts";
export { type Actor, judgeActs, type Permit, type PermitDecision } from "./src/tasks/permits/judge.ts";
export type { Resource } from "./src/tasks/permits/resource.ts";
export type {
  Condition,
  Contract,
  Expectation,
  FiguresStatement,
  Needs,
  SeriesExpectation,
  Statement,
} from "./src/tasks/contract.ts";
export { parseContract } from "./src/tasks/contract_schema.ts";
export {
  type ConditionResult,
  type ConditionStatus,
  decideOutcome,
  type Ending,
  type TaskEvidence,
  type TaskOutcome,
} from "./src/tasks/outcome.ts";
export { admitFiles } from "./src/tasks/commands/admission.ts";
export { coverFolder, type FolderCoverageOptions } from "./src/tasks/commands/coverage.ts";
export { coverReads, type CoverReadsOptions } from "./src/tasks/commands/project_coverage.ts";
export {
  checkDocument,
  type DocumentCheck,
  type DocumentRecord,
  recordDocument,
  type RecordedSource,
} from "./src/tasks/commands/document.ts";
export { type JudgedCall, judgedCalls, judgeToolCall, type ToolCall } from "./src/tasks/commands/permit.ts";
export {
  type FlagsPermit,
  permitContract,
  permitFlags,
  type PermitFlagsOptions,
} from "./src/tasks/commands/permit_flags.ts";
export { type NotedRead, readAndRecord, type ReadOptions, recordRead } from "./src/tasks/io/reads.ts";
export { approveTask, type DeclaredTask, declareTask, submitTask } from "./src/tasks/commands/task.ts";
export { type ListedTask, listTasks, type TaskState } from "./src/tasks/commands/list_tasks.ts";
export { type TaskReport, verifyTask, type VerifyTaskOptions } from "./src/tasks/commands/verify_task.ts";
