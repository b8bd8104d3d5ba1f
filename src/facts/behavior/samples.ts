// The inputs on which two pieces of code are compared: the same ones for the same seed, on every machine.

const MAX_BOUNDARY_INPUTS = 2000;

/** SplitMix64. */
export class Random {
  #state: bigint;

  constructor(seed: number) {
    this.#state = BigInt(seed);
  }

  /** 64 bits. */
  next(): bigint {
    this.#state = BigInt.asUintN(64, this.#state + 0x9e3779b97f4a7c15n);
    const once = BigInt.asUintN(64, (this.#state ^ this.#state >> 30n) * 0xbf58476d1ce4e5b9n);
    const twice = BigInt.asUintN(64, (once ^ once >> 27n) * 0x94d049bb133111ebn);
    return twice ^ twice >> 31n;
  }

  /** From 0 up to a limit, which it never reaches. */
  below(limit: number): number {
    return Number(this.next() % BigInt(limit));
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)]!;
  }
}

/** The values that one argument can take. */
export interface Domain<Value> {
  /** The values at which code tends to go wrong, the plainest first. The list is never empty. */
  readonly boundaries: readonly Value[];
  draw(random: Random): Value;
}

/** The integers from `min` to `max`. Each of the `hints`, such as a constant in the code, is a boundary. */
export function integersIn(min: bigint, max: bigint, hints: readonly bigint[] = []): Domain<bigint> {
  const powers = [7n, 8n, 15n, 16n, 31n, 32n, 63n].flatMap((bits) => [(1n << bits) - 1n, 1n << bits]);
  const nearHints = hints.flatMap((hint) => [hint, hint - 1n, hint + 1n, -hint]);
  const edges = [0n, 1n, -1n, 2n, max, min, max - 1n, min + 1n, 3n, -2n, ...powers, ...nearHints];
  const isInside = (value: bigint): boolean => value >= min && value <= max;
  return {
    boundaries: [...new Set(edges.filter(isInside))],
    draw(random) {
      // Draws values of every magnitude, since nearly all values from a uniform draw would be huge.
      const small = BigInt.asIntN(1 + random.below((max - min).toString(2).length), random.next());
      return random.below(3) > 0 && isInside(small) ? small : min + random.next() % (max - min + 1n);
    },
  };
}

/** Combinations of boundaries, and then `count` seeded inputs. No two are equal. */
export function inputsFrom<Value>(domains: readonly Domain<Value>[], count: number, seed: number): Value[][] {
  const random = new Random(seed);
  const seeded = Array.from(
    { length: count },
    () => domains.map((domain) => random.below(8) === 0 ? random.pick(domain.boundaries) : domain.draw(random)),
  );
  const all = [...combinations(domains), ...eachBoundary(domains, random), ...seeded];
  const keyOf = (input: Value[]): string =>
    JSON.stringify(input, (_, part) => typeof part === "bigint" ? `${part}` : part);
  return [...new Map(all.map((input) => [keyOf(input), input])).values()];
}

/** All combinations of as many of the first boundaries as the limit has room for. */
function combinations<Value>(domains: readonly Domain<Value>[]): Value[][] {
  const most = Math.floor(MAX_BOUNDARY_INPUTS ** (1 / domains.length));
  return domains.reduce<Value[][]>(
    (inputs, { boundaries }) => inputs.flatMap((input) => boundaries.slice(0, most).map((value) => [...input, value])),
    [[]],
  );
}

/** So that the later boundaries are met too, each in each position. */
function eachBoundary<Value>(domains: readonly Domain<Value>[], random: Random): Value[][] {
  return domains.flatMap(({ boundaries }, position) =>
    boundaries.map((value) => domains.map((domain, index) => index === position ? value : domain.draw(random)))
  );
}
