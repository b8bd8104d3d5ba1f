// The policy that `init` writes, and that `levels` tries where there is none.

import { detectChecks } from "../../gate/checks/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { usualMaxLines } from "./usual_size.ts";

/** The members of a first assay.json, but for its identities, with notes on what was assumed. */
export async function proposedPolicy(
  repo: Repository,
  snapshot: Snapshot,
  tip: string,
): Promise<{ settings: Record<string, unknown>; notes: string[] }> {
  const exists = (path: string): boolean => entryAt(join(repo.root, path)) !== undefined;
  const { checks, notes } = detectChecks(snapshot, { exists, os: Deno.build.os });
  return { settings: { review: "evidence", maxLines: await usualMaxLines(repo, tip), checks }, notes };
}
