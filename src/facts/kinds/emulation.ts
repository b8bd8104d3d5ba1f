import * as v from "../../host/libraries/valibot.ts";
import { counted, isRecord, type Json } from "../../host/mod.ts";
import { closedObject, oneOf } from "../../host/parsing/mod.ts";
import { evaluate, expressionText, jsonValues, readExpression } from "../behavior/evaluate.ts";
import { constantsOf, type Expression, variablesOf } from "../behavior/expression.ts";
import { type Width, wrap } from "../behavior/operators.ts";
import { SAMPLING, TIMEOUT } from "../behavior/params.ts";
import { bitsOf, type Convention, conventionOf, CONVENTIONS, programOf } from "../behavior/program.ts";
import { inputsFrom, integersIn } from "../behavior/samples.ts";
import { strengthOfAgreement } from "../behavior/strength.ts";
import { CODE_PLACE, type MachineCode, machineCodeAt } from "../binaries/machine_code.ts";
import type { Span } from "../fact.ts";
import { type Context, defineKind, Inconclusive, type Kinds, type ParamsOf } from "../kind.ts";
import { bigInteger, filledString, integer } from "../params.ts";
import { shown } from "../shown.ts";
import { topicOf } from "../source.ts";
import { CHEAP, SELF_SUPPLIED } from "../strength.ts";

const RESULT_WEIGHT = 0.5;
const MAX_ARGUMENTS = 8;
const FEWEST_INPUTS = 16;

const registerName = v.pipe(v.string(), v.toLowerCase());
const registerValues = v.record(registerName, bigInteger);
const MAX_STEPS = { max_steps: v.optional(v.pipe(integer, v.minValue(1), v.maxValue(1e9)), 100_000) };

const emulateResult = defineKind({
  summary: "run from `registers`, the code at `offset` or `symbol` ends with the registers `expected`",
  params: {
    ...CODE_PLACE,
    ...TIMEOUT,
    ...MAX_STEPS,
    registers: v.optional(registerValues, {}),
    expected: v.optional(registerValues, {}),
  },
  aliases: { expected_registers: "expected", expect_registers: "expected", initial_registers: "registers" },
  observable: true,
  asserts: ({ expected }) => Object.keys(expected).length > 0,
  async judge(params, context) {
    const { registers, expected, max_steps, timeout } = params;
    const code = await machineCodeAt(params, context);
    const program = await programOf(code, params.length !== undefined);
    const claim = { kind: "emulate_result", observe: context.observe, program, registers, expected, max_steps };
    const { engine, verdict, actual, detail, weight } = await context.engines.emulate(claim, timeout);
    // The adapter gives no weight to registers that the code left as they were.
    const strength = code.isInline ? SELF_SUPPLIED : weight === 0 ? CHEAP : { weight: RESULT_WEIGHT };
    return { holds: verdict === "VERIFIED", actual, detail, engine, strength, about: [spanOf(code, "result")] };
  },
});

const CALLING = {
  convention: v.optional(oneOf(Object.keys(CONVENTIONS) as Convention[])),
  arg_registers: v.optional(v.array(registerName)),
  result_register: v.optional(registerName),
};

const CALLEE = closedObject({ ...CODE_PLACE, ...CALLING, path: v.optional(filledString) });
type Callee = v.InferOutput<typeof CALLEE>;

const BEHAVIOR = {
  ...CODE_PLACE,
  ...CALLING,
  ...SAMPLING,
  ...MAX_STEPS,
  expression: v.optional(expressionText),
  reference: v.optional(v.pipe(v.unknown(), v.transform((code) => isRecord(code) ? code : { code }), CALLEE)),
  args: v.optional(
    v.lazy((given) =>
      Array.isArray(given)
        ? v.pipe(v.array(filledString), v.maxLength(MAX_ARGUMENTS))
        : v.pipe(integer, v.minValue(0), v.maxValue(MAX_ARGUMENTS))
    ),
  ),
  assume: v.optional(expressionText),
  bits: v.optional(v.picklist([8, 16, 32, 64])),
  signed: v.optional(v.boolean(), false),
};
type Behavior = ParamsOf<typeof BEHAVIOR>;

const behaviorEquiv = defineKind({
  summary: "the machine code at `offset` or `symbol` computes `expression`, or does as the code at `reference` does",
  params: BEHAVIOR,
  aliases: { expr: "expression", width: "bits" },
  asserts: ({ expression, reference }) => (expression ?? reference) !== undefined,
  async judge(params, context) {
    if (params.expression !== undefined && params.reference) {
      throw new Inconclusive('give "expression" or "reference", not both');
    }
    const code = await machineCodeAt(params, context);
    const other = params.reference && await referenceOf(params.reference, code, context);
    const width = { bits: params.bits ?? bitsOf(code.architecture), signed: params.signed };
    const expression = params.expression === undefined
      ? undefined
      : readExpression(params.expression, '"expression"', width);
    const { names, inputs } = inputsFor(params, expression, width);
    const expected = expression && inputs.map((values) => {
      const value = evaluate(expression, width, values);
      if (value !== undefined) return String(value);
      throw new Inconclusive(
        `on ${shown(jsonValues(values))}, the expression divides by zero: rule that out with "assume"`,
      );
    });

    const { engine, verdict, actual, detail, counterexample } = await context.engines.emulate({
      kind: "behavior_equiv",
      ...width,
      max_steps: params.max_steps,
      program: await calleeOf(code, params, names.length, width),
      reference: other && await calleeOf(other, params.reference!, names.length, width),
      names,
      inputs: inputs.map((values) => [...values.values()].map(String)),
      expected,
    }, params.timeout);
    if (verdict !== "VERIFIED") {
      return { holds: false, actual, detail, counterexample, engine, strength: { weight: 0 } };
    }

    const own = [code, other].find((side) => side && !side.isInline);
    const results = isRecord(actual) ? Number(actual.results) : 0;
    return {
      holds: true,
      actual,
      detail: `tested, not proved: it agrees on ${counted(inputs.length, "input")} of ${width.bits} bits (${
        names.join(", ")
      })`,
      basis: "tested",
      engine,
      strength: own ? strengthOfAgreement(results, other !== undefined && await isCopy(code, other)) : SELF_SUPPLIED,
      about: own && [spanOf(own, "behaviour")],
    };
  },
});

