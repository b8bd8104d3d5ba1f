import type { Session } from "../../../gate/io/mod.ts";
import { canonicalJson } from "../../../host/mod.ts";
import { type ClaimBody, sameAuthor, type Signer } from "../../../ledger/mod.ts";
import type { SavedRun } from "./saved_runs.ts";

/** Signs runs of another process as the signer's own, each once, so that a gate needs no other key and no other folder. */
export async function takeOver(
  session: Session,
  signer: Signer,
  runs: readonly SavedRun[],
  reason: string,
): Promise<void> {
  if (runs.length === 0) return;
  const keyOf = ({ tree, subjects, run }: ClaimBody): string => canonicalJson({ tree, subjects, run });
  await session.journal.append(signer, (ledger) => {
    const own = ledger.histories.values().filter(({ claim }) =>
      claim.reason === reason && sameAuthor(claim.by, signer)
    );
    const lacking = new Map(runs.map((run) => [keyOf(run.claim), run]));
    for (const { claim } of own) lacking.delete(keyOf(claim));
    return {
      bodies: [...lacking.values()].map(({ claim }) => ({ ...claim, reason })),
      lists: [...lacking.values()].flatMap(({ lists }) => lists),
    };
  });
}
