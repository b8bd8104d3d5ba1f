// Records what each piece of resolving asked, so that the graph of another snapshot redoes only what would differ.
//
// - A `Fact` is something that was read from the tree, such as the files in one folder.
// - A `Trace` stands for all the facts that one piece of work read, through whatever remembered results it used.
// - A *question* is a remembered function whose answers are recorded too. If its facts change and its answer does not,
//   the work that asked it still holds.
//
// Resolvers must remember results through this module. A cache of their own would hide the facts behind a result from
// all but the first work that used it.

const FACTS = ["file", "folder", "in", "under", "named", "text", "search", "scan", "scanned"] as const;

/** The kinds of fact. `tree.ts` reads them, and `differences.ts` tells whether they still hold. */
export type Fact = typeof FACTS[number];

/** Negative for a single fact, and otherwise the number of a list of other traces. */
export type Trace = number;

/** What a question gives. Lists are compared item by item. */
export type Answer = string | boolean | readonly string[];

/** All the traces of one wiring, as plain data. */
export interface Traces {
  /** The keys of the facts that were read. */
  readonly facts: Readonly<Record<Fact, readonly string[]>>;
  /** List `n` is the `parts` from `ends[n - 1]` to `ends[n]`. */
  readonly ends: Int32Array;
  readonly parts: Int32Array;
  readonly answers: readonly Answered[];
}

type Answered = readonly [trace: Trace, question: string, key: string, answer: Answer];

/** The trace of work that asked nothing. */
export const NOTHING: Trace = 0;

/** What the work in progress has asked, and below that what its callers have. */
const asked: Trace[] = [];
let active: Recorder | undefined;

/** Collects the traces of one wiring. */
export class Recorder {
  readonly #facts = FACTS.map(() => new Map<string, Trace>());
  readonly #ends = new Integers().push(0);
  readonly #parts = new Integers();
  readonly #answers: Answered[] = [];
  readonly #questions = new Map<string, (key: string) => Answer>();

  /** Makes this the recorder of some work, which must not be asynchronous. */
  record<Value>(work: () => Value): Value {
    const [outer, start] = [active, asked.length];
    active = this;
    try {
      return work();
    } finally {
      [active, asked.length] = [outer, start];
    }
  }