/** Bare code is taken to be for the same processor as the code that it is compared with. */
function referenceOf(reference: Callee, code: MachineCode, context: Context): Promise<MachineCode> {
  const isInSameFile = reference.path === undefined && reference.code === undefined;
  const inherited = isInSameFile ? code.image?.architecture ?? code.architecture : reference.code && code.architecture;
  return machineCodeAt({ ...reference, arch: reference.arch ?? inherited }, context, reference.path);
}

function inputsFor(
  params: Behavior,
  expression: Expression | undefined,
  width: Width,
): { names: string[]; inputs: Map<string, bigint>[] } {
  const assume = readExpression(params.assume ?? "1", '"assume"', width);
  const expressions = expression ? [expression, assume] : [assume];
  const names = argumentNames(params, variablesOf(expressions));
  const half = 1n << BigInt(width.bits - 1);
  const hints = constantsOf(expressions).map((constant) => wrap(width, constant));
  const domain = width.signed ? integersIn(-half, half - 1n, hints) : integersIn(0n, 2n * half - 1n, hints);
  const all = inputsFrom(names.map(() => domain), params.samples, params.seed)
    .map((values) => new Map(names.map((name, index) => [name, values[index]!])));
  const inputs = all.filter((values) => evaluate(assume, width, values));
  if (inputs.length >= Math.min(FEWEST_INPUTS, all.length)) return { names, inputs };
  throw new Inconclusive(
    `only ${inputs.length} of ${all.length} inputs satisfy "assume": widen it, or raise "samples"`,
  );
}

/** Unless `args` names them, x0, x1, … are arguments by their number, and other variables in alphabetical order. */
function argumentNames({ args, arg_registers, reference }: Behavior, variables: readonly string[]): string[] {
  const count = typeof args === "number" ? args : arg_registers?.length;
  if (reference && (args ?? count) === undefined) throw new Inconclusive('say how many arguments there are, in "args"');
  const isNumbered = variables.every((name) => /^x[0-7]$/.test(name));
  const used = isNumbered ? Number(variables.at(-1)?.slice(1) ?? -1) + 1 : variables.length;
  const names = Array.isArray(args)
    ? args
    : Array.from({ length: count ?? used }, (_, index) => (isNumbered ? undefined : variables[index]) ?? `x${index}`);
  const stranger = variables.find((name) => !names.includes(name));
  if (stranger !== undefined) throw new Inconclusive(`${stranger} is not among the arguments: list them all in "args"`);
  if (new Set(names).size < names.length) throw new Inconclusive("two arguments have one name");
  if (names.length > MAX_ARGUMENTS) throw new Inconclusive(`there are more than ${MAX_ARGUMENTS} arguments`);
  return names;
}

async function calleeOf(code: MachineCode, callee: Callee, count: number, { bits }: Width): Promise<Json> {
  const name = callee.convention ?? conventionOf(code);
  const convention = CONVENTIONS[name];
  const registers = callee.arg_registers ?? convention.registers;
  if (convention.architecture !== code.architecture) throw new Inconclusive(`${name} is not for ${code.architecture}`);
  if (bits > bitsOf(code.architecture)) throw new Inconclusive(`${code.architecture} has no ${bits}-bit registers`);
  if (registers && registers.length < count) {
    throw new Inconclusive(`there are ${counted(count, "argument")}, and registers for ${registers.length}`);
  }
  const program = await programOf(code, callee.length !== undefined);
  return { ...program, arg_registers: registers ?? null, result_register: callee.result_register ?? null };
}

/** Whether two pieces of code are the same bytes, as far as both go or as far as a function is likely to. */
async function isCopy(one: MachineCode, other: MachineCode): Promise<boolean> {
  const length = Math.min(one.end - one.offset, other.end - other.offset, 4096);
  const [a, b] = await Promise.all([one, other].map(({ source, offset }) => source.read(offset, length)));
  return a!.toHex() === b!.toHex();
}

function spanOf({ source, offset }: MachineCode, aspect: string): Span {
  return [topicOf(source, `${aspect} at ${offset}`), 0, 1];
}

/** Claims about what machine code does. */
export const EMULATION_KINDS: Kinds = { emulate_result: emulateResult, behavior_equiv: behaviorEquiv };
