import { AssayError } from "../src/host/error.ts";
import { decodeText } from "../src/host/text.ts";
import { resolve } from "../src/host/libraries/os_path.ts";
import { githubReviews } from "../src/forge/github.ts";
import type { Occasion } from "./event.ts";
import { resolveCommit } from "../src/host/git/refs.ts";
import { openRepository, type Repository } from "../src/host/git/repository.ts";
import { shallowEnds } from "../src/host/git/shallow.ts";
import { everyPage, request, variable } from "./github.ts";

interface PullRequest {
  readonly user: { readonly login: string } | null;
  readonly base: { readonly ref: string };
}

/** Gathers what the gate needs of the forge: the reviews, the author, the base, and the commits that were approved. */
export async function prepare({ number, queuedOn }: Occasion): Promise<Record<string, string>> {
  const project = resolve(variable("GITHUB_WORKSPACE"), variable("ASSAY_PROJECT"));
  const repo = await openRepository(project);
  // A run that is started again gets its old payload, so only the number is taken from there.
  const [pull, reviews] = await Promise.all([
    request<PullRequest>(`pulls/${number}`),
    everyPage(`pulls/${number}/reviews`),
  ]);

  const branch = `refs/remotes/origin/${pull.base.ref}`;
  const history = shallowEnds(repo).size > 0 ? ["--unshallow", variable("GITHUB_SHA")] : [];
  const failure = await fetchFromOrigin(repo, [`+refs/heads/${pull.base.ref}:${branch}`, ...history]);
  if (failure) throw new AssayError(`Cannot fetch ${pull.base.ref} (${failure})`, "give the job `contents: read`");

  // A rebase or a squashing queue leaves the approved commit on no branch. If it cannot be had, the gate says so.
  const approvals = githubReviews(reviews, "GitHub's answer").filter(({ verdict }) => verdict === "approved");
  for (const commit of new Set(approvals.flatMap(({ commit }) => commit ?? []))) {
    if (await resolveCommit(repo, commit) === undefined) await fetchFromOrigin(repo, [commit]);
  }

  const file = await Deno.makeTempFile({ dir: variable("RUNNER_TEMP"), prefix: "assay-reviews-" });
  await Deno.writeTextFile(file, JSON.stringify(reviews));
  return { project, base: queuedOn ?? branch, author: pull.user?.login ?? "ghost", reviews: file };
}

/** Returns git's complaint, if it has one. The token is in this one process's environment, and is stored nowhere. */
async function fetchFromOrigin({ root }: Repository, what: readonly string[]): Promise<string | undefined> {
  const key = `http.${variable("GITHUB_SERVER_URL")}/.extraheader`;
  const { success, stderr } = await new Deno.Command("git", {
    args: ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", ...what],
    cwd: root,
    env: {
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "2",
      // An empty value drops the header that the checkout may have kept. GitHub refuses two.
      GIT_CONFIG_KEY_0: key,
      GIT_CONFIG_VALUE_0: "",
      GIT_CONFIG_KEY_1: key,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${btoa(`x-access-token:${variable("ASSAY_TOKEN")}`)}`,
    },
  }).output();
  return success ? undefined : decodeText(stderr).trim() || "git gave no reason";
}
