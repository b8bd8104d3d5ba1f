// The plain data of fact checking: claims in, results and a receipt out.

import type { Json } from "../host/mod.ts";

/** Every verdict there is. */
export const FACT_VERDICTS = ["VERIFIED", "REFUTED", "INCONCLUSIVE", "OBSERVED", "INVALIDATED"] as const;
/** How a claim was judged. Only VERIFIED says that it holds. */
export type FactVerdict = typeof FACT_VERDICTS[number];

/** One statement to check. Its other keys are the parameters of its kind. */
export interface FactClaim {
  readonly kind: string;
  /** Names the claim in results and in `depends_on`. By default `#1`, `#2`, … */
  readonly id?: string;
  /** The file that it speaks of, if not the batch's. */
  readonly path?: string;
  /** Hex bytes to judge in place of a file. Such a claim has no weight. */
  readonly data?: string;
  /** The ids of the claims that this one rests on. */
  readonly depends_on?: readonly string[];
  /** Read the value, and assert nothing. */
  readonly observe?: boolean;
  /** Free text, which is never judged. */
  readonly note?: string;
  readonly [parameter: string]: Json | undefined;
}

/** A program or library that gave a verdict. */
export interface FactEngine {
  readonly name: string;
  readonly version: string;
}

/** A file that was read, as it was then. */
export interface FileInput {
  readonly type: "file";
  readonly path: string;
  readonly sha256: string;
  readonly blake3: string;
  readonly size: number;
}

/**
 * Something else that a verdict rests on: the `cone` of a file or folder, the `commit` that a name stood for, git's
 * answer on `ancestry`, the `change` with its runs, or a `missing` file, whose hash is empty.
 */
export interface StateInput {
  readonly type: "cone" | "commit" | "ancestry" | "change" | "missing";
  readonly path: string;
  readonly hash: string;
}

/** What a verdict rests on. When it changes, the verdict is stale. */
export type FactInput = FileInput | StateInput;

/** A stretch of knowledge, such as bytes 4 to 8 of one file. The end is not part of it. */
export type Span = readonly [topic: string, start: number, end: number];

/** The judgement of one claim. */
export interface FactResult {
  readonly id: string;
  readonly kind: string;
  readonly verdict: FactVerdict;
  /** What was seen. Null if nothing was. */
  readonly actual: Json;
  /** How much it counts towards grounding, from 0 to 1. */
  readonly weight: number;
  /** What was seen, or why nothing was, in words. */
  readonly detail: string;
  /** Why a verified claim counts for less than its size suggests. */
  readonly discount?: string;
  /** Its own verdict, where a claim that it rests on overruled that. */
  readonly was?: FactVerdict;
  /** The id of the claim that overruled it. */
  readonly because?: string;
  /** Whether a general statement was proved, or only tested on samples. */
  readonly basis?: "proved" | "tested";
  /** An input for which a general statement fails. */
  readonly counterexample?: Json;
  readonly engine: FactEngine;
}

/** A result as a receipt keeps it. */
export interface ReceiptResult extends FactResult {
  /** Positions in the receipt's `inputs` of what it read. */
  readonly inputs: readonly number[];
  /** What it made known. Saying that again has no weight. */
  readonly revealed: readonly Span[];
}

/** All that it takes to judge a batch of claims again. */
export interface FactReceipt {
  readonly format: 1;
  /** The file of the claims that name none. The next three describe it, or else the only file that was read. */
  readonly file?: string;
  readonly sha256?: string;
  readonly blake3?: string;
  readonly size?: number;
  readonly inputs: readonly FactInput[];
  readonly claims: readonly FactClaim[];
  /** SHA-256 of the claims in canonical JSON (RFC 8785). */
  readonly claimsHash: string;
  /** In the order of the claims. */
  readonly results: readonly ReceiptResult[];
  /** Assay's version. */
  readonly assay: string;
  readonly engines: readonly FactEngine[];
  readonly platform: string;
  readonly time: string;
  /** The same check as a command, for people. Assay never runs it. */
  readonly replay: string;
}

/** The judgement of a batch of claims. */
export interface FactReport {
  readonly total: number;
  readonly verified: number;
  readonly refuted: number;
  readonly inconclusive: number;
  readonly observed: number;
  readonly invalidated: number;
  /** The sum of the weights. */
  readonly weight: number;
  /** Whether nothing is refuted, inconclusive or invalidated, and the weights reach 1. */
  readonly grounded: boolean;
  readonly results: readonly FactResult[];
  /** Set if a claim is inconclusive because Deno was not granted a permission that judging it needs. */
  readonly lacksGrant?: boolean;
  readonly receipt: FactReceipt;
}
