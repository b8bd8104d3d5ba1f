// Single statements about files, binaries and behaviour, which anybody can judge again.
//
// - A `FactClaim` is one statement, of one *kind* (`kinds/`). Judged, it is a *fact* with a verdict.
//   A bare `Claim` is always the ledger's, and a `Check` always the policy's: facts are *judged*, though the command
//   that does so is `assay check`.
// - A `ChangeStatement` is a claim about the change, which the ledger's runs decide (`change/`).
// - A *receipt* holds a batch of facts and all that is needed to replay them.
// - An *engine* is an outside program that judges some kinds (`engines/`).

export { ABOUT_THE_CHANGE, type ChangeStatement, changeStatementOf } from "./change/statement.ts";
export { filesWriting, titleIn, writesTitle } from "./change/test_name.ts";
export { type ChangeView, credulousView, doubt, type Seen, unvouched, vouchedView } from "./change/view.ts";
export { COMMON_KEYS, parseClaims } from "./claims.ts";
export { FACT_VERDICTS, type FactClaim, type FactReport, type FactResult, type FactVerdict } from "./fact.ts";
export type { HandoffContent } from "./handoff.ts";
export type { Note, RecordedFact } from "./recorded.ts";
export type { FactReplay } from "./replay.ts";
export { factsExitCode } from "./report.ts";
export { shown } from "./shown.ts";
export { yamlDocuments } from "./yaml_documents.ts";
