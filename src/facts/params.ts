// Schemas for the parameters that several kinds share. Each gives one spelling for one meaning.

import * as v from "../host/libraries/valibot.ts";
import { oneOf } from "../host/parsing/mod.ts";

const INTEGER_HINT = 'write a whole number, or a string such as "0x3c"; above 2^53 only a string is exact';

/** A whole number of any size, given as a number or as a decimal or `0x` string. It comes out in decimal. */
export const bigInteger: v.GenericSchema<unknown, string> = v.pipe(
  v.custom<number | string>(
    (value) =>
      Number.isSafeInteger(value) || (typeof value === "string" && /^(-?\d{1,200}|0x[\da-f]{1,200})$/i.test(value)),
    (issue) => `expected an exact whole number, found ${issue.received}\n${INTEGER_HINT}`,
  ),
  v.transform((value) => BigInt(value).toString()),
);

/** A whole number such as an offset or a length. */
export const integer: v.GenericSchema<unknown, number> = v.pipe(bigInteger, v.transform(Number));

/** Bytes in hex, in either case, with any separators, `0x` or `\x`. They come out in lower case, with nothing between. */
export const hexBytes: v.GenericSchema<unknown, string> = hexMatching(/^[\da-f]*$/, '"4d5a" or "4D 5A"');

/** Like `hexBytes`, where `??` stands for any byte. */
export const hexPattern: v.GenericSchema<unknown, string> = hexMatching(/^[\da-f?]*$/, '"4d 5a ?? 00"');

function hexMatching(digits: RegExp, example: string): v.GenericSchema<unknown, string> {
  const message = `expected pairs of hex digits\nwrite bytes as a string, like ${example}`;
  const wordsOf = (text: string): string[] =>
    text.toLowerCase().split(/[\s:,]+|\b-\b|\\x/).map((word) => word.replace(/^0x/, ""));
  const isWhole = (word: string): boolean => word.length % 2 === 0 && !word.replace(/\?\?|[^?]{2}/g, "");
  return v.pipe(
    v.string(message),
    v.check((text) => wordsOf(text).every((word) => digits.test(word) && isWhole(word)), message),
    v.transform((text) => wordsOf(text).join("")),
  );
}

/** One of a few words, in any letter case and with or without hyphens: "SHA-256" is "sha256". */
export function spelling<const Words extends readonly string[]>(words: Words): v.GenericSchema<unknown, Words[number]> {
  const bare = (word: unknown): string => String(word).toLowerCase().replace(/[-_]/g, "");
  return v.pipe(
    v.unknown(),
    v.transform((given) => words.find((word) => bare(word) === bare(given)) ?? given),
    oneOf(words),
  );
}

/** A string with something in it, such as a path. */
export const filledString: v.GenericSchema<unknown, string> = v.pipe(
  v.string(),
  v.nonEmpty("this is empty\ngive it a value, or leave it out"),
);
