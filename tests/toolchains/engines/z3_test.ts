import { Launcher } from "../../../src/facts/engines/launcher.ts";
import { z3 } from "../../../src/facts/engines/z3.ts";
import { evaluate } from "../../../src/facts/behavior/evaluate.ts";
import { type Operator, OPERATORS } from "../../../src/facts/behavior/operators.ts";
import { SmtScript } from "../../../src/facts/behavior/smt.ts";
import { expectVerdicts } from "../../binaries/support.ts";
import { assert } from "../../support/deps.ts";
import "./tools.ts";

const prove = (a: string, b: string, rest = {}) => ({ kind: "prove_equiv", a, b, ...rest });

Deno.test("an identity is proved, and a difference on a single input is found", async () => {
  const [proved, needle] = await expectVerdicts({}, [
    [prove("(x ^ y) + 2 * (x & y)", "x + y"), "VERIFIED", /all unsigned 64-bit inputs/],
    [prove("x * 0x9e3779b1 == 0x12345678 ? 0 : x", "x", { bits: 32 }), "REFUTED"],
    [prove("x / 2", "x >> 1", { bits: 16 }), "VERIFIED"],
    [prove("x / 2", "x >> 1", { bits: 16, signed: true }), "REFUTED"],
    [prove("x + 1 > x", "1", { bits: 7 }), "REFUTED"],
    [prove("zero + bits", "bits + zero"), "VERIFIED"],
    [prove("1", "2"), "REFUTED"],
  ]);
  assert.deepEqual([proved!.basis, proved!.weight, proved!.engine.name], ["proved", 0, "z3"]);
  const { inputs: { x } } = needle!.counterexample as { inputs: { x: number } };
  assert.equal(Math.imul(x, 0x9e3779b1), 0x12345678);
});

Deno.test("a division by zero, an impossible premise or a time-out proves nothing", async () => {
  const identity = ["x / y * y + x % y", "x"] as const;
  await expectVerdicts({}, [
    [prove(...identity, { bits: 6 }), "INCONCLUSIVE", /"y":0} divides by zero/],
    [prove(...identity, { bits: 6, assume: "y != 0" }), "VERIFIED"],
    [prove("y ? y / y : 1", "1", { bits: 8 }), "VERIFIED"],
    [prove("x", "y", { assume: "x < 0" }), "INCONCLUSIVE", /no input satisfies/],
    [prove(...identity, { bits: 256, assume: "y != 0", timeout: 1 }), "INCONCLUSIVE", /Z3 did not finish within 1 s/],
  ]);
});

Deno.test("each operator means to Z3 what it means to the evaluator, on all 3-bit operands", async () => {
  const solve = z3(new Launcher(Deno.cwd(), true));
  for (const width of [{ bits: 3, signed: false }, { bits: 3, signed: true }]) {
    for (const [operator, { arity }] of Object.entries(OPERATORS)) {
      const script = new SmtScript(width, []);
      const agreements = Array.from({ length: 8 ** arity }, (_, digits) => {
        const operands = Array.from({ length: arity }, (_, index) => ({ constant: BigInt(digits >> 3 * index & 7) }));
        const expression = { operator: operator as Operator, operands };
        const [{ value, fails }, result] = [script.define(expression), evaluate(expression, width, new Map())];
        return result === undefined ? fails : `(and (not ${fails}) (= ${value} (_ bv${BigInt.asUintN(3, result)} 3)))`;
      });
      const { model } = await solve(script.asserting(`(not (and ${agreements.join(" ")}))`), 20);
      assert.equal(model, undefined, `${operator}, signed: ${width.signed}`);
    }
  }
});
