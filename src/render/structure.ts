import type { BlastReport, IndexReport, ObligationReport } from "../agents/commands/structure.ts";
import type { WhyReport } from "../gate/commands/why.ts";
import type { Step } from "../graph/mod.ts";
import { counted, listed } from "../host/mod.ts";
import { shortId } from "../ledger/mod.ts";
import { headline, shortList } from "./gate.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const MAX_LINES = 30;

/** The modules, and what the graph could not see. */
export function indexText({ root, modules, unplaced, unscanned, notes }: IndexReport, style: Style): string {
  const all = Object.entries(modules).sort(([, a], [, b]) => b.fanIn - a.fanIn);
  const files = all.reduce((sum, [, { files }]) => sum + files.length, 0);
  const rows = all.map((
    [name, { files, fanIn, risk, cone }],
  ) => [
    name,
    counted(files.length, "file"),
    `fan-in ${fanIn}`,
    `risk ${risk.toFixed(2)}`,
    [shortId(cone), style.dim] as const,
  ]);
  const lost = unplaced.map(({ file, line, name }) => [line ? `${file}:${line}` : file, name]);
  return paragraphs(
    `${counted(all.length, "module")}, ${counted(files, "file")}, root ${shortId(root)}`,
    cutShort(table(rows), MAX_LINES),
    lost.length > 0 &&
      ["imports that could not be placed, and so widen their file's cone:", ...cutShort(table(lost), MAX_LINES)],
    unscanned.length > 0 &&
      [
        "code that was not scanned, and so depends on all of its package:",
        ...cutShort(table(unscanned.map((path) => [path])), MAX_LINES),
      ],
    noteLines(notes, style),
  );
}

/** What a change reaches. */
export function blastText({ changed, radius, changedFiles, affectedFiles, notes }: BlastReport, style: Style): string {
  if (changedFiles.length === 0) return "Nothing has changed.";
  const reached = radius.filter((module) => !changed.includes(module));
  const rows = [["changed", listed(changedFiles, 8)], ["in", listed(changed, 8)], ["reaches", listed(reached, 16)]];
  return paragraphs(
    `${counted(changedFiles.length, "file")} changed, ${affectedFiles.length} affected, in ${
      counted(radius.length, "module")
    }`,
    table(rows.filter(([, names]) => names)),
    noteLines(notes, style),
    reached[0] !== undefined && nextLine(`assay why ${reached[0]}`, style),
  );
}

/** What a change owes. */
export function obligationText(report: ObligationReport, style: Style): string {
  const groups = Map.groupBy(
    report.requirements,
    ({ predicate, checks, reason }) => `${predicate} ${checks} ${reason}`,
  );
  const rows = [...groups.values()].map((group) => {
    const { predicate, checks, reason } = group[0]!;
    return [predicate, checks.join(", "), shortList(group.map(({ module }) => module)), reason];
  });
  const facts = report.facts.map(({ claimsFile, modules }) => ["facts", claimsFile, shortList(modules), "a path rule"]);
  const owesNothing = rows.length + facts.length === 0;
  return paragraphs(
    owesNothing ? `${headline(report)}; nothing is owed` : `${style.bold(headline(report))} (${report.reason})`,
    cutShort(table([...rows, ...facts]), MAX_LINES),
    noteLines(report.notes, style),
    !owesNothing && nextLine("assay prove", style),
  );
}

/** The chain from a path or a claim to the change. */
export function whyText({ subject, kind, affected, cause, change, steps }: WhyReport, style: Style): string {
  const [name, state] = kind === "claim" ? [`Claim ${shortId(subject)}`, "stale"] : [safe(subject), "affected"];
  if (!affected) return `${name} is not ${state}: nothing in its cone has changed.`;
  if (cause === null) return `${name} is ${state}, and this clone lacks the history to say why.`;
  return paragraphs(
    `${name} is ${state} because ${style.bold(safe(cause))} was ${change}`,
    table(
      steps.map((step) => [step.line ? `${step.from}:${step.line}` : step.from, [edgeLabel(step), style.dim], step.to]),
    ),
  );
}

/** An edge's kind, and the set that it goes through. */
export function edgeLabel({ kind, through }: Step): string {
  return through ? `${kind} (${through})` : kind;
}
