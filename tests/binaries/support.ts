import type { CheckFactsOptions, FactResult } from "../../mod.ts";
import { check } from "../facts/support.ts";
import { assert } from "../support/deps.ts";
import type { Files } from "../support/temp_repo.ts";

/** A claim, the verdict that it must get, and what its detail must say. */
export type Expectation = [claim: object, verdict: string, detail?: RegExp];

/** Checks claims about the first of some files, and asserts how each is judged. */
export async function expectVerdicts(files: Files, expectations: Expectation[], options: CheckFactsOptions = {}) {
  const { results } = await check(files, expectations.map(([claim]) => claim), { runEngines: true, ...options });
  assertVerdicts(results, expectations);
  return results;
}

export function assertVerdicts(results: readonly FactResult[], expectations: Expectation[]) {
  for (const [index, [claim, verdict, detail = /./]] of expectations.entries()) {
    const result = results[index]!;
    assert.equal(result.verdict, verdict, `${JSON.stringify(claim)} is ${result.verdict}: ${result.detail}`);
    assert.match(result.detail, detail);
  }
}

/** The arguments that give claims to `assay check`. */
export function claimFlags(...claims: object[]) {
  return claims.flatMap((claim) => ["--claim", JSON.stringify(claim)]);
}
