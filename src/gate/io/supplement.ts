import type { RecordBody, Signer } from "../../ledger/mod.ts";
import type { Row } from "../report.ts";
import type { Session } from "./session.ts";

/** A claims file that was checked, and whether all that it states holds. */
export interface CheckedFile {
  readonly claimsFile: string;
  readonly hold: boolean;
}

/**
 * Something that a change may owe besides checks, such as facts. The gate knows it only through this interface, and
 * is handed it by whoever asks for a decision.
 */
export interface Supplement {
  /** Whether the change or the policy asks for it. If not, nothing else here is called. */
  applies(session: Session): boolean;
  /** Its rows of the gate's report. This only reads. */
  rows?(session: Session): Promise<readonly Row[]>;
  /** Its part of `prove`: checks and signs what is owed. With `witness`, an earlier result saves no work. */
  establish?(session: Session, signer: Signer, witness: boolean): Promise<readonly CheckedFile[]>;
  /** Its part of `review pending accept`: checks again what waits for a reviewer, and signs the result. */
  confirm?(session: Session, reviewer: Signer): Promise<readonly CheckedFile[]>;
  /** The records that a reviewer signs together with a verdict. */
  signedWithVerdicts?(session: Session, reviewer: Signer): Promise<readonly RecordBody[]>;
}

/** Asks each supplement that applies, one after the other, and joins the answers. */
export async function askEach<T>(
  supplements: readonly Supplement[],
  session: Session,
  ask: (supplement: Supplement) => Promise<readonly T[]> | undefined,
): Promise<T[]> {
  const answers: T[] = [];
  for (const supplement of supplements) {
    if (supplement.applies(session)) answers.push(...await ask(supplement) ?? []);
  }
  return answers;
}
