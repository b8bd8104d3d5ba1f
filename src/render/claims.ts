import type { ClaimDetail, ClaimSummary } from "../gate/commands/claims.ts";
import type { VerifyReport } from "../gate/commands/verify.ts";
import { commandLine, counted, listed } from "../host/mod.ts";
import { type Problem, type Run, shortId } from "../ledger/mod.ts";
import { problemLines, shortList } from "./gate.ts";
import { cutShort, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const MAX_CLAIMS = 40;

/** The ledger's claims, newest first. */
export function claimsText(
  { claims, problems }: { claims: readonly ClaimSummary[]; problems: readonly Problem[] },
  style: Style,
): string {
  const rows = claims.toReversed().map((claim) => [
    shortId(claim.id),
    claim.status,
    [freshness(claim), claim.fresh ? style.good : style.dim] as const,
    claim.tree === "base" ? `${claim.predicate} (base)` : claim.predicate,
    shortList(claim.subjects),
    claim.by,
  ]);
  return paragraphs(
    claims.length === 0 ? "The ledger has no claims." : `${counted(claims.length, "claim")}, newest first`,
    cutShort(table(rows), MAX_CLAIMS),
    problemLines(problems, style),
  );
}

/** One claim, what was seen, and what was said of it. */
export function claimText(claim: ClaimDetail, style: Style): string {
  const facts = [
    ["by", `${claim.by}, ${claim.at}`],
    ["subjects", `${listed(claim.subjects, 12)} (scope: ${claim.scope})`],
    ["stale", claim.fresh ? "" : `${listed(claim.stale)}; changed since: ${listed(claim.changedSince) || "not known"}`],
    ["reason", claim.reason ?? ""],
    ...claim.run ? runFacts(claim.run) : [],
    ["failure", claim.failure ?? ""],
  ];
  const unusual = claim.tests.filter(({ outcome }) => outcome !== "passed").map(({ outcome, id }) => [outcome, id]);
  const history = claim.history.map(({ id, move, by, reason = "" }) => [shortId(id), move, by, reason]);
  const tail = claim.failure ? claim.run?.output.tail.split("\n").map((line) => style.dim(`  | ${safe(line)}`)) : [];
  return paragraphs(
    `${style.bold(`${claim.predicate} ${shortId(claim.id)}`)}  ${claim.status}, ${freshness(claim)}`,
    table(facts.filter(([, value]) => value)),
    cutShort(table(unusual), 20),
    tail,
    table(history),
  );
}

/** The state of the whole ledger. */
export function verifyText({ verdict, entries, claims, stale, problems }: VerifyReport, style: Style): string {
  const answer = verdict === "pass" ? style.good("PASS") : style.bad("FAIL");
  return paragraphs(
    `${style.bold(answer)}  ${counted(entries, "entry", "entries")} verified, ${counted(claims, "claim")} among them`,
    problemLines(problems, style),
    verdict === "pass" && stale.length > 0 &&
      noteLines([`${stale.length} of the claims no longer fit the code`], style),
  );
}

function freshness({ fresh, stale, subjects }: ClaimSummary): string {
  if (fresh) return "fresh";
  return stale.length < subjects.length ? "partly stale" : "stale";
}

function runFacts({ commands, exitCode, durationMs, tests, tools }: Run): string[][] {
  const { list: _, ...outcomes } = tests ?? {};
  const tally = Object.entries(outcomes).filter(([, count]) => count).map(([outcome, count]) => `${count} ${outcome}`);
  const lines = commands.map(commandLine).map((line) => line.length > 300 ? `${line.slice(0, 300)} …` : line);
  return [
    ...lines.slice(0, 3).map((line) => ["ran", line]),
    ["saw", [`exit code ${exitCode}`, ...tally, `${(durationMs / 1000).toFixed(1)} s`].join(", ")],
    ["with", Object.entries(tools).map((tool) => tool.join(" ")).join(", ")],
  ];
}
