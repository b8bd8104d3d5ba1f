import { AssayError, suggestion } from "../host/mod.ts";
import { ClaimContext } from "./claim_context.ts";
import { COMMON_KEYS, complainAboutClaim, hashOfClaims, idOf } from "./claims.ts";
import type { FactClaim, FactEngine, FactInput, FactResult, FactVerdict, Span } from "./fact.ts";
import { Inconclusive, type Judgement, type Kinds, NotGranted, type Statement, type World } from "./kind.ts";
import { overrule, premisesOf } from "./premises.ts";
import { SELF_SUPPLIED } from "./strength.ts";
import { type Merit, type Told, weigh } from "./weigh.ts";

/** Who judges a batch, and what of. */
export interface JudgeSetup {
  readonly kinds: Kinds;
  readonly world: World;
  /** The engine of the kinds that name no other. */
  readonly engine: FactEngine;
  /** The file of the claims that name none. */
  readonly file?: string;
  /** The SHA-256 of each file that the claimant handed in, such as its claims file. */
  readonly supplied?: ReadonlySet<string>;
}

/** A result, with what it read and what it made known. */
export interface Judged extends FactResult {
  readonly inputs: readonly FactInput[];
  readonly revealed: readonly Span[];
  /** Whether it is inconclusive for want of a permission. A receipt does not keep this. */
  readonly lacksGrant?: boolean;
}

/** Judges claims, follows `depends_on`, and weighs them. A malformed claim is an error before any is judged. */
export async function judgeClaims(claims: readonly FactClaim[], setup: JudgeSetup, told: Told): Promise<Judged[]> {
  if (claims.length === 0) throw new AssayError("There are no claims to check", "give at least one");
  const statements = claims.map((claim, index) => statementOf(claim, index, setup.kinds));
  const premises = premisesOf(claims);
  const own: Judged[] = [];
  const merits: (Merit | undefined)[] = [];
  for (const [index, claim] of claims.entries()) {
    const { result, merit } = await judgeOne(claim, index, statements[index]!, setup);
    own.push(result);
    merits.push(merit);
  }
  return weigh(overrule(own, premises), merits, told);
}

/** Reads a claim's parameters. A claim that this Assay cannot understand may still be a good one: it is no error. */
function statementOf(claim: FactClaim, index: number, kinds: Kinds): Statement | Inconclusive {
  const kind = Object.hasOwn(kinds, claim.kind) ? kinds[claim.kind] : undefined;
  if (!kind) return new Inconclusive(`unknown kind "${claim.kind}": ${suggestion(claim.kind, Object.keys(kinds))}`);

  const params = Object.entries(claim).filter(([key, value]) => !COMMON_KEYS.includes(key) && value !== undefined);
  const unknown = params.find(([key]) => kind.parameters && !kind.parameters.includes(key))?.[0];
  if (unknown !== undefined) {
    const hint = suggestion(unknown, [...kind.parameters ?? [], ...COMMON_KEYS]);
    return new Inconclusive(`unknown parameter "${unknown}": ${hint}`);
  }
  const statement = kind.read(Object.fromEntries(params), complainAboutClaim(index));
  if (claim.observe) return kind.observable ? statement : new Inconclusive(`${claim.kind} reads no value to observe`);
  if (statement.asserts) return statement;
  return new Inconclusive(`the claim asserts nothing${kind.observable ? '; to read the value, set "observe"' : ""}`);
}

async function judgeOne(
  claim: FactClaim,
  index: number,
  statement: Statement | Inconclusive,
  setup: JudgeSetup,
): Promise<{ result: Judged; merit?: Merit }> {
  const context = new ClaimContext(claim, index, setup.file, setup.world);
  const start = { id: idOf(claim, index), kind: claim.kind };
  try {
    if (statement instanceof Inconclusive) throw statement;
    const judgement = await statement.judge(context);
    const merit = meritOf(claim, statement, judgement, context.inputs, setup);
    const { actual, detail, basis, counterexample, engine = setup.engine } = judgement;
    const seen = { verdict: verdictOf(claim, judgement), actual, weight: 0, detail, basis, counterexample, engine };
    return { result: { ...start, ...seen, inputs: context.inputs, revealed: merit.revealed }, merit };
  } catch (error) {
    if (!(error instanceof Inconclusive)) throw error;
    const unseen = { verdict: "INCONCLUSIVE", actual: null, weight: 0, detail: error.message } as const;
    const engine = error.engine ?? setup.engine;
    const lacksGrant = error instanceof NotGranted;
    return { result: { ...start, ...unseen, engine, inputs: context.inputs, revealed: [], lacksGrant } };
  }
}

function verdictOf(claim: FactClaim, judgement: Judgement): FactVerdict {
  if (claim.observe) return "OBSERVED";
  return judgement.holds ? "VERIFIED" : "REFUTED";
}

function meritOf(
  claim: FactClaim,
  { params }: Statement,
  judgement: Judgement,
  inputs: FactInput[],
  setup: JudgeSetup,
): Merit {
  const contents = inputs.map((input) => input.type === "file" ? input.sha256 : input.hash);
  const subject = contents.join() || (claim.data ?? "");
  const identity = hashOfClaims([claim.kind, params, subject]).slice(0, 24);
  const about = judgement.about ?? [[identity, 0, 1]];
  const isSupplied = claim.data !== undefined || contents.some((hash) => setup.supplied?.has(hash));
  const strength = isSupplied ? SELF_SUPPLIED : judgement.strength;
  return {
    identity,
    subject,
    strength,
    about,
    revealed: [...about, ...judgement.reveals ?? []],
    quote: judgement.quote,
  };
}
