// What a summary says, whatever the medium. A report may come from an older Assay, and lack any optional member.

import {
  type ChangedExport,
  type ChangedTest,
  type DependencyChange,
  type Fault,
  type GateReport,
  type GateState,
  type Held,
  isAmong,
  isWaiting,
  type LineCounts,
  numbersOf,
  type Permalinks,
  type Place,
  placesOf,
  type Row,
  runsOf,
  stateOf,
} from "../../gate/mod.ts";
import type { Lines } from "../../graph/syntax/mod.ts";
import { counted, listed } from "../../host/mod.ts";
import { groupRows, headline, type RowGroup } from "../gate.ts";

/** A report's parts, in the order in which a reviewer wants them. */
export interface Outline {
  readonly state: GateState;
  /** Whose word is lacking. It means something only while the gate waits. */
  readonly awaited: "a person" | "a review";
  /** What stands beside the state: "2 places, 5 of 61 changed lines". */
  readonly gist: string;
  /** The rows that take an edit or a run. */
  readonly broken: readonly RowGroup[];
  /** Those that must be mended. */
  readonly faults: readonly Fault[];
  /** Those that the base has too, or that a person can approve. */
  readonly lesserFaults: readonly Fault[];
  readonly places: readonly Place[];
  /** Whether a person has approved the places. */
  readonly approved: boolean;
  /** The rows that take somebody's word, without those that only repeat the places. */
  readonly waiting: readonly RowGroup[];
  readonly met: readonly RowGroup[];
  readonly held: readonly HeldFile[];
  readonly lines?: LineCounts;
  readonly tests: readonly ChangedTest[];
  readonly exports: readonly ExportGroup[];
  readonly dependencies: readonly DependencyChange[];
  readonly permalinks?: Permalinks;
}

/** All that tests hold of one file. */
export interface HeldFile {
  readonly path: string;
  readonly spans: readonly Lines[];
  /** The tests' titles. */
  readonly by: readonly string[];
}

/** The names that one file starts or ceases to export. */
export interface ExportGroup extends Omit<ChangedExport, "name"> {
  readonly names: readonly string[];
}

const WITHOUT_CHANGE = {
  "fails": "fails without the change",
  "passes": "passes without the change too",
  "not-run": "did not run",
} as const;

/** Sorts a report into its parts. */
export function outlineOf(report: GateReport): Outline {
  const { rows, summary } = report;
  const places = summary?.places ?? placesOf(report.look ?? []);
  const open = rows.filter(({ status }) => status !== "ok");
  const approved = places.length > 0 && !open.some(isApproval);
  // The row for a rule names who must approve.
  const repeatsPlaces = (row: Row): boolean =>
    isApproval(row) && row.status === "missing" && places.length > 0 && !places.some(({ reason }) => reason === "rule");
  const parts = {
    state: stateIn(report),
    awaited: open.some((row) => isApproval(row) || row.needsApproval || row.clearedBy === "person")
      ? "a person"
      : "a review",
    broken: groupRows(open.filter((row) => !isWaiting(row))),
    faults: summary?.faults.filter(({ blocks }) => blocks) ?? [],
    lesserFaults: summary?.faults.filter(({ blocks }) => !blocks) ?? [],
    places,
    approved,
    waiting: groupRows(open.filter((row) => isWaiting(row) && !repeatsPlaces(row))),
    met: groupRows(rows.filter(({ status }) => status === "ok")),
    held: heldFiles(report.held ?? [], places),
    lines: summary?.lines,
    tests: summary?.tests ?? [],
    exports: exportGroups(summary?.exports ?? []),
    dependencies: summary?.dependencies ?? [],
    permalinks: summary?.permalinks,
  } as const;
  return { ...parts, gist: gistOf(report, parts) };
}

/** "shop/auth.py:4", or "assay.json:3, 7-9" */
export function addressOf({ path, spans }: Pick<Place, "path" | "spans">): string {
  return `${path}:${listed(spans.map(({ from, to }) => to > from ? `${from}-${to}` : `${from}`), 6)}`;
}

