export type { Mark } from "../forge/marks.ts";
export type { Forge } from "../forge/review.ts";
export { ci, type CiOptions, type CiReport, type SetAside } from "../forge/commands/ci.ts";
export type { ReviewsOptions } from "../gate/commands/gate.ts";
export { gatePullRequest, type PullRequestReport } from "../forge/commands/gate_pull_request.ts";
export {
  type Awaited,
  type CommitLevel,
  levels,
  type LevelsOptions,
  type LevelsReport,
} from "../setup/commands/levels.ts";
