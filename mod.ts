/**
 * Assay binds each claim about code to the hashes of all that it rests on, keeps it in a signed ledger, and gates
 * merges on fresh, independently accepted evidence. Most programs need only these:
 *
 * - {@linkcode gate} decides whether the change may merge.
 * - {@linkcode prove} runs what the change owes, and signs what it saw.
 * - {@linkcode review} judges somebody else's claims, and {@linkcode approve} gives a person's word.
 * - {@linkcode ci} proves and gates in one step, with no key.
 *
 * ```ts
 * import { gate, prove, review } from "@assay/cli";
 *
 * await prove({ as: "agent" });
 * await review({ id: "pending", verdict: "accept", reason: "read the diff", as: "ada" });
 * console.log((await gate()).verdict); // pass
 * ```
 *
 * Every other command is one function too. Those for facts and tasks are also in `@assay/cli/facts` and
 * `@assay/cli/tasks`. The examples are written for a project whose branch has edited `shop/mail`, and whose roster has
 * the doer `agent` and the human `ada`.
 *
 * @module
 */

// The gate.
export { gate } from "./src/library/gate.ts";
export { prove } from "./src/library/prove.ts";
export { review } from "./src/library/review.ts";
export { approve } from "./src/library/approve.ts";
export { AssayError, Refusal } from "./src/host/error.ts";

// CI.
export type { Mark } from "./src/forge/marks.ts";
export type { Forge } from "./src/forge/review.ts";
export { ci, type CiOptions, type CiReport, type SetAside } from "./src/forge/commands/ci.ts";
export { baseline, type BaselineOptions, type BaselineReport } from "./src/prove/commands/baseline.ts";
export type { EarlierWork } from "./src/prove/io/run_owed.ts";
export type { Failure } from "./src/gate/report.ts";
export type { ReviewsOptions } from "./src/gate/commands/gate.ts";
export { gatePullRequest, type PullRequestReport } from "./src/forge/commands/gate_pull_request.ts";
export { levels, type LevelsOptions, type LevelsReport, type LevelsStep } from "./src/setup/commands/levels.ts";
export type { Awaited, CommitLevel, Forecast } from "./src/setup/past_commit.ts";
export type { PolicyTrial } from "./src/setup/policy_trials.ts";

// The ledger, looking at a change, and setting up.
export { VERSION } from "./src/host/version.ts";
export { observe, type ObserveOptions, type ObserveReport, type ObserveStep } from "./src/prove/commands/observe.ts";
export type { Use } from "./src/gate/policy/observed.ts";
export { attest, type AttestOptions, type AttestReport } from "./src/prove/commands/attest.ts";
export { claim, type ClaimDetail, claims, type ClaimSummary } from "./src/gate/commands/claims.ts";
export { init, type InitOptions, type InitReport } from "./src/setup/commands/init.ts";
export {
  addKey,
  type AddKeyOptions,
  type KeyOptions,
  listKeys,
  removeKey,
  type RosterEntry,
  type RosterOptions,
  rotateKey,
} from "./src/setup/commands/keys.ts";
export { replay, type ReplayOptions, type ReplayReport } from "./src/facts/commands/replay.ts";
export { respond, type RespondOptions } from "./src/gate/commands/respond.ts";
export {
  blast,
  type BlastReport,
  index,
  type IndexedModule,
  type IndexReport,
  obligation,
  type ObligationReport,
} from "./src/agents/commands/structure.ts";
export { verify, type VerifyOptions, type VerifyReport } from "./src/gate/commands/verify.ts";
export { why, type WhyReport } from "./src/gate/commands/why.ts";

