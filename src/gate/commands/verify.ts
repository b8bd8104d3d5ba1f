import { listed } from "../../host/mod.ts";
import { damaged, type Problem, shortId } from "../../ledger/mod.ts";
import { openProject } from "../io/project.ts";
import { caseOf, openSession } from "../io/session.ts";
import { type ClaimSummary, summariesIn } from "./claims.ts";
import type { GateOptions } from "./gate.ts";

/** How to verify. */
export interface VerifyOptions extends Pick<GateOptions, "cwd" | "base" | "trust"> {
  /** Also fail on a stale claim that no fresh one has replaced. */
  readonly strict?: boolean;
}

/** The state of the whole ledger. */
export interface VerifyReport {
  readonly verdict: "pass" | "fail";
  readonly entries: number;
  readonly claims: number;
  /** The ids of the stale claims that no fresh one has replaced. */
  readonly stale: readonly string[];
  readonly problems: readonly Problem[];
}

/**
 * Checks every file, signature, move and list of the ledger.
 *
 * @example
 * ```ts
 * import { prove, verify } from "@assay/cli";
 *
 * await prove({ as: "agent" });
 * const { verdict, problems } = await verify();
 * console.log(verdict, problems.length); // pass 0
 * ```
 */
export async function verify(options: VerifyOptions = {}): Promise<VerifyReport> {
  const session = await openSession(await openProject(options), { runners: options.trust });
  const { ledger } = session.journal;
  const listless = [...ledger.histories.values()].flatMap(({ claim }) => {
    const path = ledger.damagedListOf(claim);
    return path ? [damaged(path, `claim ${shortId(claim.id)} names it, and it is missing or altered`)] : [];
  });
  const stale = unreplaced(summariesIn(caseOf(session)));
  const decayed = stale.map(({ id, predicate, stale }): Problem => (
    { message: `claim ${shortId(id)} (${predicate}) is stale for ${listed(stale)}`, fix: "assay prove" }
  ));
  const problems = [...ledger.problems, ...listless, ...options.strict ? decayed : []];
  return {
    verdict: problems.length === 0 ? "pass" : "fail",
    entries: ledger.entries.size,
    claims: ledger.histories.size,
    stale: stale.map(({ id }) => id),
    problems,
  };
}

function unreplaced(claims: readonly ClaimSummary[]): ClaimSummary[] {
  // A claim about one change, such as an approval, is not expected to stay fresh once that change is merged.
  const standing = claims.filter(({ status, merged, tree, predicate }) =>
    !["failed", "refuted", "superseded"].includes(status) && tree !== "base" &&
    !(merged && (tree || predicate === "human-approved"))
  );
  const fresh = new Set(standing.flatMap(({ predicate, subjects, stale }) => {
    return subjects.filter((module) => !stale.includes(module)).map((module) => `${predicate} ${module}`);
  }));
  return standing.filter(({ predicate, stale }) => stale.some((module) => !fresh.has(`${predicate} ${module}`)));
}
