// The types of a source function's arguments, and the values of each.

import * as v from "../../host/libraries/valibot.ts";
import type { Json } from "../../host/mod.ts";
import { closedObject } from "../../host/parsing/mod.ts";
import { Inconclusive } from "../kind.ts";
import { type Domain, integersIn } from "./samples.ts";

const TYPE = /^(int|uint|[iu](?:8|16|32|64)|float|bool|string)((?:\[\]){0,2})$/;
const SYNONYMS = new Map(
  Object.entries({ integer: "int", number: "float", double: "float", boolean: "bool", str: "string" }),
);
const MAX_HINTS = 16;
const MAX_ITEMS = 9;

const FLOATS = [0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 2 ** 31, 2 ** 53 - 1, 1e-9, 1e100, -1e100, Number.MIN_VALUE];
const STRINGS = ["", "a", " ", "A", "abc", "aa", "0", "-1", " a b ", "a,b", "a\nb", "Hello, World!", "é", "日本", "😀"];
const CHARACTERS = [..."aaabbcdexyzABZ0019   .,-_/:\\\"'\t\né😀"];

const typeName = v.pipe(
  v.string(),
  v.transform((name) =>
    name.replace(/^[a-z]+/, (word) => SYNONYMS.get(word) ?? word).replace(/^(u?)int(?=\d)/, (_, u) => u || "i")
  ),
  v.regex(
    TYPE,
    'unknown type\nchoose from int, uint, i8…i64, u8…u64, float, bool, string, or lists like "int[]"',
  ),
);
const bound = v.optional(v.pipe(v.number(), v.finite()));

/** A type, and the range of the numbers in it. */
export interface ArgumentType {
  readonly type: string;
  readonly min?: number;
  readonly max?: number;
}

/** A list of types, each a name or `{type, min, max}`; or how many integers there are. */
export const argumentTypes: v.GenericSchema<unknown, ArgumentType[]> = v.pipe(
  v.unknown(),
  v.transform((given) => Number.isInteger(given) ? Array(Math.max(0, Math.min(99, Number(given)))).fill("int") : given),
  v.array(v.pipe(
    v.unknown(),
    v.transform((given) => typeof given === "string" ? { type: given } : given),
    closedObject({ type: v.optional(typeName, "int"), min: bound, max: bound }),
  )),
  v.maxLength(16),
);

/** The values of a type. The literals in the code that is compared are among its boundaries. */
export function domainOf({ type, min, max }: ArgumentType, code: string): Domain<Json> {
  const [, item = "", brackets = ""] = TYPE.exec(type)!;
  if (brackets) return listsOf(domainOf({ type: type.slice(0, -2), min, max }, code));
  if (item !== "bool" && item !== "string") {
    return item === "float" ? floats(code, min, max) : integers(item, code, min, max);
  }
  if ((min ?? max) !== undefined) throw new Inconclusive(`"min" and "max" are for numbers, not for a ${item}`);
  return item === "bool" ? { boundaries: [false, true], draw: (random) => random.below(2) === 1 } : strings(code);
}

function literalsIn(code: string, pattern: RegExp): string[] {
  return [...new Set(code.matchAll(pattern).map((match) => match.at(-1)!))].slice(0, MAX_HINTS);
}

function integers(type: string, code: string, min = -Infinity, max = Infinity): Domain<Json> {
  const bits = BigInt(/\d+/.exec(type)?.[0] ?? 32);
  const [lowest, highest] = type[0] === "u" ? [0n, (1n << bits) - 1n] : [-1n << bits - 1n, (1n << bits - 1n) - 1n];
  const [low, high] = [
    min > lowest ? BigInt(Math.ceil(min)) : lowest,
    max < highest ? BigInt(Math.floor(max)) : highest,
  ];
  if (low > high) throw new Inconclusive(`no ${type} lies between "min" and "max"`);
  const hints = literalsIn(code.replace(/(?<=\d)_(?=\d)/g, ""), /(?<![\w.])(0x[\da-f]{1,16}|\d{1,20})/gi).map(BigInt);
  const { boundaries, draw } = integersIn(low, high, hints);
  // JSON cannot hold 64 bits, and JavaScript takes them as a bigint.
  const json = (value: bigint): Json => bits === 64n ? { $int: String(value) } : Number(value);
  return { boundaries: boundaries.map(json), draw: (random) => json(draw(random)) };
}

function floats(code: string, min = -Number.MAX_VALUE, max = Number.MAX_VALUE): Domain<Json> {
  if (min > max) throw new Inconclusive('no float lies between "min" and "max"');
  const hints = literalsIn(code, /(?<![\w.])(\d{1,20}(?:\.\d{1,20})?)/g).map(Number);
  const isInside = (value: number): boolean => value >= min && value <= max;
  return {
    boundaries: [...new Set([...FLOATS, min, max, ...hints].filter(isInside))],
    draw(random) {
      const share = random.below(2 ** 53) / 2 ** 53;
      const value = (2 * share - 1) * 10 ** random.below(7);
      return isInside(value) ? value : Math.min(max, Math.max(min, min * (1 - share) + max * share));
    },
  };
}

function strings(code: string): Domain<Json> {
  const hints = literalsIn(code, /(["'`])([^"'`\\\n\0]{1,40})\1/g).map((hint) => hint.toWellFormed());
  return {
    boundaries: [...new Set([...STRINGS, ...hints])],
    draw: (random) => Array.from({ length: random.below(13) }, () => random.pick([...CHARACTERS, ...hints])).join(""),
  };
}

function listsOf(items: Domain<Json>): Domain<Json> {
  const first = items.boundaries.slice(0, MAX_ITEMS);
  const singles = items.boundaries.map((item) => [item]);
  return {
    boundaries: [[], singles[0]!, [first[0]!, first[0]!], first, first.toReversed(), ...singles.slice(1)],
    draw(random) {
      const pool = Array.from({ length: 1 + random.below(MAX_ITEMS) }, () => items.draw(random));
      return Array.from({ length: random.below(MAX_ITEMS) }, () => random.pick(pool));
    },
  };
}
