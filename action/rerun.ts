// GitHub keeps one check for each event that starts a workflow, and requires them all. A gate that ran on the review
// itself would leave the push's failed check in the way. So a review starts the push's own gate again.

import { AssayError } from "../src/host/error.ts";
import { everyPage, pause, request } from "./github.ts";

interface Run {
  readonly id: number;
  readonly status: string;
  readonly conclusion: string | null;
}

interface Job {
  readonly id: number;
  readonly name: string;
  readonly status: string;
}

const MAX_WAIT_SECONDS = 360;

/** Starts a workflow's latest run for a commit again, or only one job of it, and says what it did. */
export async function rerun(workflow: string, commit: string, job?: string): Promise<string> {
  const latest = `actions/workflows/${encodeURIComponent(workflow)}/runs?event=pull_request&head_sha=${commit}`;
  const [run] = (await request<{ workflow_runs: Run[] }>(`${latest}&per_page=1`)).workflow_runs;
  if (!run) return `${workflow} has not run for ${commit}, so there is nothing to run again.`;
  // Anybody can review, and that must not start a newcomer's code which no maintainer has allowed yet.
  if ([run.status, run.conclusion].includes("action_required")) return `Run ${run.id} waits for a maintainer.`;
  return job ? rerunJob(run, job) : rerunAll(run);
}

async function rerunJob(run: Run, name: string): Promise<string> {
  const job = (await everyPage<Job>(`actions/runs/${run.id}/jobs`, "jobs")).find((each) => each.name === name);
  const hasStarted = job?.status === "in_progress" || job?.status === "completed";
  if (run.status !== "completed" && !hasStarted) return `The job ${name} has yet to start, and will read this review.`;
  if (!job) throw new AssayError(`Run ${run.id} has no job "${name}"`, "set the input `job` to the name of the gate's");
  // GitHub starts no job again while its run is under way.
  await endOf(run);
  await request(`actions/jobs/${job.id}/rerun`, "POST");
  return `The job ${name} of run ${run.id} was started again.`;
}

async function rerunAll(run: Run): Promise<string> {
  const path = `actions/runs/${run.id}`;
  // A run under way may have read the reviews already. It may also end by itself before it can be cancelled.
  if (run.status !== "completed") {
    await request(`${path}/cancel`, "POST").catch(async (refusal) => {
      if ((await request<Run>(path)).status !== "completed") throw refusal;
    });
  }
  await endOf(run);
  await request(`${path}/rerun`, "POST");
  return `Run ${run.id} was started again.`;
}

async function endOf({ id, status }: Run): Promise<void> {
  for (let waited = 0, step = 0; status !== "completed"; waited += step++) {
    if (waited > MAX_WAIT_SECONDS) throw new AssayError(`Run ${id} does not stop`, "run it again by hand");
    await pause(step);
    ({ status } = await request<Run>(`actions/runs/${id}`));
  }
}
