import type { NewTest } from "../ledger/mod.ts";
import type { Case } from "./case.ts";
import type { Checked } from "./checked.ts";
import type { Held, Look } from "./look/look.ts";
import type { Ask, RowConclusion } from "./rows.ts";

/** What the policy's kind of review adds to the checks. */
export interface Review {
  readonly asks: readonly Ask[];
  readonly conclusions: readonly RowConclusion[];
  readonly look: readonly Look[];
  readonly held: readonly Held[];
  readonly newTests: readonly NewTest[];
}

/** Review by levels: a person is owed where the obligation says so, and for tests that were lost. */
export function reviewByLevels({ obligation }: Case, { losses }: Checked): Review {
  const owed = obligation.requirements.filter(({ predicate }) => predicate === "human-approved");
  return { asks: [...losses, ...owed], conclusions: [], look: [], held: [], newTests: [] };
}
