// Integer expressions in the syntax of C, over one fixed width.

import { suggestion } from "../../host/mod.ts";
import { Inconclusive } from "../kind.ts";
import { type Operator, OPERATORS } from "./operators.ts";

/** A parsed expression. */
export type Expression =
  | { readonly constant: bigint }
  | { readonly variable: string }
  | { readonly operator: Operator; readonly operands: readonly Expression[] };

/** From the loosest to the tightest. */
const INFIX: readonly (readonly string[])[] = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["<<", ">>", ">>>"],
  ["+", "-"],
  ["*", "/", "%"],
];
const PREFIX = new Map<string, Operator>([["-", "negate"], ["~", "~"], ["!", "!"]]);
const FUNCTIONS: readonly Operator[] = ["abs", "min", "max", "rotl", "rotr", "sar"];
const BITWISE = ["|", "^", "&"];
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const TOKEN = /\w+|>>>|<<|>>|[<>=!]=|&&|\|\||\S/g;
const MAX_TOKENS = 1000;

/** Reads an expression. `what` names it in a complaint. */
export function parseExpression(text: string, what: string): Expression {
  return new Parser(text.match(TOKEN) ?? [], what).whole();
}

/** Every part of some expressions, the expressions included. */
export function partsOf(expressions: readonly Expression[]): Expression[] {
  return expressions.flatMap((part) => "operands" in part ? [part, ...partsOf(part.operands)] : part);
}

/** The variables of some expressions, with x2 before x10. */
export function variablesOf(expressions: readonly Expression[]): string[] {
  const names = new Set(partsOf(expressions).flatMap((part) => "variable" in part ? part.variable : []));
  const key = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(10, "0"));
  return [...names].sort((a, b) => key(a) < key(b) ? -1 : 1);
}

/** The constants of some expressions. */
export function constantsOf(expressions: readonly Expression[]): bigint[] {
  return partsOf(expressions).flatMap((part) => "constant" in part ? part.constant : []);
}

class Parser {
  #at = 0;
  readonly #bracketed = new Set<Expression>();

  constructor(private readonly tokens: readonly string[], private readonly what: string) {}

  whole(): Expression {
    if (this.tokens.length > MAX_TOKENS) throw this.#mistake(`it has more than ${MAX_TOKENS} tokens`);
    const expression = this.#choice();
    if (this.#at < this.tokens.length) throw this.#unexpected("an operator");
    return expression;
  }

  #choice(): Expression {
    const condition = this.#infix(0);
    if (!this.#takes("?")) return condition;
    const chosen = this.#choice();
    this.#demand(":");
    return { operator: "?:", operands: [condition, chosen, this.#choice()] };
  }

  #infix(loosest: number): Expression {
    let left = this.#prefix();
    while (true) {
      const operator = this.tokens[this.#at] as Operator;
      const level = INFIX.findIndex((operators) => operators.includes(operator));
      if (level < loosest) return left;
      this.#at++;
      const operands = [left, this.#infix(level + 1)];
      // C and Python read both `x & 1 == 0` and `a < b < c` differently, and a proof of the wrong one would mislead.
      if ([...BITWISE, ...COMPARISONS].includes(operator) && operands.some((one) => this.#isBareComparison(one))) {
        throw this.#mistake(`put brackets to show whether "${operator}" or the comparison beside it comes first`);
      }
      left = { operator, operands };
    }
  }

  #isBareComparison(part: Expression): boolean {
    return "operator" in part && COMPARISONS.includes(part.operator) && !this.#bracketed.has(part);
  }

  #prefix(): Expression {
    const token = this.tokens[this.#at] ?? "";
    const operator = PREFIX.get(token);
    if (!operator && !/^(\(|\w+)$/.test(token)) throw this.#unexpected("a value");
    this.#at++;
    if (operator) return { operator, operands: [this.#prefix()] };
    if (token === "(") {
      const inner = this.#choice();
      this.#demand(")");
      this.#bracketed.add(inner);
      return inner;
    }
    if (/^(0|[1-9]\d*|0x[\da-f]+|0b[01]+|0o[0-7]+)$/i.test(token)) return { constant: BigInt(token) };
    if (/^\d/.test(token)) throw this.#mistake(`write ${token} like 255, 0xff or 0b101`);
    return this.#takes("(") ? this.#call(token) : { variable: token };
  }

  #call(name: string): Expression {
    const operator = FUNCTIONS.find((known) => known === name);
    if (!operator) throw this.#mistake(`unknown function "${name}": ${suggestion(name, FUNCTIONS)}`);
    const operands = [this.#choice()];
    while (operands.length < OPERATORS[operator].arity) {
      this.#demand(",");
      operands.push(this.#choice());
    }
    this.#demand(")");
    return { operator, operands };
  }

  #takes(token: string): boolean {
    const isNext = this.tokens[this.#at] === token;
    if (isNext) this.#at++;
    return isNext;
  }

  #demand(token: string): void {
    if (!this.#takes(token)) throw this.#unexpected(`"${token}"`);
  }

  #unexpected(wanted: string): Inconclusive {
    const found = this.tokens[this.#at];
    return this.#mistake(`expected ${wanted}, found ${found === undefined ? "the end" : `"${found}"`}`);
  }

  #mistake(problem: string): Inconclusive {
    return new Inconclusive(`cannot read ${this.what}: ${problem}`);
  }
}
