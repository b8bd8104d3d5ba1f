// Finds the places where code uses something without naming it.

import { once } from "../traces.ts";
import type { BlindSpot } from "../language.ts";
import { words } from "../names.ts";
import { reads, type Token, tokenAt } from "./lexer.ts";
import { namedReadsIn } from "./named_reads.ts";

/** For each kind of blind spot, the words that show one, parted by spaces. `a.b` is a word with its owner. */
export type Signs = Partial<Record<BlindSpot["kind"], string>>;

/** A string that ends the name of a file of prose whose start is computed: `".md"`, `"%s.md"`, `"*.rst"`. */
export const PROSE_ENDING = /(?:^|[*}]|%[sv])\.(?:md|markdown|mdx|rst|adoc)$/;

/** Keeps the first blind spot of each kind. */
export class BlindSpots {
  readonly found: BlindSpot[] = [];

  note(kind: BlindSpot["kind"] | undefined, line: number): void {
    if (kind && !this.found.some((spot) => spot.kind === kind)) this.found.push({ kind, line });
  }
}

/** The kind of blind spot that each word is a sign of. */
export function kindsOf(signs: Signs): ReadonlyMap<string, BlindSpot["kind"]> {
  const kinds = Object.keys(signs) as BlindSpot["kind"][];
  return new Map(kinds.flatMap((kind) => [...words(signs[kind]!)].map((word) => [word, kind] as const)));
}

/** Makes a search for some signs among tokens. */
export function blindSpotFinder(signs: Signs): (tokens: readonly Token[]) => BlindSpot[] {
  const kinds = kindsOf(signs);
  return (tokens) => {
    const spots = new BlindSpots();
    const isNamedRead = once(() => namedReadsAmong(tokens));
    tokens.forEach(({ text, value, line }, at) => {
      if (value !== "") return spots.note(PROSE_ENDING.test(value) ? "prose" : undefined, line);
      const isMember = reads(tokens, at - 1, ".") || reads(tokens, at - 1, "::");
      const kind = kinds.get(text) ?? (isMember ? kinds.get(`${tokenAt(tokens, at - 2).text}.${text}`) : undefined);
      if (kind !== "read" || !(isGivenLiteral(tokens, at) || isNamedRead()(at))) spots.note(kind, line);
    });
    return spots.found;
  };
}

function isGivenLiteral(tokens: readonly Token[], call: number): boolean {
  const isWhole = reads(tokens, call + 1, "(", '"', ")") || reads(tokens, call + 1, "(", '"', ",");
  return isWhole && !/[{$]/.test(tokenAt(tokens, call + 2).value);
}

/** `namedReadsIn` for tokens, which are written out again without comments. */
function namedReadsAmong(tokens: readonly Token[]): (call: number) => boolean {
  let written = "";
  const ends = tokens.map(({ kind, text, value, line }, at) => {
    const before = tokenAt(tokens, at - 1);
    const space = line > before.line ? "\n" : kind === "word" && before.kind === "word" ? " " : "";
    return (written += space + (kind === "string" ? `"${value}"` : text)).length;
  });
  const isNamed = namedReadsIn(written);
  return (call) => isNamed(ends[call]! - tokens[call]!.text.length, ends[call]!);
}
