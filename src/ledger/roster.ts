// Who may sign, and as what. assay.json lists them.

/** What an identity can be trusted with. */
export const ROLES = ["doer", "reviewer", "human", "runner"] as const;
/** What an identity is trusted with. */
export type Role = typeof ROLES[number];

/** A person, agent or machine on the roster. */
export interface Identity {
  readonly roles: readonly Role[];
  /** A public key in OpenSSH's form without its comment, or the fingerprint of the shared key. */
  readonly key?: string;
  readonly github?: string;
  readonly gitlab?: string;
}

/** Whether these roles allow judging others' claims. */
export function mayReview(roles: readonly Role[]): boolean {
  return roles.includes("reviewer") || roles.includes("human");
}
