import type { Flag } from "../../graph/syntax/mod.ts";
import type { Gap } from "../../ledger/mod.ts";

/** Why a person is asked, in order of concern. */
export const LOOK_REASONS = [
  "rule",
  "policy",
  "test-changed",
  "flagged",
  "dependency",
  "unheld",
  "flaky",
  "size",
] as const;

/** Why a person is asked. */
export type LookReason = typeof LOOK_REASONS[number];

/** A place that a person must look at. */
export interface Look {
  readonly reason: LookReason;
  /** From the project's root. */
  readonly path: string;
  /** The first and last line, in the file as it is now. What was deleted lies at the line after it. */
  readonly from: number;
  readonly to: number;
  /** One sentence: what is there, and so what would clear it. */
  readonly detail: string;
  /** What holding found, if it found this place. */
  readonly gap?: Gap["kind"];
  /** What the change added here, if this is a flagged line. */
  readonly flag?: Flag["kind"];
}

/** Changed lines that tests hold. */
export interface Held {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  /** The ids of the first few tests that hold their stretch. */
  readonly by: readonly string[];
}

/** Places in order of concern, and then by file and line. */
export function inOrderOfConcern(look: readonly Look[]): Look[] {
  const rank = ({ reason }: Look): number => LOOK_REASONS.indexOf(reason);
  return look.toSorted((a, b) => rank(a) - rank(b) || (a.path === b.path ? a.from - b.from : a.path < b.path ? -1 : 1));
}