// What those take and return.
export type {
  ApprovalCause,
  Backing,
  Cause,
  ContractCause,
  FactsCause,
  ReviewCause,
  RunCause,
  TestCounts,
} from "./src/gate/cause.ts";
export type { Party, Remedy, RemedyEdit } from "./src/gate/remedy.ts";
export type { ConditionState, ContractState } from "./src/gate/contract_state.ts";
export type { Json } from "./src/host/json.ts";
export type { Outcome, TestResult } from "./src/ledger/observation.ts";
export type { Shard } from "./src/gate/plan.ts";
export type { Held, Look, LookReason } from "./src/gate/look/look.ts";
export type { NewTest } from "./src/ledger/holding.ts";
export type { Action, Addressee, NextStep, Owed } from "./src/gate/report.ts";
export type { Finding, GateReport, GateState, Row, RowStatus } from "./src/gate/report.ts";
export type { Step, Unplaced } from "./src/graph/graph.ts";
export type { Impact } from "./src/graph/impact.ts";
export type { EdgeKind } from "./src/graph/language.ts";
export type { Commands, Failing, LinesRun, Move, Run, VerdictKind } from "./src/ledger/entry.ts";
export type { Problem } from "./src/ledger/ledger.ts";
export type { Status } from "./src/ledger/lifecycle.ts";
export type { OtherTree } from "./src/ledger/entry.ts";
export type { Check, CoverageFormat, ReportFormat } from "./src/gate/policy/check.ts";
export type { Level } from "./src/gate/obligation/level.ts";
export type { Obligation } from "./src/gate/obligation/obligation.ts";
export type { Requirement } from "./src/gate/obligation/requirements.ts";
export type { NamedCheck } from "./src/gate/policy/policy.ts";
export type { Identity, Role } from "./src/ledger/roster.ts";
export type { Predicate, Scope } from "./src/ledger/predicate.ts";
export type { Base } from "./src/host/git/base.ts";
export type { ApproveOptions, ApproveReport } from "./src/gate/commands/approve.ts";
export type { GateOptions } from "./src/gate/commands/gate.ts";
export type { ProjectOptions } from "./src/gate/io/project.ts";
export type { ProveOptions, ProveReport } from "./src/prove/commands/prove.ts";
export type { RunResult } from "./src/prove/io/record_run.ts";
export type { ClaimReplay, RerunOptions } from "./src/prove/io/replay_claim.ts";
export type { ReviewOptions, ReviewReport } from "./src/prove/commands/review.ts";
export type { HoldingStep, RunOptions, RunStart } from "./src/prove/io/run_job.ts";
export type { Runs, WorkOptions } from "./src/prove/io/run_owed.ts";
export type { SignerOptions } from "./src/gate/io/signer.ts";

// For agents.
export type { HookEvent } from "./src/agents/hooks/events.ts";
export type { Harness } from "./src/agents/hooks/payload.ts";
export type { Export } from "./src/agents/orientation/exports.ts";
export type { ModuleKind, RankedModule } from "./src/agents/orientation/importance.ts";
export type { Match } from "./src/agents/orientation/search.ts";
export { type AgentSetupOptions, setUpAgents, type SetupStep } from "./src/setup/commands/set_up_agents.ts";
export type { Brief, OpenFinding } from "./src/agents/brief.ts";
export { brief, type BriefOptions } from "./src/agents/commands/brief.ts";
export { find } from "./src/agents/commands/find.ts";
export { giveUp, type GiveUpOptions, type GiveUpReport } from "./src/agents/commands/give_up.ts";
export { hook, type HookReport } from "./src/agents/commands/hook.ts";
export type { Debts, HookOptions, HookOutcome, LeftToDo } from "./src/agents/hooks/outcome.ts";
export { module, type ModuleDetail, modules, type ModuleSummary } from "./src/agents/commands/modules.ts";
export { renderBrief } from "./src/render/brief.ts";

// For reviewers.
export { exportClaims, type ExportOptions, type ExportReport } from "./src/gate/commands/export.ts";
export type { Envelope } from "./src/gate/attestations/dsse.ts";
export type { InTotoResource, TestResultStatement } from "./src/gate/attestations/statement.ts";
export { type ChangedEdge, type GraphDiff, graphDiff } from "./src/gate/commands/graph_diff.ts";
export {
  type GraphNode,
  type ModuleEdge,
  type ModuleGraph,
  moduleGraph,
  type ModuleGraphOptions,
} from "./src/gate/commands/module_graph.ts";
export type { ChangeReport, ReportedModule } from "./src/gate/commands/report.ts";
export { report } from "./src/library/report.ts";
export type { DiffLine, FileDiff } from "./src/gate/change/file_diffs.ts";
export type {
  ChangedExport,
  ChangedTest,
  Excerpt,
  Fault,
  LineCounts,
  Permalinks,
  Place,
  Summary,
} from "./src/gate/summary/summary.ts";
export type { DependencyChange } from "./src/gate/change/dependencies.ts";
export type { Lines } from "./src/graph/syntax/tree.ts";
export { gateMarkdown } from "./src/render/markdown.ts";
export { reportHtml } from "./src/render/report/page.ts";

export * from "./facts.ts";
export * from "./tasks.ts";

if (import.meta.main) await import("./cli.ts");
