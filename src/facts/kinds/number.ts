import * as v from "../../host/libraries/valibot.ts";
import { listed } from "../../host/mod.ts";
import { asJson, isRounded } from "../data_file.ts";
import type { Span } from "../fact.ts";
import { absence, FIELD, readField, valueSpans } from "../field.ts";
import { type Context, defineKind, Inconclusive, type Judgement, type Kind, type ParamsOf } from "../kind.ts";
import { lineSpan, scanLines } from "../line_search.ts";
import { firstGroup, lineMatcher, regex } from "../regex.ts";
import { shown } from "../shown.ts";
import { strengthOf } from "../strength.ts";

const BOUND_WEIGHT = 0.5;

const finite = v.pipe(v.number(), v.finite());

const NUMBER = {
  ...FIELD,
  pointer: v.optional(FIELD.pointer, ""),
  pattern: v.optional(regex),
  min: v.optional(finite),
  max: v.optional(finite),
  expected: v.optional(finite),
  tolerance: v.optional(v.pipe(finite, v.minValue(0))),
  relative_tolerance: v.optional(v.pipe(finite, v.minValue(0))),
};

/** A number against bounds or a tolerance. */
export const number: Kind = defineKind({
  summary:
    "the number at `pointer`, or in the group of `pattern`, is within `min` and `max`, or `expected` within `tolerance` or `relative_tolerance`",
  params: NUMBER,
  observable: true,
  asserts: ({ min, max, expected }) => (min ?? max ?? expected) !== undefined,
  async judge(params, context) {
    const [low, high] = rangeOf(params);
    const { value, place, about } = await (params.pattern === undefined ? inField : inText)(params, context);
    if (isRounded(value) && (value === low || value === high)) {
      throw new Inconclusive("integers above 2^53 cannot be compared exactly");
    }
    const holds = low <= value && value <= high;
    const miss = value < low ? `, below ${low}` : `, above ${high}`;
    return {
      holds,
      actual: value,
      detail: `${place} is ${value}${holds || context.observe ? "" : miss}`,
      strength: low === high ? strengthOf(String(value)) : boundStrength(value, low, high),
      about,
    };
  },
});

/** A number, where it was read, and the knowledge of it. */
interface Reading {
  readonly value: number;
  readonly place: string;
  readonly about: readonly Span[];
}

async function inField(params: ParamsOf<typeof NUMBER>, context: Context): Promise<Reading> {
  const field = await readField(params, context);
  if (field.missing !== undefined) throw new Inconclusive(absence(field, false).detail);
  const value = typeof field.value === "bigint" ? Number(field.value) : field.value;
  const place = field.pointer || "the document";
  if (typeof value === "number" && Number.isFinite(value)) return { value, place, about: valueSpans(field) };
  throw new Inconclusive(`${place} is ${shown(asJson(value))}, which is not a finite number`);
}

/** Of several matching lines none is picked: the claimant would get to choose the best run. */
async function inText({ pattern = "", pointer }: ParamsOf<typeof NUMBER>, context: Context): Promise<Reading> {
  if (pointer !== "") throw new Inconclusive('give "pointer" or "pattern", and not both');
  const source = await context.subject();
  const { numbers, first } = await scanLines(source, { matches: lineMatcher(pattern) }, context);
  if (!first) throw new Inconclusive("no line matches the pattern");
  if (numbers.length > 1) {
    throw new Inconclusive(`the pattern must match one line, and matches ${listed(numbers.map(String))}`);
  }
  const text = firstGroup(pattern, first.text).trim();
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(value)) {
    throw new Inconclusive(`line ${first.number} gives ${shown(text)}, which is no plain number`);
  }
  return { value, place: `the number on line ${first.number}`, about: [lineSpan(source, first.number)] };
}

function rangeOf(params: ParamsOf<typeof NUMBER>): [low: number, high: number] {
  const { min = -Infinity, max = Infinity, expected, tolerance, relative_tolerance: relative } = params;
  if (expected === undefined) {
    if ((tolerance ?? relative) !== undefined) throw new Inconclusive('a tolerance needs an "expected" value');
    return [min, max];
  }
  const slack = Math.max(tolerance ?? 0, (relative ?? 0) * Math.abs(expected));
  // In binary 0.7 + 0.1 falls short of 0.8, and people mean decimals.
  const decimal = (bound: number): number => slack === 0 || Number.isInteger(bound) ? bound : +bound.toPrecision(15);
  return [Math.max(min, decimal(expected - slack)), Math.min(max, decimal(expected + slack))];
}

/** A bound counts in full if it is within a tenth of the value, and less in proportion as it is further away. */
function boundStrength(value: number, low: number, high: number): Judgement["strength"] {
  const gap = Math.max(...[low, high].filter(Number.isFinite).map((bound) => Math.abs(bound - value)));
  const tightness = gap === 0 ? 1 : Math.min(1, Math.abs(value) / 10 / gap);
  return { weight: BOUND_WEIGHT * tightness, discount: tightness < 1 ? "the bound is loose" : undefined };
}
