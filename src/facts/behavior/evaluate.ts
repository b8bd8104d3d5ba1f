import * as v from "../../host/libraries/valibot.ts";
import type { Json } from "../../host/mod.ts";
import { jsonInteger } from "../json_integer.ts";
import { Inconclusive } from "../kind.ts";
import { constantsOf, type Expression, parseExpression } from "./expression.ts";
import { type Operator, OPERATORS, type Width, wrap } from "./operators.ts";

/** An expression as a claim gives it. A bare number will do. */
export const expressionText: v.GenericSchema<unknown, string> = v.pipe(
  v.union([v.string(), v.pipe(v.number(), v.safeInteger())], 'expected an expression\nwrite it like "(x ^ y) + 1"'),
  v.transform((given) => String(given).trim().replace(/\s+/g, " ")),
);

/** Reads an expression whose constants must fit a width. */
export function readExpression(text: string, what: string, { bits }: Width): Expression {
  const expression = parseExpression(text, what);
  const tooLarge = constantsOf([expression]).find((constant) => constant >> BigInt(bits) !== 0n);
  if (tooLarge === undefined) return expression;
  throw new Inconclusive(`${tooLarge} in ${what} does not fit ${bits} bits: set "bits"`);
}

/** Whether an operator fails when its second operand is zero. */
export function divides(operator: Operator): boolean {
  return operator === "/" || operator === "%";
}

/** For each operand that is not always evaluated, whether it takes a first operand that is true. */
export const GUARDS: Partial<Record<Operator, Readonly<Record<number, boolean>>>> = {
  "&&": { 1: true },
  "||": { 1: false },
  "?:": { 1: true, 2: false },
};

/** The value of an expression. Undefined if it divides by zero. */
export function evaluate(
  expression: Expression,
  width: Width,
  values: ReadonlyMap<string, bigint>,
): bigint | undefined {
  if ("constant" in expression) return wrap(width, expression.constant);
  if ("variable" in expression) return wrap(width, values.get(expression.variable)!);
  const { operator } = expression;
  const operands: bigint[] = [];
  for (const [index, operand] of expression.operands.entries()) {
    const isSkipped = GUARDS[operator]?.[index] === (operands[0] === 0n);
    const value = isSkipped ? 0n : evaluate(operand, width, values);
    if (value === undefined) return undefined;
    operands.push(value);
  }
  const [a = 0n, b = 0n, c = 0n] = operands;
  return divides(operator) && b === 0n ? undefined : wrap(width, OPERATORS[operator].apply(width, a, b, c));
}

/** Variables and their values, in JSON. */
export function jsonValues(values: ReadonlyMap<string, bigint>): Json {
  return Object.fromEntries([...values].map(([name, value]) => [name, jsonInteger(value)]));
}
