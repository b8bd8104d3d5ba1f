// Facts and notes as the ledger keeps them. This loads no checker, so that the gate can use it.

import { AssayError, canonicalJson, isRecord, resolvePath, sortedSet } from "../host/mod.ts";
import { type Author, type LedgerRecord, sticking } from "../ledger/mod.ts";
import type { FactClaim, FactInput, FactReceipt, FactResult } from "./fact.ts";
import { premisesOf } from "./premises.ts";
import { readReceipt } from "./receipt.ts";

/** The kind of the ledger's records that hold `{folder, receipt}`. */
export const FACTS_RECORD = "facts";
/** The kind of the ledger's records that hold `{text}`. */
export const NOTE_RECORD = "note";

/** A signed batch of results. */
export interface RecordedBatch {
  readonly id: string;
  readonly by: Author;
  readonly at: string;
  /** The folder from which its paths start, from the project's root. */
  readonly folder: string;
  readonly receipt: FactReceipt;
}

/** A batch, and the positions of its inputs that are no longer as they were. */
export interface DatedBatch extends RecordedBatch {
  readonly changed: ReadonlySet<number>;
}

/** One recorded result, and whether it still stands. */
export interface RecordedFact extends FactResult {
  /** The id of the ledger's entry. */
  readonly record: string;
  readonly by: string;
  readonly at: string;
  /** Its `path` is from the project's root. Any other path in it starts from `folder`. */
  readonly claim: FactClaim;
  readonly folder: string;
  readonly fresh: boolean;
  /** What has changed of all that it read, or that the claims it rests on read. */
  readonly changed: readonly string[];
  /** Set if it is inconclusive and read nothing of the project, as when its kind, a key or its path is mistyped. */
  readonly unanswered?: true;
}

/** Free text for the next agent. Nothing has checked it. */
export interface Note {
  readonly record: string;
  readonly by: string;
  readonly at: string;
  readonly text: string;
}

/** The batch in a record. Throws if the record holds none. */
export function readBatch({ id, by, at, data }: LedgerRecord): RecordedBatch {
  const { folder, receipt } = isRecord(data) ? data : {} as Record<string, unknown>;
  const read = readReceipt(receipt, `record ${id}`);
  if (typeof folder === "string" && resolvePath(".", folder) === folder) return { id, by, at, folder, receipt: read };
  throw new AssayError(`record ${id} names no folder of the project`, "check its claims again");
}

/** The batches in some records. One that cannot be read proves nothing, and is passed over. */
export function batchesIn(records: readonly LedgerRecord[]): RecordedBatch[] {
  return records.flatMap((record) => {
    try {
      return readBatch(record);
    } catch (error) {
      if (error instanceof AssayError) return [];
      throw error;
    }
  });
}

/** The notes in some records. */
export function notesIn(records: readonly LedgerRecord[]): Note[] {
  return records.flatMap(({ id, by, at, data }) =>
    isRecord(data) && typeof data.text === "string" ? { record: id, by: by.name, at, text: data.text } : []
  );
}

/** An input's name for people: for a file, its path from the project's root. */
function inputName(folder: string, { type, path }: FactInput): string {
  if (type === "change") return "the change or its runs";
  if (type === "cone") return `the cone of ${path}`;
  return type === "file" || type === "missing" ? resolvePath(folder, path) ?? path : path;
}

/** Each result of a batch, in the order of its claims. */
export function factsOf({ id: record, by, at, folder, receipt, changed }: DatedBatch): RecordedFact[] {
  const changes = new Map<number, string[]>();
  for (const [index, premises] of premisesOf(receipt.claims)) {
    const own = receipt.results[index]!.inputs.filter((position) => changed.has(position));
    const names = own.map((position) => inputName(folder, receipt.inputs[position]!));
    changes.set(index, sortedSet([...names, ...premises.flatMap((premise) => changes.get(premise)!)]));
  }
  return receipt.results.map(({ inputs, revealed: _, ...result }, index) => {
    const { id: _id, depends_on: _premises, note: _note, kind, path, ...rest } = receipt.claims[index]!;
    const readItsFile = inputs.some((position) =>
      !["commit", "ancestry", "change"].includes(receipt.inputs[position]!.type)
    );
    const subject = path ?? (readItsFile ? receipt.file : undefined);
    const claim = { kind, ...subject !== undefined && { path: resolvePath(folder, subject) ?? subject }, ...rest };
    const changed = changes.get(index)!;
    const isUnanswered = result.verdict === "INCONCLUSIVE" &&
      inputs.every((at) => receipt.inputs[at]!.type === "missing");
    const state = { fresh: changed.length === 0, changed, ...isUnanswered && { unanswered: true as const } };
    return { ...result, record, by: by.name, at, claim, folder, ...state };
  });
}

/** For each distinct claim, the result that stands, newest first. The batches come oldest first. */
export function standingFacts(batches: readonly DatedBatch[]): RecordedFact[] {
  const newestFirst = batches.toReversed().flatMap(factsOf);
  const byClaim = Map.groupBy(newestFirst, ({ claim, folder }) => canonicalJson([folder, claim]));
  return [...byClaim.values().map(standing)];
}

/**
 * Of results for one claim, newest first, the one that stands. Fresh beats stale. On the same inputs bad news sticks,
 * and a verdict beats the lack of one, which may be down to a missing engine.
 */
export function standing(results: readonly RecordedFact[]): RecordedFact {
  const fresh = results.filter((result) => result.fresh);
  const [refuted] = sticking(results, { isBad: ({ verdict }) => verdict === "REFUTED", isFresh: ({ fresh }) => fresh });
  return refuted ?? fresh.find(({ verdict }) => verdict === "VERIFIED" || verdict === "OBSERVED") ?? fresh[0] ??
    results[0]!;
}
