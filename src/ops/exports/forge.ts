export type { Mark } from "../../forge/marks.ts";
export type { Forge } from "../../forge/review.ts";
export { ci, type CiOptions, type CiReport, type SetAside } from "../ci.ts";
export type { ReviewsOptions } from "../gate.ts";
export { gatePullRequest, type PullRequestReport } from "../gate_forge.ts";
export { type Awaited, type CommitLevel, levels, type LevelsOptions, type LevelsReport } from "../levels.ts";
