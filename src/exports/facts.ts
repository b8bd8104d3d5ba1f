export type {
  FactClaim,
  FactEngine,
  FactInput,
  FactReceipt,
  FactReport,
  FactResult,
  FactVerdict,
  FileInput,
  ReceiptResult,
  Span,
  StateInput,
} from "../facts/fact.ts";
export { parseClaims } from "../facts/claims.ts";
export { factsExitCode } from "../facts/report.ts";
export { checkFacts, type CheckFactsOptions, type FactGrants, type FactScope } from "../facts/commands/check.ts";
export type { HandoffContent } from "../facts/handoff.ts";
export type { Note, RecordedFact } from "../facts/recorded.ts";
export type { FactReplay, ReplayedFact, ReplayOutcome } from "../facts/replay.ts";
export { listFacts } from "../facts/commands/list.ts";
export {
  checkRequiredFacts,
  type RecordedReport,
  recordFacts,
  type RecordFactsOptions,
  type RequiredFactsOptions,
  type RequiredReport,
} from "../facts/commands/record.ts";
export { replayReceipt } from "../facts/commands/replay_facts.ts";
export { addNote, handoff } from "../facts/commands/handoff.ts";
