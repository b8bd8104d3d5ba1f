// Where the gate meets the folders above it.
//
// - A `Supplement` is something that a change may owe besides checks. The gate defines it; facts and tasks implement it.

import { REQUIRED_FACTS } from "../facts/commands/supplement.ts";
import type { Supplement } from "../gate/io/mod.ts";
import { CONTRACTS, REVIEWERS_READS } from "../tasks/commands/supplement.ts";

/** All that Assay adds to its gate. Every command that judges or proves is handed this list. */
export const SUPPLEMENTS: readonly Supplement[] = [REQUIRED_FACTS, REVIEWERS_READS, CONTRACTS];
