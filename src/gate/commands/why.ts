import { type Step, whyAffected } from "../../graph/mod.ts";
import { AssayError, isWithin, suggestion } from "../../host/mod.ts";
import { type Claim, findClaim } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { changedSince, staleSubjects } from "../evidence/freshness.ts";
import { projectPath } from "../io/open_change.ts";
import { openProject, type ProjectOptions } from "../io/project.ts";
import { caseOf, openSession } from "../io/session.ts";

/** Why something is affected or stale, or that it is not. */
export interface WhyReport {
  /** The path, or the claim's id. */
  readonly subject: string;
  readonly kind: "path" | "claim";
  /** Whether the path is affected, or the claim stale. */
  readonly affected: boolean;
  /** The changed file that did it, where that can be told. */
  readonly cause: string | null;
  readonly change: "edited" | "added" | "removed" | null;
  /** A shortest chain from the subject to the cause. Empty if the cause is part of the subject. */
  readonly steps: readonly Step[];
}

type Explanation = Pick<WhyReport, "affected" | "cause" | "change" | "steps">;

const UNAFFECTED: Explanation = { affected: false, cause: null, change: null, steps: [] };

/**
 * Explains what makes a file, a folder or a module affected, or a claim stale.
 *
 * @example
 * ```ts
 * import { why } from "@assay/cli";
 *
 * const { affected, cause } = await why("tests/mail/mail_test.ts");
 * console.log(affected, cause); // true shop/mail/mail.ts
 * ```
 */
export async function why(target: string, options: ProjectOptions = {}): Promise<WhyReport> {
  const session = await openSession(await openProject(options));
  const { change, journal: { ledger } } = session;
  const known = [...new Set([...change.after.snapshot.files.keys(), ...change.before.snapshot.files.keys()])];
  const filesAt = (path: string): string[] => {
    const ofModule = [change.after, change.before].flatMap((graph) => graph.modules.get(path)?.files ?? []);
    return ofModule.length > 0 ? ofModule : known.filter((file) => isWithin(path, file));
  };
  const path = projectPath(session.repo, target, (path) => filesAt(path).length > 0);
  if (filesAt(path).length > 0) return { subject: path, kind: "path", ...explainFiles(change, filesAt(path)) };
  if (!/^[0-9a-f]+$/i.test(target)) {
    const near = [...known, ...change.after.modules.keys()];
    throw new AssayError(`"${target}" is no file, module or claim`, suggestion(path, near));
  }
  const { claim } = findClaim(ledger, target);
  return { subject: claim.id, kind: "claim", ...explainClaim(caseOf(session), claim) };
}

/** How the change reaches any of these files. */
export function explainFiles({ before, after, impact }: Change, files: readonly string[]): Explanation {
  const found = whyAffected(before, after, impact.changedFiles, files);
  return found ? { affected: true, ...found } : UNAFFECTED;
}

function explainClaim(situation: Situation, claim: Claim): Explanation {
  const { change } = situation;
  const stale = staleSubjects(change, claim);
  if (stale.length === 0) return UNAFFECTED;
  const suspects = changedSince(situation, claim);
  const graph = change.graphOf(claim.tree);
  // The base's graph still has the edges to a file that is gone.
  const steps = [graph, change.before].map((each) => {
    return each.chain(stale.flatMap((module) => each.modules.get(module)?.files ?? []), new Set(suspects));
  }).find((chain) => chain !== undefined);
  const cause = steps?.at(-1)?.to ?? suspects.find((path) => stale.includes(change.moduleOf(path))) ?? suspects[0];
  if (cause === undefined) return { ...UNAFFECTED, affected: true };
  const existed = claim.change?.files[cause]?.endsWith("..") === false || change.before.snapshot.files.has(cause);
  const fate = existed ? "edited" : "added";
  return { affected: true, cause, change: graph.snapshot.files.has(cause) ? fate : "removed", steps: steps ?? [] };
}
