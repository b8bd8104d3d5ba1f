// Chooses which mutants to try. The choice follows from the code alone, so it can be replayed and not rolled again.

import type { Variant } from "../../gate/mod.ts";
import { mutantsAt, type Syntax } from "../../graph/syntax/mod.ts";
import type { Mutation } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";

/** A mutation, and the files that carry it out. */
export interface Breakage {
  readonly mutation: Mutation;
  readonly variant: Variant;
}

/** Each that does not build costs a run, and the later ones seldom fare better. */
const MAX_TRIES_PER_LINE = 3;

/** The ways to break a line, in the order in which they are tried. The first that builds is the line's mutant. */
export function breakagesAt(path: string, syntax: Syntax, line: number): Breakage[] {
  // Positions and spaces stay out of the hash, or a blank line would bring another mutant.
  const drawn = mutantsAt(syntax, line).map((mutant) => (
    { ...mutant, lot: hashFields("mutant", [path, `${mutant.was} ${mutant.becomes}`.replace(/\s/g, "")]) }
  ));
  return drawn.sort((a, b) => a.rank - b.rank || (a.lot < b.lot ? -1 : 1)).slice(0, MAX_TRIES_PER_LINE)
    .map(({ start, end, replacement, was, becomes }) => ({
      mutation: { path, line, was, becomes },
      variant: new Map([[path, syntax.text.slice(0, start) + replacement + syntax.text.slice(end)]]),
    }));
}
