import type { RecordBody, Signer } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import type { ContractState } from "../contract_state.ts";
import type { Job } from "../plan.ts";
import type { Row } from "../report.ts";
import type { Session } from "./session.ts";

/** A claims file that was checked, and whether all that it states holds. */
export interface CheckedFile {
  readonly claimsFile: string;
  readonly hold: boolean;
}

/** What a supplement adds to the gate's report. */
export interface Findings {
  readonly rows: readonly Row[];
  readonly contracts?: readonly ContractState[];
}

/**
 * Something that a change may owe besides checks, such as facts. The gate knows it only through this interface, and
 * is handed it by whoever asks for a decision.
 */
export interface Supplement {
  /** Whether the change or the policy asks for it. If not, nothing else here is called. */
  applies(session: Session): boolean;
  /** Its part of the gate's report. This only reads. */
  findings?(session: Session, judged: Case): Promise<Findings>;
  /** Whether `prove` has anything to do for it. */
  wantsProof?(session: Session): Promise<boolean>;
  /** The runs that it takes, which `prove` joins with those that the change owes. */
  jobs?(session: Session, judged: Case, signer: Signer): Promise<readonly Job[]>;
  /**
   * Its part of `prove`, before any of the change's code has run. With `witness`, an earlier result saves no work. It
   * gives what to do after the runs, which must trust no file that they could have written.
   */
  establish?(session: Session, signer: Signer, witness: boolean): Promise<() => Promise<readonly CheckedFile[]>>;
  /** Its part of `review pending accept`: checks again what waits for a reviewer, and signs the result. */
  confirm?(session: Session, reviewer: Signer): Promise<readonly CheckedFile[]>;
  /** The records that a reviewer signs together with a verdict. */
  signedWithVerdicts?(session: Session, reviewer: Signer): Promise<readonly RecordBody[]>;
}

/** Asks each supplement that applies, one after the other, and joins the answers. */
export async function askEach<T>(
  supplements: readonly Supplement[],
  session: Session,
  ask: (supplement: Supplement) => Promise<T | readonly T[]> | undefined,
): Promise<T[]> {
  let answers: T[] = [];
  for (const supplement of supplements) {
    if (supplement.applies(session)) answers = answers.concat(await ask(supplement) ?? []);
  }
  return answers;
}
