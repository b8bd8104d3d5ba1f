// GitHub keeps one check for each event that starts a workflow, and requires them all. A gate that ran on the review
// itself would leave the push's failed check in the way. So a review starts the push's own run again.

import { AssayError } from "../src/host/error.ts";
import { pause, request } from "./github.ts";

interface Run {
  readonly id: number;
  readonly status: string;
  readonly conclusion: string | null;
}

const MAX_WAIT_SECONDS = 360;

/** Starts a workflow's latest run for a commit again, and says what it did. */
export async function rerun(workflow: string, commit: string): Promise<string> {
  const latest = `actions/workflows/${encodeURIComponent(workflow)}/runs?event=pull_request&head_sha=${commit}`;
  let [run] = (await request<{ workflow_runs: Run[] }>(`${latest}&per_page=1`)).workflow_runs;
  if (!run) return `${workflow} has not run for ${commit}, so there is nothing to run again.`;
  // Anybody can review, and that must not start a newcomer's code which no maintainer has allowed yet.
  if ([run.status, run.conclusion].includes("action_required")) return `Run ${run.id} waits for a maintainer.`;

  const path = `actions/runs/${run.id}`;
  // A run under way may have read the reviews already. It may also end by itself before it can be cancelled.
  const refusal = run.status !== "completed" &&
    await request(`${path}/cancel`, "POST").then(() => {}, (error) => error);
  for (let waited = 0, step = 0; run.status !== "completed"; waited += step++) {
    if (refusal && step > 0) throw refusal;
    if (waited > MAX_WAIT_SECONDS) throw new AssayError(`Run ${run.id} does not stop`, "run it again by hand");
    await pause(step);
    run = await request<Run>(path);
  }
  await request(`${path}/rerun`, "POST");
  return `Run ${run.id} was started again.`;
}
