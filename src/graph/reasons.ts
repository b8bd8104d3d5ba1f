// Why an edge is there, packed into one small integer.

import type { Dependency, EdgeKind } from "./language.ts";

/** The three kinds that are use of code come first. */
const KINDS = [
  "import",
  "include",
  "package",
  "data",
  "config",
  "setup",
  "link",
  "declared",
  "assumed",
  "observed",
] as const;
const KIND_BITS = 0b1111;
const GUESSED = 0b10000;
const LINE_SHIFT = 5;

const NUMBERS = new Map<EdgeKind, number>(KINDS.map((kind, number) => [kind, number]));

/** An edge's kind, its line, and whether its target is a wide guess. */
export type Reason = number;

/** The reason of an edge to an `Inherited` list, whose own edges have the reasons. */
export const INHERITED: Reason = KIND_BITS;

export function reasonOf({ on, kind, line = 0, unplaced }: Dependency): Reason {
  const isGuessed = unplaced !== undefined || (typeof on !== "string" && on.isWholePackage);
  return NUMBERS.get(kind)! | (isGuessed ? GUESSED : 0) | line << LINE_SHIFT;
}

export function kindOf(reason: Reason): EdgeKind {
  return KINDS[reason & KIND_BITS]!;
}

export function lineOf(reason: Reason): number | undefined {
  return reason >> LINE_SHIFT || undefined;
}

/** Whether an edge leads to a whole package for want of better, which shows no use of any one file. */
export function isGuess(reason: Reason): boolean {
  return (reason & GUESSED) !== 0;
}

/** Whether an edge is use of code that was seen, and not guessed. */
export function isUse(reason: Reason): boolean {
  return (reason & (GUESSED | KIND_BITS)) <= 2;
}
