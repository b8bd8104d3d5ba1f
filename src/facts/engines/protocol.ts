// A claim as JSON on standard input, a verdict as JSON on standard output. docs/engines.md is the specification.

import * as v from "../../host/libraries/valibot.ts";
import { AssayError, isRecord, type Json } from "../../host/mod.ts";
import { closedObject, complainAbout, conform, oneOf, readDocument } from "../../host/parsing/mod.ts";
import type { EngineVerdict } from "../engine.ts";
import { Inconclusive } from "../kind.ts";
import { filledString } from "../params.ts";
import { failureOf, type Launcher, type Run } from "./launcher.ts";

/** A verdict goes into receipts, and so into the ledger. */
const MAX_ANSWER = 2 ** 16;

const json = v.custom<Json>(() => true);

const ANSWER = closedObject({
  verdict: oneOf(["VERIFIED", "REFUTED", "INCONCLUSIVE", "OBSERVED"]),
  version: v.optional(filledString),
  actual: v.optional(json),
  detail: v.optional(v.string()),
  basis: v.optional(oneOf(["proved", "tested"])),
  counterexample: v.optional(json),
  weight: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  reads: v.optional(v.array(filledString), []),
});

/** Has an engine judge one claim. An answer that breaks the protocol is not taken as a verdict. */
export async function ask(launcher: Launcher, name: string, run: Run, claim: Json): Promise<EngineVerdict> {
  const output = await launcher.run({ ...run, stdin: `${JSON.stringify(claim)}\n` });
  if (output.timedOut || output.exitCode !== 0) {
    throw new Inconclusive(`${run.title} ${failureOf(output, run.seconds)}`);
  }
  if (output.stdout.length > MAX_ANSWER) throw new Inconclusive(`the answer of ${run.title} is larger than 64 KiB`);

  const { verdict, version, actual = null, detail = `${name} says so`, ...rest } = answerIn(output.stdout, run.title);
  const engine = version === undefined ? undefined : { name, version };
  if (verdict === "INCONCLUSIVE") throw new Inconclusive(detail, engine);
  if (!engine) throw new Inconclusive(`the answer of ${run.title} has no "version"`);
  const observes = isRecord(claim) && claim.observe === true;
  if (verdict === "OBSERVED" && !observes) {
    throw new Inconclusive(`${run.title} only observed, and did not judge`, engine);
  }
  return { ...rest, engine, verdict, actual, detail };
}

function answerIn(text: string, title: string): v.InferOutput<typeof ANSWER> {
  const source = `the answer of ${title}`;
  try {
    return conform(ANSWER, readDocument(text, source).value, complainAbout(source));
  } catch (error) {
    throw error instanceof AssayError ? new Inconclusive(`${error.message}: ${error.hint}`) : error;
  }
}
