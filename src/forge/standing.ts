// Whose reviews of a pull request count. Whether an approval is of this very change needs git, so the caller checks it.

import type { Policy } from "../gate/mod.ts";
import { mayReview, type Role } from "../ledger/mod.ts";
import { type ForgeReviews, loginKey } from "./review.ts";

/** An approval by somebody of the roster. */
export interface Approval {
  readonly name: string;
  /** The roles in which it counts. */
  readonly roles: readonly Role[];
  readonly commit: string;
  /** The head at that time, where it is known. It too must hold the change that is judged. */
  readonly head?: string;
}

/** Each person's latest verdict, held against the roster. */
export interface Standing {
  readonly approvals: readonly Approval[];
  /** The names of those who asked for changes. */
  readonly objections: readonly string[];
  /** For each name of the roster that has a login on this forge: whether it is the author. */
  readonly authorship: ReadonlyMap<string, boolean>;
  /** Why the other verdicts do not count. */
  readonly notes: readonly string[];
}

const NO_COMMIT = {
  github: "GitHub no longer says which commit it was for; approve again",
  gitlab: "nothing tells which commit it was for: add the answers of /versions and /notes to the file",
};

/** Finds the verdicts that stand. An objection holds for later commits too, until its author or the forge lifts it. */
export function standingOf({ forge, reviews }: ForgeReviews, author: string, policy: Policy): Standing {
  const roster = new Map(
    [...policy.identities].flatMap(([name, { roles, [forge]: login }]) => {
      return login ? [[loginKey(login), { name, roles }]] : [];
    }),
  );
  const [approvals, objections, notes]: [Approval[], string[], string[]] = [[], [], []];
  const latest = new Map(reviews.map((each) => [loginKey(each.login), each]));
  for (const [key, { login, verdict, commit, head, bot }] of latest) {
    if (verdict === "dismissed") continue;
    const passOver = (why: string): unknown =>
      notes.push(`${login}'s ${verdict === "approved" ? "approval" : "request for changes"} does not count: ${why}`);
    const { name, roles: held = [] } = roster.get(key) ?? {};
    const roles = held.filter((role) => role !== "human" || !bot);

    if (name === undefined) passOver(`nobody on the base's roster has that ${forge} login`);
    else if (!mayReview(held)) passOver(`${name} is neither a reviewer nor a human`);
    else if (verdict === "objected") objections.push(name);
    else if (key === loginKey(author)) passOver("it is the author's own");
    else if (!mayReview(roles)) passOver("a bot is no human");
    else if (policy.reviewersRead && !roles.includes("human")) passOver("the policy asks what an agent has read");
    else if (commit === undefined) passOver(NO_COMMIT[forge]);
    else approvals.push({ name, roles, commit, head });
  }
  const authorship = new Map([...roster].map(([key, { name }]) => [name, key === loginKey(author)]));
  return { approvals, objections, authorship, notes };
}
