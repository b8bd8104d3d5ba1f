import * as v from "../../host/libraries/valibot.ts";
import { divides, evaluate, expressionText, jsonValues, readExpression } from "../behavior/evaluate.ts";
import { partsOf, variablesOf } from "../behavior/expression.ts";
import { wrap } from "../behavior/operators.ts";
import { TIMEOUT } from "../behavior/params.ts";
import { SmtScript } from "../behavior/smt.ts";
import type { FactEngine } from "../fact.ts";
import { jsonInteger } from "../json_integer.ts";
import { defineKind, Inconclusive, type Kinds } from "../kind.ts";
import { integer } from "../params.ts";
import { shown } from "../shown.ts";
import { SELF_SUPPLIED } from "../strength.ts";

const proveEquiv = defineKind({
  summary: "the integer expressions `a` and `b` are equal for all inputs of `bits` bits that satisfy `assume`",
  params: {
    ...TIMEOUT,
    a: expressionText,
    b: expressionText,
    assume: v.optional(expressionText),
    bits: v.optional(v.pipe(integer, v.minValue(2), v.maxValue(512)), 64),
    signed: v.optional(v.boolean(), false),
  },
  aliases: { left: "a", right: "b", lhs: "a", rhs: "b", width: "bits" },
  async judge(params, { engines }) {
    const a = readExpression(params.a, '"a"', params);
    const b = readExpression(params.b, '"b"', params);
    const assume = readExpression(params.assume ?? "1", '"assume"', params);
    const variables = variablesOf([a, b, assume]);
    const script = new SmtScript(params, variables);
    const [left, right, premise] = [script.define(a), script.define(b), script.define(assume)];
    const fails = `(or ${left.fails} ${right.fails})`;

    let engine: FactEngine | undefined;
    const inputsWhere = async (...conditions: string[]): Promise<Map<string, bigint> | undefined> => {
      const question = script.asserting(`(not ${premise.fails})`, `(distinct ${premise.value} zero)`, ...conditions);
      const { model, engine: solver } = await engines.solve(question, params.timeout);
      engine = solver;
      // The solver leaves out a variable whose value makes no difference.
      return model && new Map(variables.map((name) => [name, wrap(params, model.get(script.nameOf(name)) ?? 0n)]));
    };

    const inputs = await inputsWhere(`(not ${fails})`, `(distinct ${left.value} ${right.value})`);
    if (inputs) {
      const [valueA, valueB, allowed] = [a, b, assume].map((expression) => evaluate(expression, params, inputs));
      if (valueA === undefined || valueB === undefined || valueA === valueB || !allowed) {
        throw new Inconclusive(`the solver's counterexample, ${shown(jsonValues(inputs))}, is none`, engine);
      }
      const counterexample = { inputs: jsonValues(inputs), a: jsonInteger(valueA), b: jsonInteger(valueB) };
      return {
        holds: false,
        actual: "different",
        detail: "they differ",
        counterexample,
        strength: SELF_SUPPLIED,
        engine,
      };
    }

    const mayFail = partsOf([a, b]).some((part) => "operator" in part && divides(part.operator));
    const failing = mayFail && await inputsWhere(fails);
    if (failing) {
      const where = shown(jsonValues(failing));
      throw new Inconclusive(`they agree elsewhere, but ${where} divides by zero: rule that out with "assume"`, engine);
    }
    if (params.assume !== undefined && !await inputsWhere()) {
      throw new Inconclusive('the claim asserts nothing: no input satisfies "assume"', engine);
    }
    const domain = `all ${params.signed ? "signed" : "unsigned"} ${params.bits}-bit inputs`;
    const detail = `proved equal for ${domain}${params.assume === undefined ? "" : ` where ${params.assume}`}`;
    return { holds: true, actual: "equal", detail, basis: "proved", strength: SELF_SUPPLIED, engine };
  },
});

/** Claims that a solver proves. */
export const PROOF_KINDS: Kinds = { prove_equiv: proveEquiv };
