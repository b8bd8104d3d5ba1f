/** What the action reads of GET /repos/{owner}/{repo}/pulls/{number}. */
export interface PullRequest {
  readonly number: number;
  readonly created_at: string;
  readonly user: { readonly login: string } | null;
  readonly author_association: string;
  readonly base: { readonly ref: string; readonly repo: { readonly id: number } };
  /** It has no repository once its fork is deleted. */
  readonly head: { readonly ref: string; readonly repo: { readonly id: number } | null };
}

/** Whether GitHub may hold this pull request's workflows until a maintainer allows them. */
export function isFromOutside({ base, head, author_association }: PullRequest): boolean {
  return head.repo?.id !== base.repo.id && !["OWNER", "MEMBER", "COLLABORATOR"].includes(author_association);
}
