import { canonicalJson } from "../host/mod.ts";
import { disagreements, freshness } from "../ledger/mod.ts";
import type { FactInput, FactReceipt, FactReport, FactVerdict, ReceiptResult } from "./fact.ts";

/** What a second judgement says of the first. A verdict can only be called different if its inputs are the same. */
export type ReplayOutcome = "same verdict" | "different verdict" | "the input has changed";

/** One claim, judged twice. */
export interface ReplayedFact {
  readonly id: string;
  readonly outcome: ReplayOutcome;
  readonly was: FactVerdict;
  readonly now: FactVerdict;
  /** The paths of its inputs that differ. */
  readonly changed: readonly string[];
}

/** A receipt, judged again. */
export interface FactReplay {
  /** "different verdict" if any claim's is, else "the input has changed" if any has. */
  readonly outcome: ReplayOutcome;
  readonly changed: readonly string[];
  readonly results: readonly ReplayedFact[];
  /** The engines whose versions differ, each as "name 1.0 -> 1.1". */
  readonly engines: readonly string[];
  /** The new judgement. */
  readonly report: FactReport;
}

/** Compares a receipt with a new judgement of its claims. */
export function compareReplay(then: FactReceipt, report: FactReport): FactReplay {
  const now = report.receipt;
  const states = new Map(now.inputs.map((input) => [placeOf(input), canonicalJson(input)]));
  // An input that the second judgement did not come to read is not known to have changed.
  const hasChanged = (input: FactInput): boolean =>
    freshness(canonicalJson(input), states.get(placeOf(input))) === "stale";
  const changed = then.inputs.filter(hasChanged).map(({ path }) => path);
  const differing = new Set(disagreements(outcomesOf(then), outcomesOf(now)).map(({ id }) => id));

  const results = then.results.map((was, index): ReplayedFact => {
    const result = now.results[index]!;
    const own = was.inputs.map((position) => then.inputs[position]!).filter(hasChanged).map(({ path }) => path);
    const isExplained = own.length > 0 || (changed.length > 0 && onlyPremisesMoved(was, result));
    const outcome = isExplained ? "the input has changed" : differing.has(index) ? "different verdict" : "same verdict";
    return { id: result.id, outcome, was: was.verdict, now: result.verdict, changed: own };
  });
  const worst = (["different verdict", "the input has changed"] as const)
    .find((outcome) => results.some((result) => result.outcome === outcome));
  const engines = then.engines.flatMap(({ name, version }) => {
    const other = now.engines.find((engine) => engine.name === name && engine.version !== version);
    return other ? `${name} ${version} -> ${other.version}` : [];
  });
  return { outcome: worst ?? "same verdict", changed, results, engines, report };
}

/** Each result's outcome, by its position. What an observation saw is part of its outcome. */
function outcomesOf({ results }: FactReceipt): Map<number, string> {
  return new Map(
    results.map(({ verdict, actual }) => verdict === "OBSERVED" ? canonicalJson([actual]) : verdict).entries(),
  );
}

function onlyPremisesMoved(first: ReceiptResult, second: ReceiptResult): boolean {
  return first.verdict !== second.verdict && (first.was ?? first.verdict) === (second.was ?? second.verdict);
}

/** A file that is there and one that is missing are two states of one place. */
function placeOf({ type, path }: FactInput): string {
  return `${type === "missing" ? "file" : type} ${path}`;
}
