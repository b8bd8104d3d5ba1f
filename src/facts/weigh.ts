// Weighs verified claims. Each counts only for what it adds, so that trivial or repeated claims ground nothing.

import type { FactResult, Span } from "./fact.ts";
import type { Strength } from "./kind.ts";
import { Knowledge } from "./knowledge.ts";

/** What the claimant was told before it made its claims. */
export interface Told {
  readonly spans: readonly Span[];
  readonly text: string;
}

/** What it takes to weigh one claim. */
export interface Merit {
  /** Equal for two spellings of one claim. */
  readonly identity: string;
  /** Equal for claims about the same content. */
  readonly subject: string;
  readonly strength: Strength;
  readonly about: readonly Span[];
  /** All that its result makes known, `about` included. */
  readonly revealed: readonly Span[];
  readonly quote?: string;
}

const ANY_SUBJECT = "";

/** Gives each verified result its weight. Merits are in the same order, and undefined where nothing was seen. */
export function weigh<Result extends FactResult>(
  results: readonly Result[],
  merits: readonly (Merit | undefined)[],
  told: Told,
): Result[] {
  const scales = new Scales(told);
  return results.map((result, index) => {
    const merit = merits[index];
    if (!merit) return result;
    const { weight, discount } = result.verdict === "VERIFIED" ? scales.weigh(merit) : { weight: 0 } as Strength;
    scales.remember(result, merit);
    return { ...result, weight: rounded(weight), discount };
  });
}

/** The sum of the results' weights. */
export function totalWeight(results: readonly FactResult[]): number {
  return rounded(results.reduce((sum, { weight }) => sum + weight, 0));
}

function rounded(weight: number): number {
  return Math.round(weight * 1000) / 1000;
}

class Scales {
  readonly #told = new Knowledge();
  /** What was told, and what the results so far have revealed. */
  readonly #shown = new Knowledge();
  readonly #firstIds = new Map<string, string>();
  #cheapClaims = 0;

  constructor(told: Told) {
    this.#told.learn(told.spans);
    this.#told.read(ANY_SUBJECT, told.text);
    this.#shown.learn(told.spans);
  }

  weigh({ identity, subject, strength, about, quote = "" }: Merit): Strength {
    const firstId = this.#firstIds.get(identity);
    if (firstId !== undefined) return { weight: 0, discount: `it is a duplicate of ${firstId}` };
    if (this.#told.shareOf(about) === 1 || this.#told.hasRead(ANY_SUBJECT, quote)) {
      return { weight: 0, discount: "it was already known" };
    }
    const shown = this.#shown.shareOf(about);
    if (shown === 1 || this.#shown.hasRead(subject, quote)) {
      return { weight: 0, discount: "it is an echo of an earlier result" };
    }
    if (strength.cheap) {
      return { weight: strength.weight / 2 ** this.#cheapClaims++, discount: "such claims are easy to make up" };
    }
    if (shown > 0) return { weight: strength.weight * (1 - shown), discount: "part of it was already shown" };
    return strength;
  }

  remember(result: FactResult, { identity, subject, revealed }: Merit): void {
    this.#firstIds.getOrInsert(identity, result.id);
    this.#shown.learn(revealed);
    // A verified claim's value came from the claimant, and may well be true of another place too.
    if ((result.was ?? result.verdict) !== "VERIFIED") this.#shown.read(subject, JSON.stringify(result.actual));
  }
}
