import { type Batch, type Change, type Question, suiteHash } from "../../../gate/mod.ts";
import { sortedSet } from "../../../host/mod.ts";
import { type Answer, bind, type Gap, type NewTest } from "../../../ledger/mod.ts";
import type { Trial } from "./lab.ts";

type Catch = Extract<Trial, { kind: "caught" }>;

const MAX_NAMED_TESTS = 5;

/** What has been found so far in answer to one question. It outlives the budget, so that no part of it is lost. */
export class Findings {
  readonly question: Question;
  readonly gaps: Gap[] = [];
  readonly catches: Catch[] = [];
  mutants = 0;
  newTests: NewTest[] | undefined;
  readonly #onGap: (gap: Gap) => void;
  readonly #testFiles = new Set<string>();
  #line: number;

  constructor(question: Question, onGap: (gap: Gap) => void) {
    this.question = question;
    this.#onGap = onGap;
    this.#line = question.from;
  }

  open(gap: Gap): void {
    this.gaps.push(gap);
    this.#onGap(gap);
  }

  caught(trial: Catch): void {
    this.catches.push(trial);
    filesOf(trial).forEach((path) => this.#testFiles.add(path));
  }

  /** Binds the answer to tests that did not fail by name. */
  restsOn(batches: readonly Batch[]): void {
    batches.flatMap(({ files }) => files).forEach((path) => this.#testFiles.add(path));
  }

  /** Notes that all before this line has been judged. */
  reached(line: number): void {
    this.#line = line;
  }

  ranOutOfTime(): void {
    this.open({ kind: "out-of-time", from: this.#line, to: this.question.to });
  }

  toAnswer(change: Change): Answer {
    const { id, path } = this.question;
    return {
      question: id,
      path,
      cones: bind([path, ...this.#testFiles], change.after.coneOf),
      suite: this.gaps.length > 0 ? suiteHash(change, path) : undefined,
      gaps: this.gaps.toSorted((a, b) => a.from - b.from),
      heldBy: sortedSet(this.catches.flatMap(({ by }) => by.map(({ id }) => id))).slice(0, MAX_NAMED_TESTS),
      mutants: this.mutants,
      newTests: this.newTests,
    };
  }
}

/** The test file that caught a variant or, where the report does not say, all that were run. */
export function filesOf({ by, batch }: Catch): readonly string[] {
  const file = by.map(({ file }) => file).find((path) => path !== undefined && batch.files.includes(path));
  return file === undefined ? batch.files : [file];
}
