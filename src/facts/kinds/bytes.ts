import * as v from "../../host/libraries/valibot.ts";
import { counted, encodeText, listed } from "../../host/mod.ts";
import { defineKind, Inconclusive, type Judgement, type Kind, type Kinds } from "../kind.ts";
import { bigInteger, hexBytes, hexPattern, integer, spelling } from "../params.ts";
import { byteSpan, hexOffset, type Located, POSITION, readAt } from "../position.ts";
import { ANY_BYTE, findBytes, MANY, MAX_WILDCARD_PATTERN } from "../search.ts";
import { type Source, topicOf } from "../source.ts";
import { strengthOf } from "../strength.ts";

const OBSERVED_BYTES = 16;
const MAX_OBSERVED_BYTES = 65536;
const SHOWN_OFFSETS = 3;

const bytesAt = defineKind({
  summary: "the bytes at `offset` are `expected` (hex); to observe, give `length`",
  params: { ...POSITION, expected: v.optional(hexBytes), length: v.optional(integer) },
  observable: true,
  asserts: ({ expected }) => Boolean(expected),
  async judge(params, context) {
    const source = await context.subject();
    const expected = Uint8Array.fromHex(params.expected ?? "");
    const fitting = Math.max(1, Math.min(OBSERVED_BYTES, source.size - params.offset));
    const length = params.length ?? (expected.length || fitting);
    if (context.observe && (length < 1 || length > MAX_OBSERVED_BYTES)) {
      throw new Inconclusive(`"length" must be from 1 to ${MAX_OBSERVED_BYTES}`);
    }
    if (!context.observe && length !== expected.length) {
      throw new Inconclusive(`"length" is ${length}, and "expected" has ${counted(expected.length, "byte")}`);
    }
    const seen = await readAt(source, params, length);
    const judgement = await compare(source, seen, context.observe ? undefined : expected, seen.bytes.toHex());
    return { ...judgement, quote: params.expected };
  },
});

function unsignedAt(width: 2 | 4 | 8): Kind {
  const fits = (value: string): boolean => BigInt.asUintN(width * 8, BigInt(value)) === BigInt(value);
  const range = `this does not fit ${width * 8} unsigned bits\ngive a number from 0 to ${2n ** BigInt(width * 8) - 1n}`;
  return defineKind({
    summary: `the unsigned ${width * 8}-bit integer at \`offset\` is \`expected\`; \`endian\` is "le" or "be"`,
    params: {
      ...POSITION,
      expected: v.optional(v.pipe(bigInteger, v.check(fits, range))),
      endian: v.optional(v.pipe(spelling(["le", "be", "little", "big"]), v.transform((word) => `${word[0]}e`)), "le"),
    },
    observable: true,
    asserts: ({ expected }) => expected !== undefined,
    async judge(params, context) {
      const source = await context.subject();
      const inOrder = (bytes: Uint8Array): Uint8Array => params.endian === "le" ? bytes.toReversed() : bytes;
      const seen = await readAt(source, params, width);
      const value = BigInt(`0x${inOrder(seen.bytes).toHex()}`);
      const expected = inOrder(Uint8Array.fromHex(BigInt(params.expected ?? 0).toString(16).padStart(width * 2, "0")));
      const shown = `${value} (${hexOffset(value)})`;
      const judgement = await compare(source, seen, context.observe ? undefined : expected, shown);
      const isSwapped = !judgement.holds && expected.toReversed().toHex() === seen.bytes.toHex();
      return {
        ...judgement,
        actual: value <= Number.MAX_SAFE_INTEGER ? Number(value) : value.toString(),
        detail: judgement.detail + (isSwapped ? "; it matches in the other byte order" : ""),
        quote: params.expected,
      };
    },
  });
}

/** Compares bytes with what was expected of them, and looks for those elsewhere if they differ. */
async function compare(
  source: Source,
  seen: Located,
  expected: Uint8Array | undefined,
  shown: string,
): Promise<Judgement> {
  const actual = seen.bytes.toHex();
  const holds = !expected || expected.toHex() === actual;
  const offsets = expected ? await findBytes(source, expected, holds ? MANY : SHOWN_OFFSETS) : [];
  const judgement: Judgement = {
    holds,
    actual,
    detail: `${shown} at ${hexOffset(seen.offset)}`,
    strength: strengthOf(seen.bytes, offsets.length),
    about: [byteSpan(source, seen.offset, seen.bytes.length)],
  };
  if (holds) return judgement;
  const elsewhere = offsets.length === 0 ? "nowhere in the file" : `at ${listed(offsets.map(hexOffset))}`;
  return {
    ...judgement,
    detail: `${judgement.detail}; the expected value is ${elsewhere}`,
    reveals: offsets.map((offset) => byteSpan(source, offset, seen.bytes.length)),
  };
}

