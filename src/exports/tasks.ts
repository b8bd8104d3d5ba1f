export {
  type Admission,
  type AdmissionDecision,
  type AdmissionPolicy,
  type AdmissionRule,
  admit,
  type Provenance,
  type Source,
} from "../tasks/reads/admission.ts";
export { parseAdmissionPolicy } from "../tasks/reads/admission_schema.ts";
export type { DecimalMark } from "../tasks/documents/amount.ts";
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
} from "../tasks/reads/coverage.ts";
export { expectSeries } from "../tasks/reads/expect_series.ts";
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
} from "../tasks/documents/figures.ts";
export type { DateOrder } from "../tasks/reads/find_period.ts";
export type { Question } from "../tasks/reads/request.ts";
export type { Unclear } from "../tasks/reads/request_end.ts";
export type { Effect, EffectRule, Effects, Exposure } from "../gate/policy/effects.ts";
export type { Act, ExposureSource } from "../tasks/permits/exposure.ts";
export { type Actor, judgeActs, type Permit, type PermitDecision } from "../tasks/permits/judge.ts";
export type { Resource } from "../tasks/permits/resource.ts";
export type {
  Condition,
  Contract,
  Expectation,
  FiguresStatement,
  Needs,
  SeriesExpectation,
  Statement,
} from "../tasks/contract.ts";
export { parseContract } from "../tasks/contract_schema.ts";
export {
  type ConditionResult,
  type ConditionStatus,
  decideOutcome,
  type Ending,
  type TaskEvidence,
  type TaskOutcome,
} from "../tasks/outcome.ts";
export { admitFiles } from "../tasks/commands/admission.ts";
export { coverFolder, type FolderCoverageOptions } from "../tasks/commands/coverage.ts";
export { coverReads, type CoverReadsOptions } from "../tasks/commands/project_coverage.ts";
export {
  checkDocument,
  type DocumentCheck,
  type DocumentRecord,
  recordDocument,
  type RecordedSource,
} from "../tasks/commands/document.ts";
export { type JudgedCall, judgedCalls, judgeToolCall, type ToolCall } from "../tasks/commands/permit.ts";
export {
  type FlagsPermit,
  permitContract,
  permitFlags,
  type PermitFlagsOptions,
} from "../tasks/commands/permit_flags.ts";
export { type NotedRead, readAndRecord, type ReadOptions, recordRead } from "../tasks/io/reads.ts";
export { approveTask, type DeclaredTask, declareTask, listTasks, submitTask } from "../tasks/commands/task.ts";
export { type TaskReport, verifyTask, type VerifyTaskOptions } from "../tasks/commands/verify_task.ts";
