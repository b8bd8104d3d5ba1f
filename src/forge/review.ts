/** The forges whose answers can be read. */
export const FORGES = ["github", "gitlab"] as const;
/** Where a pull request lives. It is also the roster's field for a login there. */
export type Forge = typeof FORGES[number];

/** One person's verdict on a pull request. Comments and draft reviews are not verdicts. */
export interface ForgeReview {
  readonly login: string;
  readonly verdict: "approved" | "objected" | "dismissed";
  /** The full id of the commit that it was given for, where the forge tells. */
  readonly commit?: string;
  /** The pull request's head at that time, where the forge may since have moved `commit`. */
  readonly head?: string;
  /** Whether the forge says that the account is a program's. */
  readonly bot?: boolean;
}

/** All verdicts on a pull request, oldest first. */
export interface ForgeReviews {
  readonly forge: Forge;
  readonly reviews: readonly ForgeReview[];
}

/** The spelling by which logins are compared. Both forges ignore case, and people write them with an "@". */
export function loginKey(login: string): string {
  return login.trim().replace(/^@/, "").toLowerCase();
}
