// GitHub and GitLab.
//
// - A *review* is what one person said of one commit of a pull request.
// - A `Mark` is a finding at its place in the diff.

export { CODEOWNERS_PATHS, readCodeowners } from "./codeowners.ts";
export { githubWorkflows } from "./github_workflows.ts";
export { gitlabJob } from "./gitlab_job.ts";
export { fitInto, type PipelineFit } from "./gitlab_pipeline.ts";
export type { Mark } from "./marks.ts";
export { type Forge, FORGES, loginKey } from "./review.ts";