const patternPresent = defineKind({
  summary: "the hex `pattern`, in which `??` is any byte, occurs",
  params: { pattern: v.optional(hexPattern, "") },
  observable: true,
  asserts: ({ pattern }) => /[^?]/.test(pattern),
  async judge({ pattern }, context) {
    const bytes = (pattern.match(/../g) ?? []).map((pair) => pair === "??" ? ANY_BYTE : parseInt(pair, 16));
    if (bytes.includes(ANY_BYTE) && bytes.length > MAX_WILDCARD_PATTERN) {
      throw new Inconclusive(`a pattern with wildcards can have at most ${MAX_WILDCARD_PATTERN} bytes`);
    }
    return { ...await presence(await context.subject(), bytes), quote: pattern };
  },
});

const ENCODERS = {
  "utf-8": encodeText,
  "utf-16le": (text: string) => utf16(text, true),
  "utf-16be": (text: string) => utf16(text, false),
};

function utf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

const stringPresent = defineKind({
  summary: 'the text `value` occurs; `encoding` is "utf-8", "utf-16le" or "utf-16be"',
  params: {
    value: v.optional(v.string(), ""),
    encoding: v.optional(spelling(["utf-8", "utf-16le", "utf-16be"]), "utf-8"),
  },
  observable: true,
  asserts: ({ value }) => value !== "",
  async judge({ value, encoding }, context) {
    if (!value.isWellFormed()) throw new Inconclusive('"value" holds half of a surrogate pair');
    const source = await context.subject();
    const judgement = await presence(source, ENCODERS[encoding](value));
    if (judgement.holds) return { ...judgement, strength: strengthOf(value, judgement.about!.length), quote: value };

    const other = encoding === "utf-8" ? "utf-16le" : "utf-8";
    const inOther = await presence(source, ENCODERS[other](value));
    if (!inOther.holds) return judgement;
    return {
      ...judgement,
      detail: `not found as ${encoding}; as ${other} it is ${inOther.detail}`,
      reveals: inOther.about,
    };
  },
});

async function presence(source: Source, pattern: Uint8Array | readonly number[]): Promise<Judgement> {
  const literal = Uint8Array.from([...pattern].filter((byte) => byte !== ANY_BYTE));
  if (literal.length === 0) throw new Inconclusive("there is nothing to look for");
  const offsets = await findBytes(source, pattern);
  const times = offsets.length === MANY ? `${MANY} times or more` : counted(offsets.length, "time");
  return {
    holds: offsets.length > 0,
    actual: { count: offsets.length, offsets: offsets.slice(0, SHOWN_OFFSETS) },
    detail: offsets.length === 0 ? "not found" : `found ${times}, first at ${hexOffset(offsets[0]!)}`,
    strength: strengthOf(literal, offsets.length),
    // Wildcards show no knowledge, so padding a known pattern with them must not make it look new.
    about: offsets.flatMap((offset) =>
      literalRuns(pattern).map(([at, length]) => byteSpan(source, offset + at, length))
    ),
  };
}

function literalRuns(pattern: Uint8Array | readonly number[]): [at: number, length: number][] {
  const runs: [number, number][] = [];
  pattern.forEach((byte, at) => {
    if (byte === ANY_BYTE) return;
    if (at > 0 && pattern[at - 1] !== ANY_BYTE) runs.at(-1)![1]++;
    else runs.push([at, 1]);
  });
  return runs;
}

const fileHash = defineKind({
  summary: 'the file\'s hash is `expected`; `algorithm` is "sha256" or "blake3"',
  params: {
    expected: v.optional(
      v.pipe(hexBytes, v.regex(/^(.{64})?$/, "expected 64 hex digits\ngive the whole SHA-256 or BLAKE3 hash")),
    ),
    algorithm: v.optional(spelling(["sha256", "blake3"]), "sha256"),
  },
  observable: true,
  asserts: ({ expected }) => Boolean(expected),
  async judge({ expected, algorithm }, context) {
    const source = await context.subject();
    const actual = source.input[algorithm];
    return {
      holds: actual === expected,
      actual,
      detail: `${algorithm} ${actual}`,
      strength: source.size > 0 ? { weight: 1 } : { weight: 0, discount: "the file is empty" },
      about: [[topicOf(source, "hash"), 0, 1]],
      quote: expected,
    };
  },
});

/** Claims about a file's bytes. */
export const BYTE_KINDS: Kinds = {
  bytes_at: bytesAt,
  u16_at: unsignedAt(2),
  u32_at: unsignedAt(4),
  u64_at: unsignedAt(8),
  pattern_present: patternPresent,
  string_present: stringPresent,
  file_hash: fileHash,
};
