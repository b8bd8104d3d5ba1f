// The summary in a terminal.

import type { Fault, GateReport, Place, RowStatus } from "../../gate/mod.ts";
import { listed } from "../../host/mod.ts";
import { contractLines } from "../contracts.ts";
import { lineRanges, problemLines, type RowGroup, shortList } from "../gate.ts";
import { stepLines, stepsOf } from "../steps.ts";
import { type Cell, cutShort, noteLines, paragraphs, safe, type Style, table } from "../style.ts";
import { excerptLines, messageLines } from "./code.ts";
import { addressOf, heldText, type Outline, outlineOf, placeOf, versionsText, withoutChangeText } from "./outline.ts";

const [MAX_ROWS, MAX_ENTRIES, MAX_MESSAGE_LINES] = [20, 10, 20];

/** The gate's answer, what is broken, where to look, what can be skimmed, the checks, and what to do. */
export function gateText(report: GateReport, style: Style): string {
  const outline = outlineOf(report);
  const { state, awaited, gist, broken, waiting, met, places, approved } = outline;
  const word = { pass: style.good("PASS"), waiting: style.warn("WAITING"), fail: style.bad("FAIL") }[state];
  const lead = state === "waiting" ? ` for ${awaited}${outline.lines ? ":" : ", at"} ` : "  ";
  const unrun = report.rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun));
  const rows = rowLines([...broken, ...waiting, ...met], style);
  return paragraphs(
    `${style.bold(word)}${lead}${safe(gist)}${report.base ? ` (base: ${safe(report.base)})` : ""}`,
    faultLines(outline.faults, style),
    state === "fail" && rows,
    contractLines(report.contracts ?? [], style),
    approved
      ? titled("Approved", table(places.map((place) => [addressOf(place), place.details.join("; ")])), style)
      : placeLines(places, style),
    faultLines(outline.lesserFaults, style),
    skimLines(outline, style),
    state !== "fail" && (outline.lines ? titled("Checks", rows, style) : rows),
    titled("changed lines that no test ran", table(unrun.map(([path, lines]) => [path, lineRanges(lines)])), style),
    problemLines(report.problems, style),
    noteLines(report.notes, style),
    stepLines(stepsOf(report), style),
  );
}

/** Each place with its reason and its code. */
export function placeLines(places: readonly Place[], style: Style): string {
  const paint = (line: string): string => ({ "+": style.good, "-": style.bad }[line.charAt(0)] ?? style.dim)(line);
  return entries(places, (place) => [
    `${style.bold(safe(addressOf(place)))}  ${style.warn(place.reason)}`,
    ...place.details.map((detail) => `  ${safe(detail)}`),
    ...place.excerpt ? excerptLines(place.excerpt).map((line) => `    ${paint(line)}`) : [],
  ]);
}

/** Each fault with what it said. */
export function faultLines(faults: readonly Fault[], style: Style): string {
  return entries(faults, (fault) => [
    `${style.bold(safe(placeOf(fault) || fault.check))}  ${(fault.blocks ? style.bad : style.warn)(safe(fault.title))}`,
    ...messageLines(fault.message ?? "", MAX_MESSAGE_LINES).map((line) => `    ${line}`),
  ]);
}

function entries<T>(all: readonly T[], linesOf: (each: T) => string[]): string {
  const shown = all.slice(0, MAX_ENTRIES).map(linesOf);
  const rest = all.length > shown.length && `… and ${all.length - shown.length} more (see assay report, or --json)`;
  return shown.some(({ length }) => length > 1)
    ? paragraphs(...shown, rest)
    : paragraphs([...shown.flat(), ...rest ? [rest] : []]);
}

function skimLines(outline: Outline, style: Style): string {
  const [held, signs] = [heldText(outline), {
    added: style.good,
    edited: style.warn,
    bumped: style.warn,
    removed: style.bad,
  }];
  const changed = (change: keyof typeof signs): Cell => [change, signs[change]];
  const heldRows = outline.held.map((
    file,
  ) => [addressOf(file), file.by.length > 0 ? `held by ${listed(file.by)}` : "held"]);
  const tests = outline.tests.map((test) => [
    changed(test.change),
    test.title ? placeOf(test) : test.path,
    test.title ?? "",
    [withoutChangeText(test), style.dim] as const,
  ]);
  const exports = outline.exports.map(({ change, path, names }) => [changed(change), path, listed(names, 8)]);
  const dependencies = outline.dependencies.map((
    each,
  ) => [changed(each.kind), each.path, each.name, versionsText(each)]);
  return paragraphs(
    held && [`${style.bold("To skim:")} ${held}`, ...cutShort(table(heldRows), MAX_ENTRIES)],
    titled("Tests", table(tests), style),
    titled("Exported names", table(exports), style),
    titled("Dependencies", table(dependencies), style),
  );
}

function titled(title: string, lines: readonly string[], style: Style): string[] {
  return lines.length === 0 ? [] : [style.bold(`${title}:`), ...cutShort(lines, MAX_ROWS + 1)];
}

function rowLines(groups: readonly RowGroup[], style: Style): string[] {
  const rows = groups.map(({ status, predicate, modules, reason, untested }) => [
    [status, paintFor(status, style)] as const,
    predicate,
    shortList(modules),
    untested && status === "ok" ? `untested, but the check passed: ${reason}` : reason,
  ]);
  return cutShort(table(rows), MAX_ROWS);
}

function paintFor(status: RowStatus, style: Style): (text: string) => string {
  if (status === "ok") return style.good;
  return ["failed", "refuted", "escalated"].includes(status) ? style.bad : style.warn;
}
