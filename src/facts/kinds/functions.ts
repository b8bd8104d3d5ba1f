import * as v from "../../host/libraries/valibot.ts";
import { AssayError, canonicalJson, counted, decodeText, type Json } from "../../host/mod.ts";
import { closedObject, complainAbout, conform, readDocument } from "../../host/parsing/mod.ts";
import { type ArgumentType, argumentTypes, domainOf } from "../behavior/argument_types.ts";
import { SAMPLING } from "../behavior/params.ts";
import { inputsFrom } from "../behavior/samples.ts";
import { language, sharesSource, type Side, sideOf } from "../behavior/side.ts";
import { strengthOfAgreement } from "../behavior/strength.ts";
import type { Calls, Outcome } from "../engine.ts";
import type { FactEngine } from "../fact.ts";
import { type Context, defineKind, Inconclusive, type Judgement, type Kinds, type ParamsOf } from "../kind.ts";
import { filledString } from "../params.ts";
import { shown } from "../shown.ts";
import { readWhole, topicOf } from "../source.ts";
import { SELF_SUPPLIED } from "../strength.ts";

const json = v.custom<Json>((value) => value !== undefined, "this key is missing\nadd it");
const CASES = v.array(closedObject({ args: v.array(json), expected: json }));

const PARAMS = {
  ...SAMPLING,
  candidate: v.optional(filledString),
  reference: v.optional(filledString),
  cases: v.optional(v.lazy((given) => typeof given === "string" ? filledString : CASES)),
  name: v.optional(filledString),
  reference_name: v.optional(filledString),
  language: v.optional(language),
  args: v.optional(argumentTypes),
};
type Params = ParamsOf<typeof PARAMS>;

/** An input, and what the candidate must do with it. */
interface Case {
  readonly args: readonly Json[];
  /** Undefined if the reference never got to it. */
  readonly expected: Outcome | undefined;
  readonly isRecorded?: boolean;
}

const functionsEquiv = defineKind({
  summary: "the source function `name` does as `reference` does on sampled `args`, or as recorded `cases` say",
  params: PARAMS,
  aliases: { function: "name", reference_function: "reference_name", lang: "language" },
  asserts: ({ reference, reference_name, cases = [] }) =>
    (reference ?? reference_name) !== undefined || cases.length > 0,
  async judge(params, context) {
    const candidate = await sideOf(params.candidate, params.name, params.language, context);
    const reference = await referenceOf(params, candidate, context);
    const recorded = await recordedCases(params.cases ?? [], context);
    const sampled = reference && await sampledCases(reference, candidate, params, context);
    const cases = [...recorded, ...sampled?.cases ?? []];
    if (cases.length === 0) throw new Inconclusive("the claim asserts nothing: there are no cases");

    const calls = await run(candidate, "candidate", cases.map(({ args }) => args), params, context);
    const { outcomes } = calls;
    const engine = together(calls.engine, (sampled ?? calls).engine);
    const difference = differenceIn(cases, outcomes, engine);
    if (difference) return { ...difference, engine };

    const tested = [
      recorded.length > 0 && counted(recorded.length, "recorded case"),
      sampled && `${counted(sampled.cases.length, "input")} (${sampled.types.map(({ type }) => type).join(", ")})`,
    ];
    const file = candidate.file ?? reference?.file;
    const name = candidate.file ? calls.name : sampled?.name;
    const isItself = reference !== undefined && calls.name === sampled?.name && sharesSource(candidate, reference);
    return {
      engine,
      holds: true,
      actual: { inputs: cases.length },
      detail: `tested, not proved: it agrees on ${tested.filter(Boolean).join(" and ")}`,
      basis: "tested",
      strength: file ? strengthOfAgreement(new Set(outcomes.map(canonicalJson)).size, isItself) : SELF_SUPPLIED,
      about: file && [[topicOf(file, `function ${name}`), 0, 1]],
    };
  },
});

