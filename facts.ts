/**
 * Judges single statements about files, binaries and behaviour, with a receipt that anybody can replay.
 *
 * - {@linkcode checkFacts} judges claims, and {@linkcode replayReceipt} judges them again.
 * - {@linkcode recordFacts} also signs the results into the ledger, and {@linkcode listFacts} says which are still fresh.
 * - {@linkcode handoff} gathers what the next agent may rely on.
 *
 * @module
 */

export { AssayError, Refusal } from "./src/host/error.ts";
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
} from "./src/facts/fact.ts";
export { parseClaims } from "./src/facts/claims.ts";
export { factsExitCode } from "./src/facts/report.ts";
export { checkFacts, type CheckFactsOptions, type FactGrants, type FactScope } from "./src/facts/commands/check.ts";
export type { HandoffContent } from "./src/facts/handoff.ts";
export type { Note, RecordedFact } from "./src/facts/recorded.ts";
export type { FactReplay, ReplayedFact, ReplayOutcome } from "./src/facts/replay.ts";
export { listFacts } from "./src/facts/commands/list.ts";
export {
  checkRequiredFacts,
  type RecordedReport,
  recordFacts,
  type RecordFactsOptions,
  type RequiredFactsOptions,
  type RequiredReport,
} from "./src/facts/commands/record.ts";
export { replayReceipt } from "./src/facts/commands/replay_facts.ts";
export { addNote, handoff } from "./src/facts/commands/handoff.ts";
export { renderHandoff } from "./src/render/handoff.ts";
