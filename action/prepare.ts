// What the action's later steps need to know. A step whose output is left out does not run.

import { AssayError } from "../src/host/error.ts";
import { openRepository, type Repository } from "../src/host/git/repository.ts";
import { shallowEnds } from "../src/host/git/shallow.ts";
import { join, resolve } from "../src/host/libraries/os_path.ts";
import { BASELINE_EVENTS, baselineName, baselineRun, earlierRun, entriesName, entriesPrefix } from "./artifacts.ts";
import type { Occasion } from "./event.ts";
import { fetchFromOrigin } from "./fetch.ts";
import { annotate, request, variable, withHint } from "./github.ts";
import type { PullRequest } from "./pull_request.ts";
import { saveReviews } from "./reviews.ts";

/** The outputs of a step, by name. */
export type Outputs = Record<string, string | number | undefined>;

/** Prepares for `baseline`. */
export async function prepareBaseline(event: string): Promise<Outputs> {
  if (!BASELINE_EVENTS.includes(event)) {
    throw new AssayError(`No pull request would trust a baseline from the ${event} event`, "run this on push");
  }
  const project = projectFolder();
  return { project, out: await freshOut(), upload: baselineName(await openRepository(project)) };
}

/** Prepares for `ci`, `prove` or `gate`. */
export async function preparePullRequest(command: string, { number, queuedOn }: Occasion): Promise<Outputs> {
  const project = projectFolder();
  const repo = await openRepository(project);
  // A run that is started again gets its old payload, so only the number is taken from there.
  const pull = await request<PullRequest>(`pulls/${number}`);

  const branch = `refs/remotes/origin/${pull.base.ref}`;
  const history = shallowEnds(repo).size > 0 ? ["--unshallow", variable("GITHUB_SHA")] : [];
  const failure = await fetchFromOrigin(repo, [`+refs/heads/${pull.base.ref}:${branch}`, ...history]);
  if (failure) throw new AssayError(`Cannot fetch ${pull.base.ref} (${failure})`, "give the job `contents: read`");

  const entries = Deno.env.get("ASSAY_ENTRIES");
  return {
    project,
    base: queuedOn ?? branch,
    inbox: await Deno.makeTempDir({ dir: variable("RUNNER_TEMP"), prefix: "assay-inbox-" }),
    ...command !== "prove" && { author: pull.user?.login ?? "ghost", reviews: await saveReviews(repo, pull) },
    ...command !== "gate" && await forProving(repo, pull, branch, !entries),
    ...entries
      ? { entries: resolve(project, entries) }
      : command === "gate" && { proofs: `${entriesPrefix(repo, pull)}*` },
  };
}

async function forProving(repo: Repository, pull: PullRequest, branch: string, uploads: boolean): Promise<Outputs> {
  const name = entriesName(repo, pull);
  const orNone = (what: string) => (error: unknown): undefined =>
    void annotate("warning", `no ${what}`, withHint(error));
  return {
    out: await freshOut(),
    attempts: `${name}+${variable("GITHUB_RUN_ID")}+`,
    baseline: baselineName(repo),
    "baseline-run": await baselineRun(repo, pull, branch).catch(orNone("baseline")),
    ...uploads && { upload: name, "earlier-run": await earlierRun(repo, pull).catch(orNone("earlier results")) },
  };
}

/** The folder of assay.json. */
export function projectFolder(): string {
  return resolve(variable("GITHUB_WORKSPACE"), variable("ASSAY_PROJECT"));
}

/** Where results are written. The cache needs the same path in each attempt, so another step may have used it. */
async function freshOut(): Promise<string> {
  const out = join(variable("RUNNER_TEMP"), "assay-out");
  await Deno.mkdir(out, { recursive: true });
  await Deno.remove(out, { recursive: true });
  return out;
}
