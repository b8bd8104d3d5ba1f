// The policy that `init` writes, and that `levels` tries where there is none.

import { detectIn } from "../../gate/io/mod.ts";
import type { Check } from "../../gate/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { usualMaxLines } from "./usual_size.ts";

/** The members of a first assay.json, but for its identities, with notes on what was assumed. */
export async function proposedPolicy(
  repo: Repository,
  snapshot: Snapshot,
  tip: string,
): Promise<{ settings: { review: "evidence"; maxLines: number; checks: Record<string, Check> }; notes: string[] }> {
  const { checks, notes } = detectIn(repo, snapshot);
  return { settings: { review: "evidence", maxLines: await usualMaxLines(repo, tip), checks }, notes };
}
