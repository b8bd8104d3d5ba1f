// How Assay's jobs fit into a project's own .gitlab-ci.yml. The files that it includes are not read.

import { isRecord, listed } from "../host/mod.ts";
import { GITLAB_JOBS } from "./gitlab_job.ts";

/** What a pipeline means for Assay's jobs. */
export interface PipelineFit {
  /** The stage to put them in, if not `test`. */
  readonly stage?: string;
  /** What its owner has to change. */
  readonly todo: readonly string[];
}

/** Finds a stage for the jobs, and what would keep them or the project's own out of a merge request's pipeline. */
export function fitInto(pipeline: Readonly<Record<string, unknown>>): PipelineFit {
  // A pipeline with jobs in .pre and .post alone does not run.
  const stages = [pipeline.stages ?? []].flat(2).map(String).filter((name) => name !== ".pre" && name !== ".post");
  const leftOut = Object.keys(pipeline).filter((name) =>
    /^(?!\.|workflow$)/.test(name) && isOnlyForBranches(pipeline[name])
  );
  return {
    stage: stages.includes("test") ? undefined : stages.at(-1),
    todo: [
      !JSON.stringify(pipeline.include ?? "").includes(GITLAB_JOBS) && `add ${GITLAB_JOBS} to its "include"`,
      isOnlyForBranches(pipeline.workflow) && 'see that its "workflow" rules let merge request pipelines run',
      leftOut.length > 0 &&
      `give ${listed(leftOut)} a rule for "merge_request_event" if they should gate: only that pipeline will count`,
    ].filter((step) => step !== false),
  };
}

/** Whether a job, or the workflow, says when it runs and does not speak of merge requests. */
function isOnlyForBranches(definition: unknown): boolean {
  const conditions = isRecord(definition) ? definition.rules ?? definition.only : undefined;
  return conditions !== undefined && !/merge_request/i.test(JSON.stringify(conditions));
}
