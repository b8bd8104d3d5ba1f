import { canonicalJson, commandLine } from "../host/mod.ts";
import { hashOfClaims } from "./claims.ts";
import type { FactClaim, FactInput, FactReceipt, FactReport, FactVerdict, FileInput } from "./fact.ts";
import type { Judged } from "./judge.ts";
import { totalWeight } from "./weigh.ts";

/** When, where and how a batch was judged. */
export interface Circumstances extends Pick<FactReceipt, "file" | "assay" | "platform" | "time"> {
  readonly allowCode: boolean;
}

/** Counts the verdicts and writes the receipt. */
export function reportOf(claims: readonly FactClaim[], judged: readonly Judged[], run: Circumstances): FactReport {
  const results = judged.map(({ inputs: _inputs, revealed: _revealed, lacksGrant: _lacksGrant, ...result }) => result);
  const count = (wanted: FactVerdict): number => results.filter(({ verdict }) => verdict === wanted).length;
  const weight = totalWeight(results);
  const report: FactReport = {
    total: results.length,
    verified: count("VERIFIED"),
    refuted: count("REFUTED"),
    inconclusive: count("INCONCLUSIVE"),
    observed: count("OBSERVED"),
    invalidated: count("INVALIDATED"),
    weight,
    grounded: weight >= 1 && count("VERIFIED") + count("OBSERVED") === results.length,
    results,
    lacksGrant: judged.some(({ verdict, lacksGrant }) => verdict === "INCONCLUSIVE" && lacksGrant) || undefined,
    receipt: receiptOf(claims, judged, run),
  };
  // Without its undefined keys, a report equals its own printed form.
  return JSON.parse(JSON.stringify(report));
}

/** 2 if a claim was refuted; 1 if one was inconclusive, or grounding was demanded and not reached; else 0. */
export function factsExitCode(report: FactReport, demandGrounded = false): 0 | 1 | 2 {
  if (report.refuted > 0) return 2;
  return report.inconclusive > 0 || (demandGrounded && !report.grounded) ? 1 : 0;
}

function receiptOf(claims: readonly FactClaim[], judged: readonly Judged[], run: Circumstances): FactReceipt {
  const inputs = distinct(judged.flatMap((result) => result.inputs));
  const positions = new Map(inputs.map((input, position) => [canonicalJson(input), position]));
  const main = mainInput(inputs, run.file);
  const file = run.file === undefined ? [] : [run.file.replace(/^-/, "./-")];
  const flags = [
    ...claims.flatMap((claim) => ["--claim", JSON.stringify(claim)]),
    ...run.allowCode ? ["--allow-code"] : [],
  ];
  return {
    format: 1,
    file: run.file,
    sha256: main?.sha256,
    blake3: main?.blake3,
    size: main?.size,
    inputs,
    claims,
    claimsHash: hashOfClaims(claims),
    results: judged.map(({ lacksGrant: _lacksGrant, ...result }) => ({
      ...result,
      inputs: result.inputs.map((input) => positions.get(canonicalJson(input))!),
    })),
    assay: run.assay,
    engines: distinct(judged.map(({ engine }) => engine)),
    platform: run.platform,
    time: run.time,
    replay: commandLine(["assay", "check", ...file, ...flags]),
  };
}

function mainInput(inputs: readonly FactInput[], file: string | undefined): FileInput | undefined {
  const files = inputs.filter((input) => input.type === "file");
  if (file !== undefined) return files.find(({ path }) => path === file);
  return files.length === 1 ? files[0] : undefined;
}

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Map(values.map((value) => [canonicalJson(value), value])).values()];
}
