// The hand-off as text for an agent, within a budget of tokens. It has no colour, and no entry takes more than a line.

import type { HandoffContent, Note, RecordedFact } from "../facts/mod.ts";
import { clipped, listed } from "../host/mod.ts";
import { safe } from "./style.ts";
import { estimateTokens } from "./tokens.ts";

/** The budget of a hand-off, unless another is given. */
export const DEFAULT_HANDOFF_BUDGET = 2000;

const MOST_DETAIL = 240;

const HEADINGS = {
  facts: "Facts: verified and fresh",
  constraints: "Constraints: do not assume these",
  stale: "Stale: check again",
  notes: "Notes: unverified",
};

interface Entry {
  readonly section: keyof typeof HEADINGS;
  /** Its place in its section, from the newest. */
  readonly rank: number;
  readonly line: string;
}

/** Writes a hand-off in at most `budget` tokens. What does not fit is left out whole, oldest first, and counted. */
export function renderHandoff(content: HandoffContent, budget: number = DEFAULT_HANDOFF_BUDGET): string {
  const entries = (section: Entry["section"], lines: string[]): Entry[] =>
    lines.map((line, rank) => ({ section, rank, line: `- ${safe(line)}` }));
  // The sections take turns, so that none crowds out the rest. Constraints lead: repeating a mistake costs most.
  const all = [
    ...entries("constraints", content.constraints.map(constraintLine)),
    ...entries("facts", content.facts.map(factLine)),
    ...entries("stale", content.stale.map(staleLine)),
    ...entries("notes", content.notes.map(noteLine)),
  ].sort((a, b) => a.rank - b.rank);

  // One entry that is too long must not keep out those after it.
  const candidates = all.filter((entry) => estimateTokens(textOf([entry], all.length)) <= budget);
  const textWith = (count: number): string => textOf(candidates.slice(0, count), all.length);
  const fits = (count: number): boolean => estimateTokens(textWith(count)) <= budget;
  if (fits(candidates.length)) return textWith(candidates.length);
  let count = 0;
  for (let step = 2 ** Math.floor(Math.log2(candidates.length || 1)); step >= 1; step /= 2) {
    if (count + step < candidates.length && fits(count + step)) count += step;
  }
  return fits(count) ? textWith(count) : "";
}

function textOf(kept: readonly Entry[], total: number): string {
  if (total === 0) return "No facts or notes are recorded.";
  const blocks = Object.entries(HEADINGS).flatMap(([name, heading]) => {
    const lines = kept.filter(({ section }) => section === name).map(({ line }) => line);
    return lines.length === 0 ? [] : [`## ${heading}`, ...lines].join("\n");
  });
  if (kept.length < total) blocks.push(`${total - kept.length} more left out: run \`assay facts\``);
  return blocks.join("\n\n");
}

/** The claim as `assay check` takes it. */
function claimOf({ claim, folder }: RecordedFact): string {
  return JSON.stringify(claim) + (folder === "." ? "" : ` (checked from ${folder})`);
}

function factLine(fact: RecordedFact): string {
  const caveat = fact.basis === "tested" ? " (tested on samples, not proved)" : "";
  // A verified claim says it all, and an observation says nothing without what was seen.
  return claimOf(fact) + (fact.verdict === "OBSERVED" ? `: observed ${clipped(fact.detail, MOST_DETAIL)}` : caveat);
}

function constraintLine(fact: RecordedFact): string {
  const premise = fact.verdict === "INVALIDATED" ? "a refuted" : "an inconclusive";
  const why = fact.because === undefined ? clipped(fact.detail, MOST_DETAIL) : `it rests on ${premise} claim`;
  return `${fact.verdict} ${claimOf(fact)}: ${why}`;
}

function staleLine(fact: RecordedFact): string {
  return `${claimOf(fact)}: was ${fact.verdict.toLowerCase()}, then ${listed(fact.changed)} changed`;
}

function noteLine({ by, text }: Note): string {
  return `${by} (unverified): ${text}`;
}