/** Where a fault or a test is, if that is known. */
export function placeOf({ path, line }: { path?: string; line?: number }): string {
  return [path, line].filter(Boolean).join(":");
}

/** "56 lines are held, and 9 lines need no test" */
export function heldText({ lines }: Outline): string | undefined {
  if (!lines) return undefined;
  const parts = [
    lines.held > 0 && `${counted(lines.held, "line is", "lines are")} held`,
    lines.exempt > 0 && `${counted(lines.exempt, "line needs", "lines need")} no test`,
  ];
  return parts.filter(Boolean).join(", and ") || undefined;
}

/** "2 added, 1 removed" */
export function tallyOf(changes: readonly { readonly change: string }[]): string {
  return [...Map.groupBy(changes, ({ change }) => change)].map(([change, { length }]) => `${length} ${change}`).join(
    ", ",
  );
}

/** What running a new test on the base's code showed. */
export function withoutChangeText({ withoutChange }: ChangedTest): string {
  return withoutChange ? WITHOUT_CHANGE[withoutChange] : "";
}

/** "^1.2.0 → ^2.0.0" */
export function versionsText({ was, now }: DependencyChange): string {
  return [was, now].filter(Boolean).join(" → ");
}

/** A detail's words and the code that it quotes, by turns: the odd parts are code. */
export function quotesIn(detail: string): string[] {
  return detail.split(/(?<=^|[ (])`(.+?)`(?=$|[ ,:;)])/s);
}

function isApproval({ predicate }: Row): boolean {
  return predicate === "human-approved";
}

function stateIn({ state, verdict, rows, problems }: GateReport): GateState {
  if (verdict === "pass") return "pass";
  return (state ?? stateOf(rows, problems)) === "waiting" ? "waiting" : "fail";
}

function gistOf(report: GateReport, outline: Omit<Outline, "gist">): string {
  const { state, lines, places, approved, broken } = outline;
  if (!lines || report.changedFiles.length === 0) return headline(report);
  const reach = `${counted(report.changed.length, "module")} changed, ${report.radius.length} affected`;
  if (state === "fail") return `${troubleOf(report, broken)}: ${reach}`;
  const total = counted(lines.look + lines.held + lines.unjudged + lines.exempt, "changed line");
  if (places.length === 0) {
    return state === "pass" ? `nobody needs to look at the ${total}` : `no place to look at in ${total}`;
  }
  const share = lines.look === 0 || places.some(({ reason }) => reason === "size") ? "in" : `${lines.look} of`;
  return `${approved ? "a person approved " : ""}${counted(places.length, "place")}, ${share} ${total}`;
}

function troubleOf({ problems }: GateReport, broken: readonly RowGroup[]): string {
  const worst = broken[0]?.status;
  if (problems.length > 0 || !worst) return counted(problems.length, "problem");
  if (broken[0]?.cause?.startsWith("contract-") && worst !== "missing") return "the contract is not met";
  if (worst === "missing" || worst === "stale") return "not proved yet";
  return `${
    listed(new Set(broken.filter(({ status }) => status === worst).map(({ predicate }) => predicate)))
  } ${worst}`;
}

/** A line that is held cannot be skimmed if it lies in a place all the same. */
function heldFiles(held: readonly Held[], places: readonly Place[]): HeldFile[] {
  return [...Map.groupBy(held, ({ path }) => path)].map(([path, own]) => {
    const asked = places.flatMap((place) => place.path === path && place.reason !== "size" ? place.spans : []);
    const spans = runsOf(own.flatMap(numbersOf).filter((line) => !isAmong(line, asked)));
    return { path, spans, by: [...new Set(own.flatMap(({ by }) => by.map((id) => id.replace(/^.*?::/s, ""))))] };
  }).filter(({ spans }) => spans.length > 0);
}

function exportGroups(exports: readonly ChangedExport[]): ExportGroup[] {
  return [...Map.groupBy(exports, ({ change, path }) => `${change} ${path}`).values()].map((group) => (
    { change: group[0]!.change, path: group[0]!.path, names: group.map(({ name }) => name) }
  ));
}
