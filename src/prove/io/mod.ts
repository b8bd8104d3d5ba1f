// Runs checks, and signs what was seen.

export { saveArtifact } from "./artifact.ts";
export { checkEnvironment } from "./environment.ts";
export { plainText } from "./output_record.ts";
export { recordRun, type RunResult } from "./record_run.ts";
export { type ClaimReplay, replayClaim, type RerunOptions } from "./replay_claim.ts";
export { type HoldingStep, type Ran, runJob, type RunOptions, type RunStart } from "./run_job.ts";
export { type EarlierWork, runOwed } from "./run_owed.ts";
export { type Tried, tryChecks } from "./try_checks.ts";
