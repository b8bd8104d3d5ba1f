// GET /projects/{id}/merge_requests/{iid}/ approvals, versions, reviewers and notes. An approval names no commit, so
// it is taken to be of the version that the merge request had when it was given. Both times are GitLab's own.

import * as v from "../host/libraries/valibot.ts";
import { AssayError, isRecord } from "../host/mod.ts";
import { ANSWER_HINT, commitId, instant, readItem } from "./answer.ts";
import type { ForgeReview } from "./review.ts";

const APPROVAL_NOTE = "approved this merge request";

const user = v.nullable(v.object({ username: v.string(), bot: v.optional(v.boolean()) }));

const ANSWERS = {
  approvals: v.object({ approved_by: v.array(v.object({ user, approved_at: v.nullish(instant) })) }),
  versions: v.object({ id: v.number(), head_commit_sha: v.nullable(commitId), created_at: instant }),
  notes: v.object({ system: v.boolean(), body: v.nullable(v.string()), author: user, created_at: instant }),
  reviewers: v.object({ user, state: v.string() }),
};

type Endpoint = keyof typeof ANSWERS;

/** Whether an item is from one of GitLab's answers. */
export function isFromGitlab(item: unknown): boolean {
  return endpointOf(item) !== undefined;
}

/** The approvals that stand on GitLab, then the requests for changes. */
export function gitlabReviews(items: readonly unknown[], source: string): ForgeReview[] {
  const stray = items.findIndex((item) => !isFromGitlab(item));
  if (stray >= 0) throw new AssayError(`${source}, item ${stray + 1}: this is none of GitLab's answers`, ANSWER_HINT);
  const from = <Name extends Endpoint>(name: Name): v.InferOutput<typeof ANSWERS[Name]>[] =>
    items.filter((item) => endpointOf(item) === name).map((item) =>
      readItem(ANSWERS[name], item, `${source}, ${name}`)
    );

  const versions = from("versions").sort((a, b) => a.created_at - b.created_at || a.id - b.id);
  // Older releases tell the time of an approval only in the note that they add for it.
  const notes = from("notes").filter(({ system, body }) => system && body === APPROVAL_NOTE);
  const notedAt = (login: string): number =>
    Math.max(...notes.filter(({ author }) => author?.username === login).map(({ created_at }) => created_at));

  const approvals = from("approvals").flatMap(({ approved_by }) => approved_by).flatMap(({ user, approved_at }) => {
    if (!user) return [];
    const at = approved_at ?? notedAt(user.username);
    const commit = versions.findLast(({ created_at }) => created_at < at)?.head_commit_sha ?? undefined;
    return [{ login: user.username, verdict: "approved" as const, commit, bot: user.bot }];
  });
  const objections = from("reviewers").flatMap(({ user, state }) =>
    user && state === "requested_changes" ? [{ login: user.username, verdict: "objected" as const }] : []
  );
  return [...approvals, ...objections];
}

function endpointOf(item: unknown): Endpoint | undefined {
  if (!isRecord(item)) return undefined;
  if ("approved_by" in item) return "approvals";
  if ("head_commit_sha" in item) return "versions";
  if ("system" in item) return "notes";
  if (isRecord(item.user) && "username" in item.user) return "reviewers";
}
