import { commandLine, counted, listed } from "../host/mod.ts";
import { shortId } from "../ledger/mod.ts";
import type { AttestReport } from "../prove/commands/attest.ts";
import type { ProveReport } from "../prove/commands/prove.ts";
import type { ClaimReplay, HoldingStep, RunResult, RunStart } from "../prove/io/mod.ts";
import { contractLines } from "./contracts.ts";
import { shortList } from "./gate.ts";
import { outlook } from "./steps.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";
import { outlineOf } from "./summary/outline.ts";
import { faultLines, placeLines } from "./summary/text.ts";

const TREES = { "base": "on the merge base", "base-tests": "with the base's tests" } as const;
const MAX_COMMAND = 160;

/** What is shown as a run starts. */
export function startLine(
  { predicate, check, tree, modules, commands: [first, ...more] }: RunStart,
  style: Style,
): string {
  const what = [predicate, first && check && `(${check})`, tree && TREES[tree], `for ${shortList(modules, 60)}`];
  const line = first ? commandLine(first) : "";
  const shown = line.length > MAX_COMMAND || more.length > 0 ? `${line.slice(0, MAX_COMMAND)} …` : line;
  return [style.bold(`▸ ${safe(what.filter(Boolean).join(" "))}`), shown && style.dim(`  $ ${safe(shown)}`)].filter(
    Boolean,
  ).join("\n");
}

/** What is shown as holding goes on. */
export function holdingLine({ kind, path, from, to, index, count, found }: HoldingStep, style: Style): string {
  if (found) return `  ${style.warn(safe(`${found.path}:${found.from}`))}  ${safe(found.detail)}`;
  const what = {
    "stretch": `undoing and breaking ${path}:${from}${to > from ? `-${to}` : ""}`,
    "edited-tests": `comparing ${path} with its form on the base`,
    "new-tests": `running the new tests of ${path} without the change`,
  };
  return style.bold(`▸ holding ${index}/${count}: ${safe(what[kind])}`);
}

/** What `prove` did, and what is left. */
export function proveText(
  { passed, runs, facts, elsewhere, missedBySelection, notes = [], runner, gate }: ProveReport,
  style: Style,
): string {
  const verdict = passed ? style.good("PROVED") : style.bad("FAILED");
  const { faults, places, approved } = outlineOf(gate);
  return paragraphs(
    runs.length + facts.length === 0
      ? "Nothing to run: all that is owed here has a fresh pass."
      : `${style.bold(verdict)}  ${counted(runs.length + facts.length, "run")}`,
    runLines(runs, style),
    table(
      facts.map(({ claimsFile, hold }) => [hold ? ["passed", style.good] : ["failed", style.bad], "facts", claimsFile]),
    ),
    missedBySelection.length > 0 &&
      [
        style.bad("selection would have missed these failures:"),
        ...cutShort(table(missedBySelection.map((id) => [id])), 20),
      ],
    faultLines(faults, style),
    !approved && placeLines(places, style),
    contractLines(gate.contracts ?? [], style),
    leftBehindLines(runs, style),
    noteLines(
      [...gate.notes, ...notes, ...elsewhere.map(({ check, platform }) => `${check} runs on ${platform} only`)],
      style,
    ),
    runner ? `signed by the one-off runner ${runner}` : outlook(gate, style),
  );
}

/** How one attested run ended. */
export function attestText(report: AttestReport, style: Style): string {
  return paragraphs(
    runLines([report], style),
    leftBehindLines([report], style),
    report.weak && `${style.warn("weak:")} the gate will not count it: ${safe(report.weak)}`,
    nextLine(report.weak ? "assay prove" : "assay gate", style),
  );
}

/** How a claim's second run compared. */
export function claimReplayText({ claim, agrees, differences, recordedBy }: ClaimReplay, style: Style): string {
  const verdict = agrees ? style.good("AGREES") : style.bad("DISAGREES");
  return paragraphs(
    `${style.bold(verdict)}  claim ${shortId(claim)} ran again with ${agrees ? "the same" : "other"} outcomes`,
    cutShort(table(differences.map((difference) => [difference])), 20),
    noteLines([recordedBy ? `recorded by ${recordedBy}` : "not recorded: name a signer with --as"], style),
  );
}

/** A line for each run. */
export function runLines(runs: readonly RunResult[], style: Style): string[] {
  return table(
    runs.map(({ result, predicate, tree, modules, claim, reason, inherited, tests, holding, durationMs }) => {
      const details = [
        tree && TREES[tree],
        inherited && "fails on the base too",
        reason ?? (tests && counted(tests, "test")),
        holding && `${counted(holding.mutants, "mutant")}, ${counted(holding.gaps, "open place")}`,
        `${(durationMs / 1000).toFixed(1)} s`,
      ];
      // A run on the base is there to be compared with, whatever its outcome.
      const outcome = (tree === "base" || inherited) && claim
        ? ["noted", style.dim] as const
        : holding?.gaps
        ? ["open", style.warn] as const
        : [result, result === "passed" ? style.good : style.bad] as const;
      return [
        outcome,
        predicate,
        shortList(modules),
        claim ? shortId(claim) : "no claim",
        details.filter(Boolean).join(", "),
      ];
    }),
  );
}

function leftBehindLines(runs: readonly RunResult[], style: Style): string[] {
  const files = new Set(runs.flatMap(({ leftBehind }) => leftBehind));
  if (files.size === 0) return [];
  const effect = runs.some(({ spoiled }) => spoiled)
    ? ": until then they count as inputs, and the claims are stale"
    : "";
  return [
    `${style.warn("left behind:")} ${safe(listed(files, 8))}`,
    `  add them to .gitignore, or remove them${effect}`,
  ];
}