/** Functions in two languages are judged by two engines, which a receipt names as one. */
function together(one: FactEngine, other: FactEngine): FactEngine {
  if (one.name === other.name) return one;
  return { name: `${one.name}+${other.name}`, version: `${one.version}+${other.version}` };
}

/** With only a `reference_name`, the reference is beside the candidate. */
async function referenceOf(params: Params, candidate: Side, context: Context): Promise<Side | undefined> {
  const { reference, reference_name: name, language } = params;
  if (reference === undefined) return name === undefined ? undefined : { ...candidate, name };
  return await sideOf(reference, name ?? params.name, language, context, candidate.language);
}

async function recordedCases(given: NonNullable<Params["cases"]>, context: Context): Promise<Case[]> {
  const cases = typeof given === "string"
    ? casesIn(decodeText(await readWhole(await context.open(given))), given)
    : given;
  return cases.map(({ args, expected }) => ({ args, expected: { value: expected }, isRecorded: true }));
}

function casesIn(text: string, path: string): v.InferOutput<typeof CASES> {
  try {
    return conform(CASES, readDocument(text, path).value, complainAbout(path));
  } catch (error) {
    throw error instanceof AssayError ? new Inconclusive(`${error.message}: ${error.hint}`) : error;
  }
}

async function sampledCases(
  reference: Side,
  candidate: Side,
  params: Params,
  context: Context,
): Promise<{ cases: Case[]; types: ArgumentType[] } & Calls> {
  const types = params.args ?? await integersTakenBy(reference, params, context);
  const code = `${candidate.source}\n${reference.source}`;
  const inputs = inputsFrom(types.map((type) => domainOf(type, code)), params.samples, params.seed);
  const calls = await run(reference, "reference", inputs, params, context);
  return { ...calls, types, cases: inputs.map((args, index) => ({ args, expected: calls.outcomes[index] })) };
}

async function integersTakenBy(reference: Side, params: Params, context: Context): Promise<ArgumentType[]> {
  const { arity, engine } = await run(reference, "reference", [], params, context);
  if (arity >= 1 && arity <= 16) return Array(arity).fill({ type: "int" });
  throw new Inconclusive(`the reference declares ${counted(arity, "parameter")}: give their types in "args"`, engine);
}

async function run(side: Side, role: string, inputs: Case["args"][], params: Params, context: Context): Promise<Calls> {
  try {
    return await context.engines.call(side, inputs, params.timeout);
  } catch (error) {
    if (!(error instanceof Inconclusive) || !error.engine) throw error;
    throw new Inconclusive(`the ${role} ${error.message}`, error.engine);
  }
}

/** The first input on which the two differ. If there is none, a fault on any input makes the claim inconclusive. */
function differenceIn(cases: readonly Case[], outcomes: readonly Outcome[], engine: FactEngine): Judgement | undefined {
  let fault: string | undefined;
  for (const [index, { args, expected, isRecorded }] of cases.entries()) {
    const outcome = outcomes[index];
    if (expected && "fault" in expected) fault ??= `on ${shown(args)}, the reference ${expected.fault}`;
    else if (outcome && "fault" in outcome) fault ??= `on ${shown(args)}, the candidate ${outcome.fault}`;
    else if (!expected || !outcome) fault ??= `there is no result for ${shown(args)}`;
    else {
      const other = isRecorded ? "expected" : "reference";
      const refuted = (detail: string, actual: Json, wanted: Json): Judgement => {
        const counterexample = { args, candidate: actual, [other]: wanted };
        return { holds: false, actual, detail, counterexample, strength: { weight: 0 } };
      };
      if (canonicalJson(outcome.value) !== canonicalJson(expected.value)) {
        return refuted("the results differ", outcome.value, expected.value);
      }
      if (!isRecorded && canonicalJson(outcome.changed) !== canonicalJson(expected.changed)) {
        return refuted("they leave their arguments different", outcome.changed ?? args, expected.changed ?? args);
      }
    }
  }
  if (fault) throw new Inconclusive(fault, engine);
}

/** Claims about functions in source code. */
export const FUNCTION_KINDS: Kinds = { functions_equiv: functionsEquiv };