  get traces(): Traces {
    const facts = Object.fromEntries(FACTS.map((fact, at) => [fact, [...this.#facts[at]!.keys()]]));
    const [ends, parts] = [this.#ends.all, this.#parts.all];
    return { facts: facts as Record<Fact, string[]>, ends, parts, answers: this.#answers };
  }

  /** Returns a function that notes that the work in progress reads a fact of this kind. */
  reader(fact: Fact): (key: string) => void {
    const kind = FACTS.indexOf(fact);
    return (key) => void asked.push(this.#fact(kind, key));
  }

  /** Like `memoize`, for a question. Its name tells it apart from all others, and lets it be asked again. */
  question<Found extends Answer>(name: string, compute: (key: string) => Found): (key: string) => Found {
    const ask = memoize((key: string) => {
      const start = asked.length;
      const answer = compute(key);
      asked.push(this.#answered([this.#listFrom(start), name, key, answer]));
      return answer;
    });
    this.#questions.set(name, ask);
    return ask;
  }

  /** Returns a function that brings over a trace of an earlier wiring, or gives undefined if it no longer holds. */
  takeOver(earlier: Traces, hasChanged: (fact: Fact, key: string) => boolean): (trace: Trace) => Trace | undefined {
    const answers = new Map(earlier.answers.map((answered) => [answered[0], answered]));
    const known = new Map<Trace, Trace | undefined>([[NOTHING, NOTHING]]);

    const ofFact = (trace: Trace): Trace | undefined => {
      const kind = ~trace % FACTS.length;
      const key = earlier.facts[FACTS[kind]!][(~trace - kind) / FACTS.length]!;
      return hasChanged(FACTS[kind]!, key) ? undefined : this.#fact(kind, key);
    };
    const ofList = (trace: Trace): Trace | undefined => {
      const start = asked.length;
      for (let at = earlier.ends[trace - 1]!; at < earlier.ends[trace]!; at++) {
        const part = take(earlier.parts[at]!);
        if (part === undefined) return void (asked.length = start);
        asked.push(part);
      }
      return this.#listFrom(start);
    };
    const ofAnswer = ([trace, name, key, answer]: Answered): Trace | undefined => {
      const list = ofList(trace);
      if (list !== undefined) return this.#answered([list, name, key, answer]);
      let again: Answer | undefined;
      const anew = traced(() => again = this.#questions.get(name)?.(key));
      return isSame(answer, again) ? anew : undefined;
    };
    const take = (trace: Trace): Trace | undefined => {
      let taken = known.get(trace);
      if (taken !== undefined || known.has(trace)) return taken;
      const answered = answers.get(trace);
      known.set(trace, taken = answered ? ofAnswer(answered) : trace < 0 ? ofFact(trace) : ofList(trace));
      return taken;
    };
    return take;
  }

  /** Takes what was asked from a place on, and makes one trace of it. */
  seal(start: number): Trace {
    if (asked.length === start) return NOTHING;
    return asked.length === start + 1 ? asked.pop()! : this.#listFrom(start);
  }

  #listFrom(start: number): Trace {
    for (let at = start; at < asked.length; at++) {
      if (at === start || asked[at] !== asked[at - 1]) this.#parts.push(asked[at]!);
    }
    asked.length = start;
    return this.#ends.push(this.#parts.length).length - 1;
  }

  #answered(answered: Answered): Trace {
    this.#answers.push(answered);
    return answered[0];
  }

  #fact(kind: number, key: string): Trace {
    const known = this.#facts[kind]!;
    let trace = known.get(key);
    if (trace === undefined) known.set(key, trace = ~(known.size * FACTS.length + kind));
    return trace;
  }
}

/** Does some work, and returns its trace. What it asks does not count for the work around it. */
export function traced(work: () => unknown): Trace {
  const start = asked.length;
  work();
  return active?.seal(start) ?? NOTHING;
}

interface Remembered<Value> {
  readonly value: Value;
  readonly trace: Trace;
}

function remember<Key, Value>(compute: (key: Key) => Value, key: Key): Remembered<Value> {
  const start = asked.length;
  return { value: compute(key), trace: active?.seal(start) ?? NOTHING };
}

function recall<Value>({ value, trace }: Remembered<Value>): Value {
  if (trace !== NOTHING) asked.push(trace);
  return value;
}

/** Remembers a function's result for each key. Whoever uses a result has asked all that went into it. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Remembered<Value>>();
  return (key) => {
    let result = known.get(key);
    if (!result) known.set(key, result = remember(compute, key));
    return recall(result);
  };
}

/** Like `memoize`, but forgets a result as soon as it is asked for another key. */
export function memoizeLatest<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let latest: { key: Key; result: Remembered<Value> } | undefined;
  return (key) => recall((latest?.key === key ? latest! : latest = { key, result: remember(compute, key) }).result);
}

/** Like `memoize`, for a function of nothing. */
export function once<Value>(compute: () => Value): () => Value {
  let result: Remembered<Value> | undefined;
  return () => recall(result ??= remember(compute, undefined));
}

function isSame(a: Answer, b: Answer | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** A growing list that takes half the memory of an array, and that the garbage collector need not look into. */
class Integers {
  length = 0;
  #room = new Int32Array(1024);

  push(item: number): this {
    if (this.length === this.#room.length) this.#room = new Int32Array(this.#room.buffer.transfer(8 * this.length));
    this.#room[this.length++] = item;
    return this;
  }

  get all(): Int32Array {
    return this.#room.subarray(0, this.length);
  }
}
