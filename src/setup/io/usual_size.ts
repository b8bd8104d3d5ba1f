// How large the project's own changes to code have been.

import { type Repository, resolveCommit } from "../../host/git/mod.ts";
import { codeEditsIn } from "./code_history.ts";

const WITHOUT_HISTORY = 40;
const AT_LEAST = 20;
/** Enough for a steady percentile, and quick however long the history is. */
const CHANGES = 200;

/** The `maxLines` that three in four of the latest changes to code keep to. A merge counts as one change. */
export async function usualMaxLines(repo: Repository, ref: string): Promise<number> {
  const tip = await resolveCommit(repo, ref);
  const changes = tip ? [...(await codeEditsIn(repo, [`--max-count=${CHANGES}`, tip])).values()] : [];
  const sizes = changes.map((edits) => edits.reduce((sum, { added }) => sum + added, 0))
    .filter((size) => size > 0).sort((a, b) => a - b);
  return sizes.length === 0 ? WITHOUT_HISTORY : Math.max(AT_LEAST, sizes[Math.ceil(sizes.length * 0.75) - 1]!);
}
